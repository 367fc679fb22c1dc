#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The names by which an effect calls its textures and meshes, for tools that follow or move them.
// Names and sources are UTF-8.
namespace motes {

/// Whether a texture's or a mesh's name is a path: false for "builtin:NAME" and for a "data:" URI.
[[nodiscard]] bool is_asset_file(std::string_view name);

/// The `Texture::source` or `MeshName::source` for a name in an effect in `folder`. A backslash in
/// a path is a separator on every system.
[[nodiscard]] std::string asset_source(std::string_view name, const std::filesystem::path& folder);

/// The name by which an effect in `folder` refers to `file`. The name is relative if it can be, and
/// is right whatever symbolic links lead to either folder.
[[nodiscard]] std::string asset_name(const std::filesystem::path& file,
                                     const std::filesystem::path& folder);

} // namespace motes
