#pragma once

#include "model/document.hpp"

#include <motes/effect.hpp>

// The edits that take more than one change of the text, so that the effect stays valid.
namespace motes::editor {

/// What rules call each emitter: its name, or else its index.
[[nodiscard]] std::vector<std::string> emitter_names(const EffectText& text);

/// Adds one that shows something at once, at the end.
Status add_emitter(EffectText& text);
Status duplicate_emitter(EffectText& text, std::size_t index);
Status move_emitter(EffectText& text, std::size_t from, std::size_t to);

/// The rules that spawn it follow. Fails for a name that is empty or taken.
Status rename_emitter(EffectText& text, std::size_t index, const std::string& name);

/// The rules that spawn it go too.
Status remove_emitter(EffectText& text, std::size_t index);

/// A value to begin with: the default, or for a section its required fields. `path` is where it is
/// to go, and `type` picks the section of a typed field.
[[nodiscard]] JsonValue starter(const FieldInfo& field, const EffectText& text,
                                std::string_view path, std::string_view type = {});

/// Gives a shape, a module or a collider another type, with the settings that both types have.
Status set_type(EffectText& text, const std::string& path, const FieldInfo& typed,
                std::string_view type);

/// Removes a value, and the sections and lists that it leaves empty.
Status reset_field(EffectText& text, const std::string& path);

/// Adds a parameter or an attribute. Fails for a name that is taken or that no expression can use.
Status add_named(Document& document, const std::string& map, const std::string& name,
                 const JsonValue& value);

/// Sets a value. If only that makes the effect invalid, the same step gives what it needs, such as
/// a `duration` for a curve. With `prune`, fields that it leaves with no meaning are removed.
Status set_field(Document& document, const std::string& path, const JsonValue& value,
                 bool prune = false);

} // namespace motes::editor
