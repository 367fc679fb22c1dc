#include "model/edits.hpp"

#include "model/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

Status set_name(EffectText& text, std::size_t index, std::string_view name) {
    return text.set(member_path(emitter_path(index), "name"), JsonValue::string(name));
}

/// The fields that name the emitter, from the last to the first.
std::vector<std::string> references_to(const EffectText& text, std::size_t index) {
    const std::vector<std::string> names = emitter_names(text);
    auto fields = fields_of_kind(text, {FieldInfo::Kind::emitter});
    std::erase_if(fields, [&](const std::string& field) {
        return index >= names.size() || text.root().find(field)->text != names[index];
    });
    std::ranges::reverse(fields);
    return fields;
}

/// The emitter after the one at `path`: one that spawns itself multiplies without end.
std::string other_emitter(const EffectText& text, std::string_view path) {
    const std::vector<std::string> names = emitter_names(text);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (lies_within(path, emitter_path(i))) return names[(i + 1) % names.size()];
    }
    return {};
}

/// A required value with no default: the example in its help, or else 1.
JsonValue example_value(const FieldInfo& field) {
    const std::size_t open = field.help.find("`\"");
    const std::size_t close = field.help.find("\"`");
    if (open < close && close != std::string_view::npos) {
        return JsonValue::string(field.help.substr(open + 2, close - open - 2));
    }
    return plain_constant(field);
}

} // namespace

std::vector<std::string> emitter_names(const EffectText& text) {
    std::vector<std::string> names;
    const JsonValue* emitters = text.root().find("emitters");
    for (std::size_t i = 0; emitters != nullptr && i < emitters->children.size(); ++i) {
        const JsonValue* name = emitters->children[i].find("name");
        names.push_back(name != nullptr && !name->text.empty() ? name->text : std::to_string(i));
    }
    return names;
}

std::string unused_name(const std::vector<std::string>& taken, std::string name) {
    if (std::ranges::count(taken, name) == 0) return name;
    const std::size_t space = name.find_last_not_of("0123456789");
    if (space != std::string::npos && name[space] == ' ') name.resize(space);
    for (int number = 2;; ++number) {
        std::string numbered = fmt::format("{} {}", name, number);
        if (std::ranges::count(taken, numbered) == 0) return numbered;
    }
}

Status pin_names(EffectText& text) {
    const std::vector<std::string> names = emitter_names(text);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const JsonValue* given = text.root().find(emitter_path(i) + ".name");
        if (given != nullptr && given->text == names[i]) continue;
        if (Status named = set_name(text, i, names[i]); !named) return named;
    }
    return {};
}

Status duplicate_emitter(EffectText& text, std::size_t index) {
    if (Status pinned = pin_names(text); !pinned) return pinned;
    if (Status copied = text.duplicate("emitters", index); !copied) return copied;
    const std::vector<std::string> names = emitter_names(text);
    return set_name(text, index + 1, unused_name(names, names[index]));
}

Status move_emitter(EffectText& text, std::size_t from, std::size_t to) {
    if (Status pinned = pin_names(text); !pinned) return pinned;
    return text.move("emitters", from, to);
}

Status rename_emitter(EffectText& text, std::size_t index, const std::string& name) {
    const std::vector<std::string> names = emitter_names(text);
    if (index < names.size() && names[index] == name) return {};
    if (name.empty()) return Error{"an emitter needs a name"};
    if (std::ranges::count(names, name) > 0) {
        return Error{fmt::format("another emitter is called '{}'", name)};
    }
    for (const std::string& field : references_to(text, index)) {
        if (Status set = text.set(field, JsonValue::string(name)); !set) return set;
    }
    return set_name(text, index, name);
}

Status remove_rules_for(EffectText& text, std::size_t index) {
    for (const std::string& field : references_to(text, index)) {
        if (Status removed = reset_field(text, parent_of(field)); !removed) return removed;
    }
    return {};
}

Status remove_emitter(EffectText& text, std::size_t index) {
    if (Status pinned = pin_names(text); !pinned) return pinned;
    if (Status removed = remove_rules_for(text, index); !removed) return removed;
    return text.erase(emitter_path(index));
}

JsonValue initial_value(const FieldInfo& field, const EffectText& text, std::string_view path,
                        std::string_view type) {
    using Kind = FieldInfo::Kind;
    if (field.initial && field.kind != Kind::typed) return *field.initial;
    switch (field.kind) {
    case Kind::value: return example_value(field);
    case Kind::number:
    case Kind::whole: return plain_constant(field);
    case Kind::flag: return JsonValue::boolean(true);
    case Kind::word: // Of a rule's events, a death is the likeliest to be wanted.
        return JsonValue::string(std::ranges::count(field.words, "death") > 0 ? "death"
                                                                              : field.words[0]);
    case Kind::texture: return JsonValue::string("builtin:star");
    case Kind::mesh: return JsonValue::string("builtin:cube");
    case Kind::file: return JsonValue::string("builtin:convection");
    case Kind::emitter: return JsonValue::string(other_emitter(text, path));
    case Kind::text: return JsonValue::string(field.name == "attribute" ? "size" : field.name);
    case Kind::list: return JsonValue::list();
    default: break;
    }
    JsonValue object = JsonValue::object();
    if (field.kind == Kind::typed) object.put("type", JsonValue::string(type));
    for (const FieldInfo& member : (field.kind == Kind::typed ? *field.find(type) : field).fields) {
        if (member.required) object.put(member.name, initial_value(member, text, path));
    }
    return object;
}

Status set_type(EffectText& text, const std::string& path, const FieldInfo& typed,
                std::string_view type) {
    const JsonValue* old = text.root().find(path);
    const FieldInfo* old_section = typed.find(type_of(old, typed));
    JsonValue fresh = initial_value(typed, text, path, type);
    for (const FieldInfo& field : typed.find(type)->fields) {
        const JsonValue* kept = old != nullptr ? old->find(field.name) : nullptr;
        const FieldInfo* was = old_section != nullptr ? old_section->find(field.name) : nullptr;
        if (kept == nullptr || was == nullptr) continue;
        if (was->kind == field.kind && was->parts == field.parts) fresh.put(field.name, *kept);
    }
    return text.set(path, fresh);
}

Status reset_field(EffectText& text, const std::string& path) {
    if (Status erased = text.erase(path); !erased) return erased;
    const std::string parent = parent_of(path);
    const bool stays = parent.empty() || parent == "emitters" || parent.ends_with(']');
    const bool is_optional = is_optional_section(parent.substr(parent.rfind('.') + 1));
    return stays || is_optional || !text.root().find(parent)->children.empty()
               ? Status{}
               : reset_field(text, parent);
}

} // namespace motes::editor
