#pragma once

#include "files/import/assets/pixel_budget.hpp"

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

/// The "data:" URI of a PNG file. A file that is written for it takes the name, if there is one.
[[nodiscard]] std::string png_uri(std::string_view png, std::string_view name = {});

/// Makes a "data:" URI of an image file's bytes, which may be compressed with gzip or zlib.
Result<FoundTexture> embed_image(std::string_view bytes, PixelBudget& budget);

/// Makes a `png_uri` of pixels.
Result<FoundTexture> embed_image(const Image& image, std::string_view name, PixelBudget& budget);

/// An image file of the project: by its path, or if that is in an archive as a "data:" URI. A
/// project decodes each once.
Result<FoundTexture> project_texture(std::string_view path, SourceFile& file);

/// What `make` gives for an image file of the project. It is called once for all the project's
/// effects that ask for this variant of the image.
Result<FoundTexture> cached_texture(std::string_view path, std::string_view variant,
                                    SourceFile& file,
                                    const std::function<Result<FoundTexture>()>& make);
/// The pixels of an image file of the project, to be changed.
Result<Image> project_image(std::string_view path, SourceFile& file);

/// An image that the project lacks, from the folders that the caller has given.
Result<FoundTexture> given_texture(std::string_view path, SourceFile& file);

/// The image that the file names by a path or a "data:" URI. Fails if it is not found or does not
/// decode. If it is found in another place than the file's runtime would look, `warn` says where.
Result<FoundTexture> find_texture(std::string_view path, SourceFile& file, const Warn& warn);

/// An image that the caller names: "builtin:NAME", or a path from the current folder.
Result<FoundTexture> open_image(const std::string& source, const SourceFile& file);

} // namespace motes::detail
