#pragma once

#include "model/fields.hpp"

// The edits that take more than one change of the text, so that the effect stays valid.
namespace motes::editor {

/// What rules call each emitter: its name, or else its index.
[[nodiscard]] std::vector<std::string> emitter_names(const EffectText& text);

/// The name, or if that is taken, the name with the first free number.
[[nodiscard]] std::string unused_name(const std::vector<std::string>& taken, std::string name);

/// An emitter with no name goes by its index. This gives it that as its name, so that rules and
/// random draws outlast a change of the order.
Status pin_names(EffectText& text);

Status duplicate_emitter(EffectText& text, std::size_t index);
Status move_emitter(EffectText& text, std::size_t from, std::size_t to);

/// The rules that spawn it follow. Fails for a name that is empty or taken.
Status rename_emitter(EffectText& text, std::size_t index, const std::string& name);

Status remove_rules_for(EffectText& text, std::size_t index);

/// The rules that spawn it go too.
Status remove_emitter(EffectText& text, std::size_t index);

/// A value to begin with: the default, or for a section its required fields. `path` is where it is
/// to go, and `type` picks the section of a typed field.
[[nodiscard]] JsonValue initial_value(const FieldInfo& field, const EffectText& text,
                                      std::string_view path, std::string_view type = {});

/// Gives a shape, a module or a collider another type, with the settings that both types have.
Status set_type(EffectText& text, const std::string& path, const FieldInfo& typed,
                std::string_view type);

/// Removes a value, and the sections and lists that it leaves empty.
Status reset_field(EffectText& text, const std::string& path);

} // namespace motes::editor
