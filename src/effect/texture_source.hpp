#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace motes::detail {

inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view data_prefix = "data:";

/// Whether a texture is a path, rather than built in or held in a "data:" URI.
[[nodiscard]] bool is_texture_file(std::string_view texture);

/// The `Texture::source` for a `Draw::texture`: a relative path is joined to the effect's folder.
[[nodiscard]] std::string texture_source(std::string_view texture,
                                         const std::filesystem::path& folder);

} // namespace motes::detail
