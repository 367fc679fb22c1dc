#pragma once

#include <motes/asset.hpp>

#include <filesystem>
#include <string_view>

namespace motes::detail {

inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view data_prefix = "data:";

/// The folder as the system finds it. A ".." in a path leads on from there, whatever links led to
/// the folder.
[[nodiscard]] std::filesystem::path resolved_folder(const std::filesystem::path& folder);

} // namespace motes::detail
