#include "model/preferences.hpp"

#include "model/fields.hpp"
#include "model/platform.hpp"
#include "model/values.hpp"

#include <motes/file.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace motes::editor {
namespace {

constexpr std::string_view preferences_name = "editor.json";
constexpr std::size_t max_recent = 8;

/// Calls `visit` with each setting's path in the file, and that setting of each of `all`.
template <class Visit, class... All>
void for_each_setting(Visit visit, All&... all) {
    visit("scale", all.scale...);
    visit("panels.tree", all.panels.tree...);
    visit("panels.inspector", all.panels.inspector...);
    visit("panels.timeline", all.panels.timeline...);
    visit("panels.curves", all.panels.curves...);
    visit("scene.floor", all.scene.floor...);
    visit("scene.figure", all.scene.figure...);
    visit("scene.sky", all.scene.sky...);
    visit("scene.light_bearing", all.scene.light_bearing...);
    visit("scene.light_height", all.scene.light_height...);
}

bool is_plain_color(const JsonValue& value) {
    return form_of(value) == Form::constant && (value.children.empty() || is_plain(value)) &&
           color_of(value);
}

void merge_list(std::vector<JsonValue>& list, const std::vector<JsonValue>& before,
                const std::vector<JsonValue>& after) {
    const auto has = [](const std::vector<JsonValue>& values, const JsonValue& value) {
        return std::ranges::count(values, value) > 0;
    };
    std::erase_if(list, [&](const JsonValue& one) { return has(before, one) && !has(after, one); });
    for (const JsonValue& one : after) {
        if (!has(before, one) && !has(list, one)) list.push_back(one);
    }
}

} // namespace

fs::path state_folder() {
    return user_state_folder() / "motes";
}

bool is_plain_gradient(const JsonValue& value) {
    const JsonValue* keys = value.find("curve");
    return keys != nullptr && !keys->children.empty() &&
           std::ranges::all_of(keys->children, [](const JsonValue& key) {
               return key.children.size() >= 2 && is_plain_color(key.children[1]);
           });
}

Preferences Preferences::load(const fs::path& folder) {
    Preferences loaded;
    const Result<std::string> bytes = read_file(folder / preferences_name);
    const Result<EffectText> text = bytes ? EffectText::parse(*bytes) : bytes.error();
    if (!text) return loaded;
    const auto read = [&]<class Setting>(const char* path, Setting& setting) {
        const JsonValue* given = text->root().find(path);
        if (given == nullptr || !(std::abs(given->as_number()) < 1e5)) return;
        if constexpr (std::is_same_v<Setting, Sky>) {
            setting = static_cast<Sky>(std::clamp(static_cast<int>(given->as_number()), 0, 2));
        } else {
            setting = static_cast<Setting>(given->as_number());
        }
    };
    for_each_setting(read, loaded);
    for (const JsonValue& file : elements_of(*text, "recent"))
        loaded.recent.push_back(path_of(file.text));
    std::ranges::copy_if(elements_of(*text, "swatches"), std::back_inserter(loaded.swatches),
                         is_plain_color);
    std::ranges::copy_if(elements_of(*text, "gradients"), std::back_inserter(loaded.gradients),
                         is_plain_gradient);
    return loaded;
}

Status Preferences::save(const fs::path& folder) const {
    EffectText text = *EffectText::parse("{}\n");
    for_each_setting(
        [&](const char* path, auto setting) {
            (void)text.set(
                path, JsonValue::number(round_to_decimal(static_cast<double>(setting), 0.001)));
        },
        *this);
    // A path that is not UTF-8 does not fit in JSON, and is left out.
    for (const fs::path& file : recent)
        (void)text.append("recent", JsonValue::string(utf8_of(file)));
    (void)text.set("swatches", JsonValue::list(swatches));
    (void)text.set("gradients", JsonValue::list(gradients));
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    return write_file(folder / preferences_name, text.text());
}

void Preferences::merge(const Preferences& before, const Preferences& after) {
    for_each_setting(
        [](const char* /*path*/, auto& own, auto was, auto is) {
            if (was != is) own = is;
        },
        *this, before, after);
    if (!after.recent.empty() && after.recent != before.recent) add_recent(after.recent.front());
    merge_list(swatches, before.swatches, after.swatches);
    merge_list(gradients, before.gradients, after.gradients);
}

void Preferences::add_recent(const fs::path& file) {
    const fs::path whole = folder_of(file) / file.filename();
    std::erase(recent, whole);
    recent.insert(recent.begin(), whole);
    if (recent.size() > max_recent) recent.resize(max_recent);
}

} // namespace motes::editor
