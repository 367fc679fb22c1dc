#pragma once

#include <motes/asset.hpp>
#include <motes/effect_text.hpp>

#include <array>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The paths of an effect's file, and of the files that it names.
namespace motes::editor {

namespace fs = std::filesystem;

using Extensions = std::span<const std::string_view>;

inline constexpr auto effect_extensions = std::to_array<std::string_view>(
    {".json", ".plist", ".pex", ".p", ".party", ".pe", ".pfx", ".particle", ".xml", ".tscn",
     ".tres", ".prefab", ".unitypackage"});
inline constexpr auto mesh_extensions =
    std::to_array<std::string_view>({".obj", ".gltf", ".glb", ".fbx"});
inline constexpr auto vector_field_extensions = std::to_array<std::string_view>({".fga"});

/// In either case.
[[nodiscard]] bool has_extension(const fs::path& file, Extensions extensions);

/// Those of these kinds, by name. Hidden ones are left out.
[[nodiscard]] std::vector<fs::path> files_in(const fs::path& folder, Extensions extensions);

[[nodiscard]] std::string utf8_of(const fs::path& path);
[[nodiscard]] fs::path path_of(std::string_view utf8);

/// The absolute folder of a file, as the system finds it.
[[nodiscard]] fs::path folder_of(const fs::path& file);

/// The textures and meshes of an effect in `folder` that are files.
[[nodiscard]] std::vector<fs::path> asset_files(const EffectText& text, const fs::path& folder);

/// Changes the name of each file within a path.
Status rename_assets(EffectText& text, std::string_view within,
                     const std::function<std::string(const std::string&)>& rename);

/// Makes the relative paths of an effect in `from` lead to the same files from `to`.
Status move_assets(EffectText& text, const fs::path& from, const fs::path& to);

} // namespace motes::editor
