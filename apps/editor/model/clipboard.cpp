#include "model/clipboard.hpp"

#include "model/checked_edits.hpp"
#include "model/edits.hpp"
#include "model/names.hpp"
#include "model/tree.hpp"

#include <algorithm>

namespace motes::editor {
namespace {

EffectText empty_effect() {
    return *EffectText::parse("{\n  \"motes\": 1,\n  \"emitters\": []\n}\n");
}

/// The document's text, with paths that lead to its files from any folder.
EffectText portable_text(const Document& document) {
    EffectText text = document.text();
    (void)rename_assets(
        text, "", [&](const std::string& name) { return asset_source(name, document.folder()); });
    return text;
}

Status make_paths_relative(EffectText& text, std::string_view within, const fs::path& folder) {
    return rename_assets(text, within, [&](const std::string& name) {
        return path_of(name).is_absolute() ? asset_name(path_of(name), folder) : name;
    });
}

/// Gives `to` those parameters of `from` that it lacks, of the named ones.
Status copy_parameters(const EffectText& from, const std::set<std::string>& names, EffectText& to) {
    for (const JsonValue& parameter : elements_of(from, "parameters")) {
        const std::string path = member_path("parameters", parameter.key);
        if (!names.contains(parameter.key) || to.root().find(path) != nullptr) continue;
        if (Status set = to.set(path, parameter); !set) return set;
    }
    return {};
}

Status copy_colliders(const EffectText& from, EffectText& to) {
    const JsonValue* colliders = from.root().find("colliders");
    return colliders != nullptr && lacks_floor(to) ? to.set("colliders", *colliders) : Status{};
}

/// A part that is copied from a file by hand may have the comma that followed it.
Result<EffectText> parse_part(const std::string& clip) {
    return EffectText::parse(clip.substr(0, clip.find_last_not_of(", \t\r\n") + 1));
}

Result<EffectText> parse_clip(const Document& document, const std::string& clip) {
    if (document.error()) return Error{"mend the effect's error, or undo it, before you paste"};
    Result<EffectText> text = parse_part(clip);
    if (!text) return Error{"the clipboard holds no part of an effect: " + text.error().message};
    return text;
}

/// The path of what a clip holds, beside any parameters.
std::string_view content_of(const EffectText& clip) {
    const JsonValue& root = clip.root();
    return root.find("parameters") != nullptr && root.find("value") != nullptr ? "value" : "";
}

/// An effect whose emitters all have names, none of them the document's.
Result<EffectText> emitters_in(const Document& document, const std::string& clip) {
    Result<EffectText> text = parse_clip(document, clip);
    if (!text) return text;
    if (text->root().find("emitters") == nullptr) {
        EffectText whole = empty_effect();
        if (Status added = whole.insert("emitters", 0, *text); !added) return added.error();
        text = whole;
    }
    const std::span<const JsonValue> emitters = elements_of(*text, "emitters");
    const auto is_object = [](const JsonValue& one) { return one.type == JsonValue::Type::object; };
    if (emitters.empty() || !std::ranges::all_of(emitters, is_object) ||
        text->root().find("emitters[0]") == nullptr)
        return Error{"the clipboard holds no emitter"};
    const std::vector<std::string> taken = emitter_names(document.text());
    if (Status named = pin_names(*text); !named) return named.error();
    for (std::size_t i = 0; i < emitter_names(*text).size(); ++i) {
        std::vector<std::string> names = emitter_names(*text);
        if (std::ranges::count(taken, names[i]) == 0) continue;
        names.insert(names.end(), taken.begin(), taken.end());
        if (Status named = rename_emitter(*text, i, unused_name(names, names[i])); !named)
            return named.error();
    }
    return text;
}

Status reparent_roots(EffectText& text, std::size_t first, std::size_t count, std::size_t parent) {
    std::vector<std::size_t> reached;
    for (std::size_t i = first; i < first + count; ++i) {
        std::vector<std::size_t> family = with_descendants(text, i);
        std::erase(family, i);
        reached.insert(reached.end(), family.begin(), family.end());
    }
    for (std::size_t i = first; i < first + count; ++i) {
        if (std::ranges::count(reached, i) > 0) continue;
        if (Status adopted = make_child(text, i, parent); !adopted) return adopted;
    }
    return {};
}

} // namespace

std::string copy_emitter(const Document& document, std::size_t entry) {
    EffectText text = portable_text(document);
    (void)pin_names(text);
    EffectText clip = empty_effect();
    if (const JsonValue* dimensions = text.root().find("dimensions"))
        (void)clip.set("dimensions", *dimensions);
    for (const std::size_t member : with_descendants(text, entry)) {
        if (const Result<EffectText> emitter = text.excerpt(emitter_path(member)))
            (void)clip.insert("emitters", emitter_names(clip).size(), *emitter);
    }
    (void)copy_parameters(text, names_read(clip, "emitters"), clip);
    (void)copy_colliders(text, clip);
    (void)copy_parameters(text, names_read(clip, "colliders"), clip);
    return clip.text();
}

std::string copy_field(const Document& document, const std::string& path,
                       const std::optional<JsonValue>& initial) {
    EffectText text = portable_text(document);
    if (text.root().find(path) == nullptr)
        (void)text.set(path, initial.value_or(JsonValue::object()));
    const JsonValue* value = text.root().find(path);
    if (value == nullptr) return {};
    EffectText whole = *EffectText::parse("{}");
    (void)copy_parameters(text, names_read(text, path), whole);
    if (whole.root().children.empty()) return text.excerpt(path)->text();
    (void)whole.set("value", *value);
    return whole.text();
}

Status paste_emitters(Document& document, const std::string& clip, std::size_t at,
                      std::optional<std::size_t> parent) {
    const Result<EffectText> source = emitters_in(document, clip);
    if (!source) return source.error();
    const std::size_t count = emitter_names(*source).size();
    if (parent && *parent >= at) *parent += count;
    return checked_edit(document, "add emitter", [&](EffectText& text) {
        Status done = pin_names(text);
        for (std::size_t i = 0; done && i < count; ++i) {
            done = text.insert("emitters", at + i, *source->excerpt(emitter_path(i)));
            if (done) done = make_paths_relative(text, emitter_path(at + i), document.folder());
        }
        if (done) done = copy_parameters(*source, names_read(*source, ""), text);
        if (done) done = copy_colliders(*source, text);
        return done && parent ? reparent_roots(text, at, count, *parent) : done;
    });
}

Status paste_field(Document& document, const std::string& path, const std::string& clip) {
    const Result<EffectText> source = parse_clip(document, clip);
    if (!source) return source.error();
    const EffectText content = *source->excerpt(content_of(*source));
    const FieldInfo* field = field_at(document.text(), path);
    const bool is_added = field != nullptr && field->kind == FieldInfo::Kind::list &&
                          content.root().type != JsonValue::Type::list;
    return checked_edit(document, path, [&](EffectText& text) {
        const std::size_t end = elements_of(text, path).size();
        Status done = is_added ? text.insert(path, end, content) : text.set(path, content.root());
        const std::string pasted = is_added ? element_path(path, end) : path;
        if (done) done = make_paths_relative(text, pasted, document.folder());
        return done ? copy_parameters(*source, names_read(text, pasted), text) : done;
    });
}

std::string paste_target_of(const std::string& clip, std::optional<std::size_t> emitter) {
    const Result<EffectText> text = parse_part(clip);
    if (!text) return {};
    const JsonValue& content = *text->root().find(content_of(*text));
    for (const char* section : {"emitters", "emit", "start", "draw", "effect"}) {
        if (content.find(section) != nullptr && content.find("type") == nullptr &&
            content.find("columns") == nullptr)
            return "emitters";
    }
    const std::string own = emitter ? emitter_path(*emitter) : "";
    if (emitter && content.find("spawn") != nullptr) return own + ".on";
    const auto takes = [&](const FieldInfo& typed) {
        return typed.find(type_of(&content, typed)) != nullptr;
    };
    const FieldInfo& info = emitter_format();
    if (emitter && takes(info.find("update")->fields[0])) return own + ".update";
    if (emitter && takes(info.find("draw")->find("material")->find("layers")->fields[0]))
        return own + ".draw.material.layers";
    if (emitter && takes(*info.find("shape"))) return own + ".shape";
    return takes(format().find("colliders")->fields[0]) ? "colliders" : "";
}

} // namespace motes::editor
