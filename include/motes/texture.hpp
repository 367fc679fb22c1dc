#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// Names an image. The core never opens it: the renderer does.
struct Texture {
    /// "builtin:NAME", a "data:" URI, or a UTF-8 path that can be opened as it stands.
    std::string source{};
    /// A hash of `source`: a key for the renderer's cache.
    std::uint64_t id = 0;
    /// Whether a renderer multiplies the image by its alpha. A material's further textures, whose
    /// channels may hold any data, stay straight, and have another `id`.
    bool premultiplied = true;
};

/// The `id` that a world gives a texture or a mesh with this source.
[[nodiscard]] std::uint64_t source_id(std::string_view source);

/// 8-bit sRGB pixels with straight alpha: red, green, blue, alpha, with the top row first.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> pixels{};

    bool operator==(const Image&) const = default;
};

/// A texture that is generated, and needs no file.
struct BuiltinTexture {
    std::string_view source{}; ///< Such as "builtin:glow".
    std::string_view help{};   ///< What the texture looks like, in one line.
    std::uint32_t cells = 1;   ///< The columns of the texture's flipbook, which has as many rows.
};

/// All the built-in textures.
[[nodiscard]] std::span<const BuiltinTexture> builtin_textures();

/// Generates a built-in texture, from a source such as "builtin:glow". Nothing if there is no such
/// texture.
[[nodiscard]] std::optional<Image> generate_texture(std::string_view source);

} // namespace motes
