#include "model/names.hpp"

#include "model/checked_edits.hpp"
#include "model/completion.hpp"
#include "model/edits.hpp"
#include "model/values.hpp"

#include <motes/file.hpp>
#include <motes/presets.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

void collect_expressions(const JsonValue& value, const std::string& path,
                         std::vector<std::string>& found) {
    if (value.type == JsonValue::Type::string && value.key != "ease") found.push_back(path);
    // A third item of a key is its ease or its tangents.
    const bool is_key = parent_of(path).ends_with(".curve");
    for (std::size_t i = 0; i < value.children.size() && !(is_key && i > 1); ++i) {
        const JsonValue& child = value.children[i];
        if (child.key.find_first_of(".[") != std::string::npos) continue;
        collect_expressions(
            child, child.key.empty() ? element_path(path, i) : member_path(path, child.key), found);
    }
}

/// The paths of the strings in which names are read, or given to `set` and `share`.
std::vector<std::string> expressions_within(const EffectText& text, std::string_view within) {
    std::vector<std::string> found;
    for (const std::string& field : fields_of_kind(text, {FieldInfo::Kind::value}, within))
        collect_expressions(*text.root().find(field), field, found);
    for (const std::string& field : fields_of_kind(text, {FieldInfo::Kind::text}, within)) {
        if (field.ends_with(".attribute")) found.push_back(field);
    }
    return found;
}

/// Where the entries of a map are known.
std::string scope_of(const std::string& map) {
    return map.ends_with(".start.attributes") ? emitter_of(map) : parent_of(map);
}

/// Whether a material's own variable hides the name at this place.
bool is_hidden(const EffectText& text, const std::string& path, const std::string& map,
               const std::string& name) {
    const std::size_t material = path.find(".material.");
    if (material == std::string::npos || map.find(".material.") != std::string::npos) return false;
    return text.root().find(path.substr(0, material) + ".material.variables." + name) != nullptr;
}

Status replace_name(EffectText& text, const std::string& map, const std::string& name,
                    const std::string& with) {
    const bool of_textures = map.ends_with(".textures");
    for (const std::string& path : expressions_within(text, scope_of(map))) {
        if (is_hidden(text, path, map, name)) continue;
        const std::string before = text.root().find(path)->text;
        std::string after = before;
        std::vector<NameInText> names = names_in(before);
        std::ranges::reverse(names);
        for (const NameInText& one : names) {
            if (one.is_texture == of_textures && one.name == name)
                after.replace(one.begin, name.size(), with);
        }
        if (after == before) continue;
        if (Status set = text.set(path, JsonValue::string(after)); !set) return set;
    }
    return {};
}

Status check_free(const EffectText& text, const std::string& map, const std::string& name) {
    if (name.empty() || name.find_first_of(".[") != std::string::npos)
        return Error{"a name has letters, digits and '_'"};
    if (text.root().find(member_path(map, name)) != nullptr) return Error{"that name is taken"};
    if (std::ranges::count(expression_terms(), name, &ExpressionTerm::usage) > 0)
        return Error{fmt::format("expressions already have a '{}'", name)};
    return {};
}

/// A parameter as an expression. One of two parts has three.
std::string literal_of(JsonValue value) {
    if (value.children.size() == 2) value.children.push_back(JsonValue::number(0));
    const std::string text =
        in_form(value, Form::expression, {.parts = FieldInfo::Parts::any}).text;
    return text.starts_with('-') ? "(" + text + ")" : text;
}

} // namespace

std::set<std::string> names_read(const EffectText& text, std::string_view within) {
    std::set<std::string> read;
    for (const std::string& path : expressions_within(text, within)) {
        for (const NameInText& one : names_in(text.root().find(path)->text)) read.emplace(one.name);
    }
    return read;
}

std::vector<JsonValue> parameters_of(const std::string& effect, const fs::path& folder) {
    const auto preset = std::ranges::find(presets(), effect, &Preset::name);
    const Result<std::string> bytes = preset != presets().end()
                                          ? std::string(preset->text)
                                          : read_file(path_of(asset_source(effect, folder)));
    const Result<EffectText> text = bytes ? EffectText::parse(*bytes) : bytes.error();
    const JsonValue* parameters = text ? text->root().find("parameters") : nullptr;
    std::vector<JsonValue> found =
        parameters != nullptr ? parameters->children : std::vector<JsonValue>();
    std::erase_if(found, [](const JsonValue& one) {
        return !is_plain(one) && one.type != JsonValue::Type::string;
    });
    return found;
}

Status add_named(Document& document, const std::string& map, const std::string& name,
                 const JsonValue& value) {
    if (Status free = check_free(document.text(), map, name); !free) return free;
    const std::string path = member_path(map, name);
    return checked_edit(document, path, [&](EffectText& text) { return text.set(path, value); });
}

Status rename_named(Document& document, const std::string& map, const std::string& old_name,
                    const std::string& name) {
    if (name == old_name) return {};
    if (Status free = check_free(document.text(), map, name); !free) return free;
    if (names_read(document.text(), scope_of(map)).contains(name))
        return Error{fmt::format("'{}' already means something else in an expression", name)};
    return checked_edit(document, member_path(map, name), [&](EffectText& text) {
        const Status replaced = replace_name(text, map, old_name, name);
        return replaced ? text.rename(member_path(map, old_name), name) : replaced;
    });
}

Status remove_named(Document& document, const std::string& map, const std::string& name) {
    const std::string path = member_path(map, name);
    return checked_edit(document, path, [&](EffectText& text) {
        const JsonValue* value = text.root().find(path);
        const Status replaced = map == "parameters" && value != nullptr
                                    ? replace_name(text, map, name, literal_of(*value))
                                    : Status{};
        return replaced ? reset_field(text, path) : replaced;
    });
}

} // namespace motes::editor
