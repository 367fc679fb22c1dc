#pragma once

#include <motes/effect_fields.hpp>
#include <motes/effect_text.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Paths of two kinds: to the fields of an effect, and to the files that it names.
namespace motes::editor {

namespace fs = std::filesystem;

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

/// Those of the textures and meshes that are files.
[[nodiscard]] std::vector<std::string> asset_fields(const EffectText& text);

[[nodiscard]] std::string utf8_of(const fs::path& path);
[[nodiscard]] fs::path path_of(std::string_view utf8);

/// The absolute folder of a file, as the system finds it.
[[nodiscard]] fs::path folder_of(const fs::path& file);

/// What an effect in `folder` calls the file.
[[nodiscard]] std::string asset_name(const fs::path& file, const fs::path& folder);

/// What `load_texture` and `load_mesh` take for a name in an effect in `folder`.
[[nodiscard]] std::string asset_source(const std::string& name, const fs::path& folder);

/// Makes the relative paths of an effect in `from` lead to the same files from `to`.
Status move_assets(EffectText& text, const fs::path& from, const fs::path& to);

} // namespace motes::editor
