#include "model/files.hpp"

#include "model/field_view.hpp"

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

bool has_extension(const fs::path& file, Extensions extensions) {
    const std::string own = utf8_of(file.extension());
    return std::ranges::any_of(extensions, [&](std::string_view extension) {
        return own.size() == extension.size() && matches(own, extension);
    });
}

std::vector<fs::path> files_in(const fs::path& folder, Extensions extensions) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        std::error_code ignored;
        if (at->is_regular_file(ignored) && has_extension(at->path(), extensions) &&
            !utf8_of(at->path().filename()).starts_with('.'))
            files.push_back(at->path());
    }
    std::ranges::sort(files);
    return files;
}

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

Status rename_assets(EffectText& text, std::string_view within,
                     const std::function<std::string(const std::string&)>& rename) {
    for (const std::string& field : asset_fields(text)) {
        if (!lies_within(field, within)) continue;
        const JsonValue name = JsonValue::string(rename(text.root().find(field)->text));
        if (Status set = text.set(field, name); !set) return set;
    }
    return {};
}

Status move_assets(EffectText& text, const fs::path& from, const fs::path& to) {
    if (from == to) return {};
    return rename_assets(text, "", [&](const std::string& name) {
        return path_of(name).is_absolute() ? name
                                           : asset_name(path_of(asset_source(name, from)), to);
    });
}

} // namespace motes::editor
