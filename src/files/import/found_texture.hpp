#pragma once

#include "files/import/pixel_budget.hpp"

#include <motes/result.hpp>
#include <motes/texture.hpp>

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

/// Likewise, of pixels. A file that is written for it takes the name.
Result<FoundTexture> embed_image(const Image& image, std::string_view name, PixelBudget& budget);

/// An image file of the project: by its path, or if that is in an archive as a "data:" URI. A
/// project decodes each once.
Result<FoundTexture> project_texture(std::string_view path, SourceFile& file);

/// Its pixels, to be changed.
Result<Image> project_image(std::string_view path, SourceFile& file);

/// An image that the project lacks, from the folders that the caller has given.
Result<FoundTexture> given_texture(std::string_view path, SourceFile& file);

/// The image that the file names by a path or a "data:" URI. Fails if it is not found or does not
/// decode. If it is found in another place than the file's runtime would look, `warn` says where.
Result<FoundTexture> find_texture(std::string_view path, SourceFile& file, const Warn& warn);

/// An image that the caller names: "builtin:NAME", or a path from the current folder.
Result<FoundTexture> open_image(const std::string& source, const SourceFile& file);

} // namespace motes::detail
