#include "cli/screen.hpp"

#include <motes/effect_text.hpp>
#include <motes/image.hpp>
#include <motes/presets.hpp>

#include <algorithm>

namespace motes::test {
namespace {

namespace fs = std::filesystem;

const std::string small_effect = R"({
  "motes": 1, // A comment.
  "emitters": [{ "name": "a", "emit": { "rate": 10 } }]
})";

/// Uses `motes edit` as a hand would. The control map says where to click.
class EditorWindow : public OnScreen {
protected:
    void SetUp() override { start_server("1100x640"); }

    void edit(const std::string& effect) {
        fs::remove(folder.path() / "controls");
        start_program("edit --size 1100x640 --scale 1 --control-map controls " + effect,
                      "motes edit$");
    }

    /// The middle of a control, as xdotool takes it. Empty if it is not on show.
    [[nodiscard]] std::string place_of(const std::string& control) const {
        for (const std::string& line : split(contents_of(folder.path() / "controls"))) {
            std::istringstream words(line);
            std::array<int, 4> box{};
            std::string name;
            std::getline(words >> box[0] >> box[1] >> box[2] >> box[3] >> std::ws, name);
            if (name == control)
                return std::to_string((box[0] + box[2]) / 2) + " " +
                       std::to_string((box[1] + box[3]) / 2);
        }
        return {};
    }

    bool appears(const std::string& control) {
        return eventually([&] { return !place_of(control).empty() || program->status(); }) &&
               !program->status();
    }

    bool goes(const std::string& control) {
        return eventually([&] { return place_of(control).empty(); });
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
        ASSERT_TRUE(goes("emitters[0].capacity"));
    }

    /// Opens a small file, and makes its rate 25.
    void edit_small_effect() {
        folder.write("a.json", small_effect);
        ASSERT_NO_FATAL_FAILURE(edit("a.json"));
        enter(rate, "25");
        ASSERT_TRUE(title_becomes("a.json*"));
    }

    [[nodiscard]] std::string saved() const { return contents_of(folder.path() / "a.json"); }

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
};

TEST_F(EditorWindow, OpensAPresetChangesAValueDragsAKeyUndoesAndSaves) {
    const std::string key = "emitters[0].over_life.size.curve[0]";
    ASSERT_NO_FATAL_FAILURE(edit(""));
    enter("preset search", "smoke");
    ASSERT_TRUE(goes("preset bouncing_sparks"));
    click("preset smoke");
    ASSERT_TRUE(title_becomes("smoke"));
    enter("emitters[0].delay", "0.25");
    find("over_life size");
    drag(key, "20 -15");
    xdotool("key ctrl+s");
    enter("file name", "a");
    ASSERT_TRUE(title_becomes("a.json"));

    EffectText expected =
        *EffectText::parse(std::string(std::ranges::find(presets(), "smoke", &Preset::name)->text));
    const JsonValue dragged = *EffectText::parse(saved())->root().find(key);
    for (const std::size_t part : {0, 1}) {
        EXPECT_GT(dragged.children[part].as_number(),
                  expected.root().find(key)->children[part].as_number());
    }
    xdotool("key ctrl+z");
    ASSERT_TRUE(title_becomes("a.json*"));
    xdotool("key ctrl+s");
    ASSERT_TRUE(title_becomes("a.json"));
    ASSERT_TRUE(expected.set("emitters[0].delay", JsonValue::number(0.25)));
    EXPECT_EQ(saved(), expected.text());
}

