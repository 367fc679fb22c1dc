#include "model/paths.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

bool is_file_name(std::string_view name) {
    return !name.empty() && !name.starts_with("builtin:") && !name.starts_with("data:");
}

void collect_fields(const JsonValue& value, const FieldInfo& field, const std::string& path,
                    std::initializer_list<FieldInfo::Kind> kinds, std::vector<std::string>& found) {
    if (std::ranges::count(kinds, field.kind) > 0) found.push_back(path);
    const FieldInfo* section =
        field.kind == FieldInfo::Kind::typed ? field.find(type_of(&value, field)) : &field;
    for (std::size_t i = 0; section != nullptr && i < value.children.size(); ++i) {
        const JsonValue& child = value.children[i];
        if (field.kind == FieldInfo::Kind::list) {
            collect_fields(child, field.fields[0], element_path(path, i), kinds, found);
        } else if (const FieldInfo* member = section->find(child.key)) {
            collect_fields(child, *member, member_path(path, child.key), kinds, found);
        }
    }
}

} // namespace

const FieldInfo& format() {
    static const FieldInfo effect = effect_fields();
    return effect;
}

const FieldInfo& emitter_format() {
    return format().find("emitters")->fields[0];
}

std::string member_path(std::string_view object, std::string_view name) {
    return fmt::format("{}{}{}", object, object.empty() ? "" : ".", name);
}

std::string element_path(std::string_view list, std::size_t index) {
    return fmt::format("{}[{}]", list, index);
}

std::string emitter_path(std::size_t index) {
    return element_path("emitters", index);
}

bool lies_within(std::string_view path, std::string_view outer) {
    if (!path.starts_with(outer)) return false;
    return path.size() == outer.size() || path[outer.size()] == '.' || path[outer.size()] == '[';
}

std::string type_of(const JsonValue* value, const FieldInfo& typed) {
    if (value == nullptr) return typed.initial ? typed.initial->text : "";
    const JsonValue* type = value->find("type");
    return type != nullptr ? type->text : value->text;
}

std::vector<std::string> fields_of_kind(const EffectText& text,
                                        std::initializer_list<FieldInfo::Kind> kinds) {
    std::vector<std::string> found;
    collect_fields(text.root(), format(), "", kinds, found);
    return found;
}

std::vector<std::string> asset_fields(const EffectText& text) {
    auto found = fields_of_kind(text, {FieldInfo::Kind::texture, FieldInfo::Kind::mesh});
    std::erase_if(found, [&](const auto& at) { return !is_file_name(text.root().find(at)->text); });
    return found;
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

std::string asset_name(const fs::path& file, const fs::path& folder) {
    const std::string name =
        utf8_of((folder_of(file) / file.filename()).lexically_proximate(folder));
    return is_file_name(name) ? name : "./" + name;
}

std::string asset_source(const std::string& name, const fs::path& folder) {
    return is_file_name(name) ? utf8_of(folder / path_of(name)) : name;
}

Status move_assets(EffectText& text, const fs::path& from, const fs::path& to) {
    if (from == to) return {};
    for (const std::string& field : asset_fields(text)) {
        const fs::path name = path_of(text.root().find(field)->text);
        if (name.is_absolute()) continue;
        if (Status set = text.set(field, JsonValue::string(asset_name(from / name, to))); !set) {
            return set;
        }
    }
    return {};
}

} // namespace motes::editor
