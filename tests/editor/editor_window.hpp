#pragma once

#include "cli/screen.hpp"

#include <motes/effect_text.hpp>

#include <cmath>
#include <cstdlib>

namespace motes::test {

namespace fs = std::filesystem;
using testing::HasSubstr;

inline const std::string small_effect = R"({
  "motes": 1, // A comment.
  "emitters": [{ "name": "a", "emit": { "rate": 10 } }]
})";

/// Uses `motes edit` as a hand would. The control map says where to click.
class EditorWindow : public OnScreen {
protected:
    /// A script stands in for the system's file dialog, and gives what `choose_file` tells it.
    void SetUp() override {
        const fs::path dialog = folder.write(
            "bin/zenity",
            "#!/bin/sh\nfor i in $(seq 600); do\n"
            "  [ -e answer ] && cat answer && rm answer && exit 0\n  sleep 0.05\ndone\n");
        fs::permissions(dialog, fs::perms::owner_all);
        setenv("PATH", (dialog.parent_path().string() + ":" + usual_path_).c_str(), 1);
        start_server("1100x640");
    }

    void TearDown() override {
        setenv("PATH", usual_path_.c_str(), 1);
        EXPECT_THAT(errors(), testing::Not(testing::ContainsRegex("Sanitizer|runtime error")));
    }

    void choose_file(const std::string& name) {
        fs::rename(folder.write("next answer", (folder.path() / name).string()),
                   folder.path() / "answer");
    }

    void edit(const std::string& effect) {
        fs::remove(folder.path() / "controls");
        start_program("edit --size 1100x640 --scale 1 --control-map controls " + effect,
                      "motes edit$");
    }

    /// Its left, top, right and bottom.
    [[nodiscard]] std::optional<std::array<int, 4>> box_of(const std::string& control) const {
        for (const std::string& line : split(contents_of(folder.path() / "controls"))) {
            std::istringstream words(line);
            std::array<int, 4> box{};
            std::string name;
            std::getline(words >> box[0] >> box[1] >> box[2] >> box[3] >> std::ws, name);
            if (name == control) return box;
        }
        return std::nullopt;
    }

    [[nodiscard]] int width_of(const std::string& control) const {
        const auto box = box_of(control);
        return box ? (*box)[2] - (*box)[0] : 0;
    }

    [[nodiscard]] int x_of(const std::string& control) const {
        const auto box = box_of(control);
        return box ? ((*box)[0] + (*box)[2]) / 2 : 0;
    }

    /// The middle of a control, as xdotool takes it. Empty if it is not on show.
    [[nodiscard]] std::string place_of(const std::string& control) const {
        const auto box = box_of(control);
        if (!box) return {};
        return std::to_string(((*box)[0] + (*box)[2]) / 2) + " " +
               std::to_string(((*box)[1] + (*box)[3]) / 2);
    }

    bool appears(const std::string& control) {
        return eventually([&] { return !place_of(control).empty() || program->status(); }) &&
               !program->status();
    }

    bool goes(const std::string& control) {
        return eventually([&] { return place_of(control).empty(); });
    }

    void point_at(const std::string& control) {
        ASSERT_TRUE(appears(control)) << control << errors();
        xdotool("mousemove " + place_of(control));
    }

    void click(const std::string& control) {
        ASSERT_TRUE(appears(control)) << control << errors();
        xdotool("mousemove " + place_of(control) + " click 1");
    }

    void drag(const std::string& control, const std::string& by) {
        ASSERT_TRUE(appears(control)) << control;
        xdotool("mousemove " + place_of(control) + " mousedown 1 mousemove_relative -- " + by +
                " mouseup 1");
    }

    void type(const std::string& text) { xdotool("type --delay 0 " + shell_word(text)); }

    void enter(const std::string& control, const std::string& text) {
        click(control);
        xdotool("key ctrl+a");
        type(text);
        xdotool("key Return");
    }

    /// Leaves the inspector with the fields that match.
    void find(const std::string& words) {
        enter("search", words);
        ASSERT_TRUE(goes("emitters[0].delay"));
    }

    /// Opens a small file, and makes its rate 25.
    void edit_small_effect() {
        folder.write("a.json", small_effect);
        ASSERT_NO_FATAL_FAILURE(edit("a.json"));
        enter(rate, "5*5");
        ASSERT_TRUE(title_becomes("a.json*"));
    }

    [[nodiscard]] std::string saved() const { return contents_of(folder.path() / "a.json"); }

    /// Waits for an edit, and saves it.
    void save() {
        ASSERT_TRUE(title_becomes("a.json*"));
        xdotool("key ctrl+s");
        ASSERT_TRUE(title_becomes("a.json"));
    }

    /// Not a number if the file lacks it.
    [[nodiscard]] double saved_at(const std::string& path) const {
        const Result<EffectText> text = EffectText::parse(saved());
        const JsonValue* value = text ? text->root().find(path) : nullptr;
        return value != nullptr ? value->as_number() : NAN;
    }

    static std::string with_rate(const std::string& number) {
        return std::string(small_effect).replace(small_effect.find("10"), 2, number);
    }

    /// All the bytes of the recovery copies.
    [[nodiscard]] std::string copies() const {
        std::string bytes;
        std::error_code ignored;
        for (const auto& entry :
             fs::directory_iterator(folder.path() / "state/motes/recovery", ignored)) {
            if (entry.path().extension() == ".draft") bytes += contents_of(entry.path());
        }
        return bytes;
    }

    const std::string rate = "emitters[0].emit.rate";

private:
    std::string usual_path_ = std::getenv("PATH");
};

} // namespace motes::test
