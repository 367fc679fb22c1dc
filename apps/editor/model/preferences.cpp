#include "model/preferences.hpp"

#include "model/platform.hpp"

#include <motes/file.hpp>

namespace motes::editor {
namespace {

constexpr std::string_view preferences_name = "editor.json";
constexpr std::size_t most_recent = 8;

} // namespace

fs::path state_folder() {
    return user_state_folder() / "motes";
}

Preferences Preferences::load(const fs::path& folder) {
    Preferences loaded;
    const Result<std::string> bytes = read_file(folder / preferences_name);
    const Result<EffectText> text = bytes ? EffectText::parse(*bytes) : bytes.error();
    if (!text) return loaded;
    if (const JsonValue* scale = text->root().find("scale")) {
        loaded.scale = static_cast<float>(scale->as_number());
    }
    if (const JsonValue* recent = text->root().find("recent")) {
        for (const JsonValue& file : recent->children) loaded.recent.push_back(path_of(file.text));
    }
    return loaded;
}

Status Preferences::save(const fs::path& folder) const {
    EffectText text = *EffectText::parse("{}\n");
    (void)text.set("scale", JsonValue::number(scale));
    // A path that is not UTF-8 does not fit in JSON, and is left out.
    for (const fs::path& file : recent)
        (void)text.append("recent", JsonValue::string(utf8_of(file)));
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    return write_file(folder / preferences_name, text.text());
}

void Preferences::add_recent(const fs::path& file) {
    const fs::path whole = folder_of(file) / file.filename();
    std::erase(recent, whole);
    recent.insert(recent.begin(), whole);
    if (recent.size() > most_recent) recent.resize(most_recent);
}

} // namespace motes::editor
