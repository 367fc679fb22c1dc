#include "model/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

void collect_fields(const JsonValue& value, const FieldInfo& field, const std::string& path,
                    std::initializer_list<FieldInfo::Kind> kinds, std::vector<std::string>& found) {
    if (std::ranges::count(kinds, field.kind) > 0) found.push_back(path);
    const FieldInfo* section =
        field.kind == FieldInfo::Kind::typed ? field.find(type_of(&value, field)) : &field;
    for (std::size_t i = 0; section != nullptr && i < value.children.size(); ++i) {
        const JsonValue& child = value.children[i];
        if (field.kind == FieldInfo::Kind::list) {
            collect_fields(child, field.fields[0], element_path(path, i), kinds, found);
        } else if (field.kind == FieldInfo::Kind::map) {
            collect_fields(child, field.fields[0], member_path(path, child.key), kinds, found);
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

} // namespace motes::editor
