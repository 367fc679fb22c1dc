#pragma once

#include <motes/effect_fields.hpp>
#include <motes/effect_text.hpp>

#include <cstddef>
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

/// Whether `path` is `outer` or leads into it.
[[nodiscard]] bool lies_within(std::string_view path, std::string_view outer);

/// The `type` of a shape, a module or a collider, which may be null for the default.
[[nodiscard]] std::string type_of(const JsonValue* value, const FieldInfo& typed);

/// The paths of all the fields of these kinds that the text gives.
[[nodiscard]] std::vector<std::string> fields_of_kind(const EffectText& text,
                                                      std::initializer_list<FieldInfo::Kind> kinds);

} // namespace motes::editor
