#pragma once

#include "import/pixel_budget.hpp"

#include <motes/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace motes::detail {

/// An image that decodes, and how an effect names it. By default, the default texture.
struct FoundTexture {
    std::string texture = "builtin:soft"; ///< For `Draw::texture`.
    bool opaque = false;                  ///< Every pixel has full alpha.
    std::uint32_t width = 64;             ///< In pixels. A built-in texture counts as 64 by 64.
    std::uint32_t height = 64;

    [[nodiscard]] double aspect() const { return static_cast<double>(height) / width; }
};

/// Makes a "data:" URI of an image file's bytes, which may be compressed with gzip or zlib.
Result<FoundTexture> embed_image(std::string_view bytes, PixelBudget& budget);

/// Looks in `folder` for the last part of `path`, which may be from any computer. Fails if the
/// file is not there or does not decode.
Result<FoundTexture> find_image(std::string_view path, const std::filesystem::path& folder,
                                PixelBudget& budget);

/// Likewise, but first tries the whole path if it stays inside `folder`, and adds ".png" to a name
/// with no extension, as a frame of a sprite sheet has. Also takes a "data:" URI.
Result<FoundTexture> search_for_image(std::string_view path, const std::filesystem::path& folder,
                                      PixelBudget& budget);

/// An image that the caller names: "builtin:NAME", or a path from the current folder.
Result<FoundTexture> open_image(const std::string& source);

} // namespace motes::detail
