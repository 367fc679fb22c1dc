#include "model/files.hpp"

#include "model/fields.hpp"

#include <motes/presets.hpp>

#include <algorithm>

namespace motes::editor {
namespace {

/// The paths of the fields that name a file: a texture, a mesh, a vector field or an effect.
std::vector<std::string> asset_fields(const EffectText& text) {
    auto found = fields_of_kind(
        text, {FieldInfo::Kind::texture, FieldInfo::Kind::mesh, FieldInfo::Kind::file});
    for (std::size_t i = 0; text.root().find(emitter_path(i)) != nullptr; ++i) {
        const std::string field = member_path(emitter_path(i), "effect");
        const JsonValue* nested = text.root().find(field);
        if (nested != nullptr && std::ranges::count(presets(), nested->text, &Preset::name) == 0)
            found.push_back(field);
    }
    std::erase_if(found, [&](const std::string& field) {
        const std::string& name = text.root().find(field)->text;
        return name.empty() || !is_asset_file(name);
    });
    return found;
}

} // namespace

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

fs::path path_of(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

fs::path folder_of(const fs::path& file) {
    std::error_code error;
    const fs::path given = fs::absolute(file, error).parent_path();
    const fs::path found = fs::weakly_canonical(given, error);
    return error ? given : found;
}

std::vector<fs::path> asset_files(const EffectText& text, const fs::path& folder) {
    const std::vector<std::string> fields = asset_fields(text);
    std::vector<fs::path> files;
    files.reserve(fields.size());
    for (const std::string& field : fields)
        files.push_back(path_of(asset_source(text.root().find(field)->text, folder)));
    return files;
}

Status move_assets(EffectText& text, const fs::path& from, const fs::path& to) {
    if (from == to) return {};
    for (const std::string& field : asset_fields(text)) {
        const std::string name = text.root().find(field)->text;
        if (path_of(name).is_absolute()) continue;
        const std::string moved = asset_name(path_of(asset_source(name, from)), to);
        if (Status set = text.set(field, JsonValue::string(moved)); !set) return set;
    }
    return {};
}

} // namespace motes::editor
