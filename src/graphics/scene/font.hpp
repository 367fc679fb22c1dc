#pragma once

#include <motes/draw.hpp>
#include <motes/texture.hpp>

#include <string_view>

// The built-in font. Lengths are in heights of a letter.
namespace motes::scene::detail {

/// The side of the square that holds a glyph, which is in its middle.
inline constexpr float glyph_cell = 1.75F;

struct Glyph {
    TextureRect frame{};
    float width = 0; ///< With the gap to the next.
};

/// Takes the first character from UTF-8 text that is not empty.
[[nodiscard]] Glyph take_glyph(std::string_view& text);

/// The square round a filled circle.
[[nodiscard]] TextureRect font_disc();

/// The texture of all of those.
[[nodiscard]] Image paint_font();

} // namespace motes::scene::detail