TEST_F(EditorWindow, ADragTurnsAKeysTangentsAndAnotherKeepsThem) {
    const std::string key = "emitters[0].over_life.size.curve[1]";
    write_effect(
        "a.json",
        R"({"over_life": {"size": {"curve": [[0, 0, "in"], [0.5, 1, {"in": 0, "out": 0}], [1, 0]]}}})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    find("over_life size");
    click(key);
    drag(key + " out", "0 -15");
    ASSERT_TRUE(title_becomes("a.json*"));
    xdotool("key ctrl+s");
    ASSERT_TRUE(title_becomes("a.json"));
    const JsonValue tangents = *EffectText::parse(saved())->root().find(key + "[2]");
    EXPECT_GT(tangents.find("out")->as_number(), 0.5);
    EXPECT_EQ(tangents.find("in")->text, tangents.find("out")->text);

    drag(key, "-20 10");
    ASSERT_TRUE(title_becomes("a.json*"));
    xdotool("key ctrl+s");
    ASSERT_TRUE(title_becomes("a.json"));
    const JsonValue moved = *EffectText::parse(saved())->root().find(key);
    EXPECT_LT(moved.children[0].as_number(), 0.5);
    EXPECT_TRUE(moved.children[2] == tangents);
    EXPECT_NE(saved().find(R"([0, 0, "in"])"), std::string::npos);
}

TEST_F(EditorWindow, EditedTextKeepsItsEmoji) {
    const std::string old = "🔥 \uE000 é";
    folder.write("a.json", R"({"motes": 1, "description": ")" + old + R"(", "emitters": [{}]})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    click("Effect and colliders");
    click("description");
    xdotool("key ctrl+a ctrl+c End ctrl+v");
    type("!");
    xdotool("key Return");
    ASSERT_TRUE(title_becomes("a.json*"));
    xdotool("key ctrl+s");
    ASSERT_TRUE(title_becomes("a.json"));
    EXPECT_EQ(EffectText::parse(saved())->root().find("description")->text, old + old + "!");
}

TEST_F(EditorWindow, AnEmitterThatRunsAwayIsNamedAndCanBeMended) {
    write_effect("a.json",
                 R"({"name": "a", "emit": {"rate": 400}, "start": {"size": 0.01, "speed": 1,
        "spread": 90}, "on": [{"event": "birth", "spawn": "a", "count": 5}]})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    ASSERT_TRUE(appears("runaway"));
    enter(rate, "0");
    EXPECT_TRUE(goes("runaway"));
}

TEST_F(EditorWindow, AWarningLeadsToItsField) {
    folder.write("a.json", R"({"motes": 1, "emitters": [{},
        {"shape": {"type": "cone", "angle": 80}, "start": {"speed": 1}}]})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    click("Show the field");
    find("emitters[1].shape.angle");
}

TEST_F(EditorWindow, WorkIsOfferedBackAfterAKill) {
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    ASSERT_TRUE(eventually([&] { return copies().find(with_rate("25")) != std::string::npos; }));
    ASSERT_EQ(kill(std::stoi(xdotool("getwindowpid " + window)), SIGKILL), 0);
    ASSERT_TRUE(eventually(
        [&] { return program->status() && xdotool("search --name 'motes edit$'").empty(); }));
    EXPECT_EQ(saved(), small_effect);

    ASSERT_NO_FATAL_FAILURE(edit(""));
    click("Recover");
    ASSERT_TRUE(title_becomes("a.json*"));
    xdotool("key ctrl+s");
    ASSERT_TRUE(title_becomes("a.json"));
    EXPECT_EQ(saved(), with_rate("25"));
    EXPECT_EQ(copies(), "");
}

TEST_F(EditorWindow, AsksBeforeAReloadOrAQuitLosesEditsAndKeepsOffABrokenFile) {
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    folder.write("a.json", "{ broken");
    ASSERT_TRUE(appears("disk error"));
    xdotool("key ctrl+s");
    click("OK");
    EXPECT_EQ(saved(), "{ broken");

    folder.write("a.json", with_rate("99"));
    click("Keep my edits");
    xdotool("key ctrl+q");
    click("Cancel");
    ASSERT_TRUE(goes("Cancel"));
    EXPECT_EQ(saved(), with_rate("99"));
    xdotool("key ctrl+q");
    click("Save");
    ASSERT_TRUE(eventually([&] { return program->status().has_value(); }));
    EXPECT_EQ(program->status(), 0);
    EXPECT_EQ(saved(), with_rate("25"));
}

TEST_F(EditorWindow, ShowsAnExpressionsErrorAsItIsTypedAndExports) {
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    click(rate + " form");
    click("Expression");
    ASSERT_TRUE(appears(rate + " terms"));
    click(rate);
    xdotool("key End");
    type(" *");
    EXPECT_TRUE(appears(rate + " error"));
    type(" 2");
    EXPECT_TRUE(goes(rate + " error"));

    xdotool("key ctrl+s ctrl+e");
    enter("export frames", "2");
    click("Export");
    enter("file name", "sheet");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder.path() / "sheet.png"); }));
    EXPECT_TRUE(decode_image(contents_of(folder.path() / "sheet.png")));
    EXPECT_EQ(saved(), with_rate(R"("25 * 2")"));
}

TEST_F(EditorWindow, ABadFileIsRefusedBeforeAWindowOpens) {
    folder.write("a.json", "{\"motes\": 1, \"emiters\": []}");
    expect_refusal("edit a.json", 1, "a.json:1:14:");
}

} // namespace
} // namespace motes::test
