#pragma once

#include <motes/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace motes::detail {

/// An image that decodes, and how an effect names it.
struct FoundTexture {
    std::string texture{}; ///< For `Draw::texture`.
    bool opaque = false;   ///< Every pixel has full alpha.
};

/// Makes a "data:" URI of an image file's bytes, which may be compressed with gzip or zlib.
Result<FoundTexture> embed_image(std::string_view bytes);

/// Looks in `folder` for the last part of `path`, which may be from any computer. Fails if the
/// file is not there or does not decode.
Result<FoundTexture> find_image(std::string_view path, const std::filesystem::path& folder);

} // namespace motes::detail
