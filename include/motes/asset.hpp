#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The names by which an effect calls its textures and meshes, for tools that follow or move them.
// Names and sources are UTF-8.
namespace motes {

/// False for "builtin:NAME" and for a "data:" URI. Any other name or source is a path.
[[nodiscard]] bool is_asset_file(std::string_view name);

/// The `Texture::source` or `MeshName::source` for a name in an effect in `folder`. A backslash in
/// a path is a separator on every system.
[[nodiscard]] std::string asset_source(std::string_view name, const std::filesystem::path& folder);

/// The opposite: the name for a file in an effect in `folder`. It is relative if it can be, and
/// leads to the file whatever links lead to either folder.
[[nodiscard]] std::string asset_name(const std::filesystem::path& file,
                                     const std::filesystem::path& folder);

} // namespace motes
