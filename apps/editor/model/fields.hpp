#pragma once

#include <motes/effect_fields.hpp>
#include <motes/effect_text.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The fields of an effect, and the paths that lead to them.
namespace motes::editor {

/// The format, described once for the program.
[[nodiscard]] const FieldInfo& format();
[[nodiscard]] const FieldInfo& emitter_format();

[[nodiscard]] std::string member_path(std::string_view object, std::string_view name);
[[nodiscard]] std::string element_path(std::string_view list, std::size_t index);
[[nodiscard]] std::string emitter_path(std::size_t index);

/// Without its last step.
[[nodiscard]] std::string parent_of(std::string_view path);

/// The path of the emitter that holds the field, or nothing.
[[nodiscard]] std::string emitter_of(std::string_view path);

/// Whether `path` is `outer` or leads into it. Every path leads into the empty one.
[[nodiscard]] bool lies_within(std::string_view path, std::string_view outer);

/// The `type` of a shape, a module or a collider, which may be null for the default.
[[nodiscard]] std::string type_of(const JsonValue* value, const FieldInfo& typed);

/// Those of a list, or the members of an object. None if the text lacks it.
[[nodiscard]] std::span<const JsonValue> elements_of(const EffectText& text, std::string_view path);

/// Whether the effect is 2D.
[[nodiscard]] bool is_flat(const EffectText& text);

/// Whether the emitter, the module or the layer at a path is switched on.
[[nodiscard]] bool is_enabled(const EffectText& text, std::string_view path);

/// Whether the entry of `emitters` at a path stands for another effect.
[[nodiscard]] bool is_nested_effect(const EffectText& text, std::string_view path);

/// Whether an empty section of this name means something else than none.
[[nodiscard]] bool is_optional_section(std::string_view name);

/// What describes the field at a path, or the value that the path leads into. Null if nothing does.
[[nodiscard]] const FieldInfo* field_at(const EffectText& text, std::string_view path);

/// The paths of all the fields of these kinds that the text gives within a path.
[[nodiscard]] std::vector<std::string> fields_of_kind(const EffectText& text,
                                                      std::initializer_list<FieldInfo::Kind> kinds,
                                                      std::string_view within = {});

} // namespace motes::editor
