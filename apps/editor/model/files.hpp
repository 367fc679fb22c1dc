#pragma once

#include <motes/asset.hpp>
#include <motes/effect_text.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The paths of an effect's file, and of the files that it names.
namespace motes::editor {

namespace fs = std::filesystem;

[[nodiscard]] std::string utf8_of(const fs::path& path);
[[nodiscard]] fs::path path_of(std::string_view utf8);

/// The absolute folder of a file, as the system finds it.
[[nodiscard]] fs::path folder_of(const fs::path& file);

/// The textures and meshes of an effect in `folder` that are files.
[[nodiscard]] std::vector<fs::path> asset_files(const EffectText& text, const fs::path& folder);

/// Makes the relative paths of an effect in `from` lead to the same files from `to`.
Status move_assets(EffectText& text, const fs::path& from, const fs::path& to);

} // namespace motes::editor
