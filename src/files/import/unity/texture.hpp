#pragma once

#include "files/import/unity/assets.hpp"

#include <motes/draw.hpp>

namespace motes::detail::unity {

/// What a shader makes of a texture's alpha.
enum class Alpha : std::uint8_t {
    straight,
    ignored,
    premultiplied, ///< It takes the colours as they are, and alpha only hides what is behind.
    or_brightness, ///< A texture that has none is as opaque as it is bright.
};

/// A texture, with its import settings applied.
struct Texture {
    FoundTexture image{};
    Filter filter = Filter::linear;
    Wrap wrap = Wrap::clamp;
    std::optional<Flipbook>
        slices{}; ///< Of an image that is imported as a texture array or a volume.
};

Result<Texture> load_unity_texture(Assets& assets, const Reference& texture, Alpha alpha);

/// A part of a picture.
struct Sprite {
    TextureRect rect{};
    double width = 1;  ///< In units.
    double aspect = 1; ///< Height over width.
};

/// `texture` is what `load_unity_texture` gives for the same reference.
Result<Sprite> find_sprite(Assets& assets, const Reference& sprite, const FoundTexture& texture);

/// An image of the sprite alone.
Result<FoundTexture> cut_out(Assets& assets, const Reference& reference, const TextureRect& rect);

} // namespace motes::detail::unity
