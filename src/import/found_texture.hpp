#pragma once

#include "import/pixel_budget.hpp"

#include <motes/result.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace motes::detail {

struct SourceFile;

/// Adds a warning at a place that the caller knows.
using Warn = std::function<void(std::string message)>;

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

/// The image that the file names by a path or a "data:" URI. Fails if it is not found or does not
/// decode. If it is found in another place than the file's runtime would look, `warn` says where.
Result<FoundTexture> find_texture(std::string_view path, SourceFile& file, const Warn& warn);

/// An image that the caller names: "builtin:NAME", or a path from the current folder.
Result<FoundTexture> open_image(const std::string& source);

} // namespace motes::detail
