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
        // Pasted text is not valid yet, and may have members that no path leads to.
        const bool is_listed = value.type == JsonValue::Type::list;
        if (is_listed != (field.kind == FieldInfo::Kind::list) ||
            (!is_listed &&
             (child.key.empty() || child.key.find_first_of(".[") != std::string::npos)))
            continue;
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

std::string parent_of(std::string_view path) {
    const std::size_t cut = path.find_last_of(".[");
    return std::string(path.substr(0, cut == std::string_view::npos ? 0 : cut));
}

std::string emitter_of(std::string_view path) {
    return std::string(path.substr(0, path.starts_with("emitters[") ? path.find(']') + 1 : 0));
}

bool lies_within(std::string_view path, std::string_view outer) {
    if (outer.empty()) return true;
    if (!path.starts_with(outer)) return false;
    return path.size() == outer.size() || path[outer.size()] == '.' || path[outer.size()] == '[';
}

std::string type_of(const JsonValue* value, const FieldInfo& typed) {
    if (value == nullptr) return typed.initial ? typed.initial->text : "";
    const JsonValue* type = value->find("type");
    return type != nullptr ? type->text : value->text;
}

std::span<const JsonValue> elements_of(const EffectText& text, std::string_view path) {
    const JsonValue* list = text.root().find(path);
    return list != nullptr ? std::span(list->children) : std::span<const JsonValue>();
}

bool is_flat(const EffectText& text) {
    const JsonValue* dimensions = text.root().find("dimensions");
    return dimensions != nullptr && dimensions->as_number() == 2;
}

bool is_enabled(const EffectText& text, std::string_view path) {
    const JsonValue* enabled = text.root().find(member_path(path, "enabled"));
    return enabled == nullptr || enabled->text == "true";
}

bool is_nested_effect(const EffectText& text, std::string_view path) {
    return text.root().find(member_path(path, "effect")) != nullptr;
}

bool is_optional_section(std::string_view name) {
    return name == "flipbook" || name == "head";
}

const FieldInfo* field_at(const EffectText& text, std::string_view path) {
    using Kind = FieldInfo::Kind;
    if (path.empty()) return &format();
    const std::string parent = parent_of(path);
    const FieldInfo* outer = field_at(text, parent);
    if (outer == nullptr || outer->kind == Kind::value) return outer;
    if (outer->kind == Kind::list || outer->kind == Kind::map) return outer->fields.data();
    if (outer->kind == Kind::typed) outer = outer->find(type_of(text.root().find(parent), *outer));
    return outer != nullptr ? outer->find(path.substr(parent.empty() ? 0 : parent.size() + 1))
                            : nullptr;
}

std::vector<std::string> fields_of_kind(const EffectText& text,
                                        std::initializer_list<FieldInfo::Kind> kinds,
                                        std::string_view within) {
    std::vector<std::string> found;
    const JsonValue* value = text.root().find(within);
    const FieldInfo* field = field_at(text, within);
    if (value != nullptr && field != nullptr)
        collect_fields(*value, *field, std::string(within), kinds, found);
    return found;
}

} // namespace motes::editor
