#include "model/edits.hpp"

#include "model/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::editor {
namespace {

constexpr std::string_view new_emitter = R"({
  "name": "",
  "emit": { "rate": 30 },
  "start": { "life": 1.5, "spread": 20, "speed": { "min": 1, "max": 2 }, "size": 0.2, "color": "#ffffff" },
  "over_life": { "alpha": { "curve": [[0, 0], [0.1, 1], [1, 0]] } },
  "draw": { "texture": "builtin:soft", "blend": "alpha" }
})";

std::string unused_name(const EffectText& text, std::string stem) {
    const std::vector<std::string> names = emitter_names(text);
    if (std::ranges::count(names, stem) == 0) return stem;
    const std::size_t space = stem.find_last_not_of("0123456789");
    if (space != std::string::npos && stem[space] == ' ') stem.resize(space);
    for (int number = 2;; ++number) {
        std::string name = fmt::format("{} {}", stem, number);
        if (std::ranges::count(names, name) == 0) return name;
    }
}

Status set_name(EffectText& text, std::size_t index, std::string_view name) {
    return text.set(member_path(emitter_path(index), "name"), JsonValue::string(name));
}

/// An emitter with no name goes by its index. Rules and random draws must outlast a change of it.
Status pin_names(EffectText& text) {
    const std::vector<std::string> names = emitter_names(text);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (Status named = set_name(text, i, names[i]); !named) return named;
    }
    return {};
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

std::string parent_of(const std::string& path) {
    const std::size_t cut = path.find_last_of(".[");
    return cut == std::string::npos ? "" : path.substr(0, cut);
}

/// The path of the emitter that holds the field, or nothing.
std::string emitter_of(std::string_view path) {
    return std::string(path.substr(0, path.starts_with("emitters[") ? path.find(']') + 1 : 0));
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

using Remedy = std::function<Status(EffectText&)>;

/// What may mend the `fault` that a change at `path`, perhaps to a `word`, has caused.
std::vector<Remedy> remedies(const std::string& path, std::string_view word,
                             const std::string& fault, bool prune) {
    const std::string emitter = emitter_of(path);
    const auto give = [](const std::string& field, const JsonValue& value) -> Remedy {
        return [=](EffectText& text) {
            return text.root().find(field) != nullptr ? Status{} : text.set(field, value);
        };
    };
    const std::string section = parent_of(path);
    std::vector<Remedy> all{[=](EffectText& text) {
        if (emitter.empty() || text.root().find(emitter + ".duration") != nullptr) return Status{};
        (void)give(emitter + ".loop", JsonValue::boolean(true))(text);
        return text.set(emitter + ".duration", JsonValue::number(2));
    }};
    if (word == "mesh") all.push_back(give(section + ".mesh", JsonValue::string("builtin:cube")));
    if (path.ends_with(".stretch"))
        all.push_back(give(section + ".facing", JsonValue::string("velocity")));
    if (path.ends_with(".rate")) all.push_back(give(section + ".soft", JsonValue::boolean(true)));
    if (path.ends_with(".shape.speed"))
        all.push_back(give(section + ".order", JsonValue::string("loop")));
    if (word == "flight") all.push_back(give(section + ".rate", JsonValue::number(10)));
    if (word == "hit") {
        all.emplace_back([=](EffectText& text) {
            return text.append(emitter + ".update",
                               JsonValue::object().put("type", JsonValue::string("collide")));
        });
    }
    if (path == "dimensions") {
        all.emplace_back(
            [=](EffectText& text) { return text.append(fault, JsonValue::number(0)); });
    } else if (prune && !lies_within(path, fault)) {
        all.insert(all.begin(), [=](EffectText& text) { return text.erase(fault); });
    }
    return all;
}

/// Applies remedies for as long as each clears a fault. Nothing unless that leads to a valid
/// effect.
std::optional<EffectText> mended(const Document& document, const std::string& path, bool prune) {
    const std::string& word = document.text().root().find(path)->text;
    EffectText text = document.text();
    std::vector<std::string> faults{document.error()->field};
    for (std::size_t round = 0; round < faults.size(); ++round) {
        for (const Remedy& remedy : remedies(path, word, faults.back(), prune)) {
            EffectText tried = text;
            if (!remedy(tried) || tried.text() == text.text()) continue;
            const Result<CompiledEffect> effect = document.compile(tried.text());
            if (effect) return tried;
            if (std::ranges::count(faults, effect.error().field) > 0) continue;
            text = tried;
            faults.push_back(effect.error().field);
            break;
        }
    }
    return std::nullopt;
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

Status add_emitter(EffectText& text) {
    JsonValue emitter = EffectText::parse(std::string(new_emitter))->root();
    return text.append("emitters",
                       emitter.put("name", JsonValue::string(unused_name(text, "emitter"))));
}

Status duplicate_emitter(EffectText& text, std::size_t index) {
    if (Status pinned = pin_names(text); !pinned) return pinned;
    if (Status copied = text.duplicate("emitters", index); !copied) return copied;
    return set_name(text, index + 1, unused_name(text, emitter_names(text)[index]));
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

Status remove_emitter(EffectText& text, std::size_t index) {
    if (Status pinned = pin_names(text); !pinned) return pinned;
    for (const std::string& field : references_to(text, index)) {
        if (Status removed = reset_field(text, parent_of(field)); !removed) return removed;
    }
    return text.erase(emitter_path(index));
}

JsonValue starter(const FieldInfo& field, const EffectText& text, std::string_view path,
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
        if (member.required) object.put(member.name, starter(member, text, path));
    }
    return object;
}

Status set_type(EffectText& text, const std::string& path, const FieldInfo& typed,
                std::string_view type) {
    const JsonValue* old = text.root().find(path);
    const FieldInfo* old_section = typed.find(type_of(old, typed));
    JsonValue fresh = starter(typed, text, path, type);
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
    return stays || !text.root().find(parent)->children.empty() ? Status{}
                                                                : reset_field(text, parent);
}

Status add_named(Document& document, const std::string& map, const std::string& name,
                 const JsonValue& value) {
    return document.change("add " + name, [&](EffectText& text) -> Status {
        if (name.empty() || name.find_first_of(".[") != std::string::npos) {
            return Error{"a name has letters, digits and '_'"};
        }
        const std::string path = member_path(map, name);
        if (text.root().find(path) != nullptr) return Error{"that name is taken"};
        if (Status set = text.set(path, value); !set) return set;
        const Result<CompiledEffect> effect = document.compile(text.text());
        const bool at_fault = !effect && lies_within(effect.error().field, map);
        return at_fault ? Error{effect.error().message} : Status{};
    });
}

Status set_field(Document& document, const std::string& path, const JsonValue& value, bool prune) {
    const bool was_valid = !document.error();
    Status set = document.change(path, [&](EffectText& text) { return text.set(path, value); });
    if (!set || !was_valid || !document.error()) return set;
    return document.change(path, [&](EffectText& text) {
        text = mended(document, path, prune).value_or(text);
        return Status{};
    });
}

} // namespace motes::editor
