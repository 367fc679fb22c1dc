#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace motes::detail {

/// The `Texture::source` for a `Draw::texture`: a relative path is joined to the effect's folder.
[[nodiscard]] std::string texture_source(std::string_view texture,
                                         const std::filesystem::path& folder);

} // namespace motes::detail
