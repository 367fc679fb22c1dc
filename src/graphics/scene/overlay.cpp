#include "graphics/scene/font.hpp"
#include "graphics/scene/quad.hpp"

#include <motes/scene/overlay.hpp>

#include <algorithm>
#include <array>

namespace motes::scene {
namespace {

/// A third of a panel, along one axis: a corner, or the stretch between the two.
struct Slice {
    float middle;
    float length;
    float disc_from; ///< The part of the disc that it shows, in shares of that.
    float disc_length;
};

std::array<Slice, 3> slices_of(float length, float radius) {
    const float corner = (length - radius) / 2;
    return {{{-corner, radius, 0, 0.5F},
             {0, length - 2 * radius, 0.5F, 0},
             {corner, radius, 0.5F, 0.5F}}};
}

} // namespace

float text_width(std::string_view text, const TextStyle& style) {
    float width = text.empty() ? 0 : -style.spacing;
    while (!text.empty()) width += detail::take_glyph(text).width + style.spacing;
    return width * style.size;
}

Overlay::Overlay(Assets& assets) : font_(&assets.texture("builtin:font", detail::paint_font)) {}

void Overlay::start(Vec2 screen, std::size_t earlier_calls) {
    screen_ = screen;
    earlier_calls_ = earlier_calls;
    batcher_.start({});
}

void Overlay::text(std::string_view line, Vec2 at, const TextStyle& style) {
    if (style.align != Align::left)
        at.x -= text_width(line, style) * (style.align == Align::center ? 0.5F : 1);
    const float side = detail::glyph_cell * style.size;
    while (!line.empty()) {
        const detail::Glyph glyph = detail::take_glyph(line);
        sprite({*font_, glyph.frame}, {at.x + glyph.width * style.size / 2, at.y},
               {.size = {side, side}, .color = style.color});
        at.x += (glyph.width + style.spacing) * style.size;
    }
}

void Overlay::panel(Vec2 middle, Vec2 size, Color color, float corner_radius) {
    const float radius = std::max(std::min({corner_radius, size.x / 2, size.y / 2}), 0.0F);
    const TextureRect disc = detail::font_disc();
    for (const Slice& row : slices_of(size.y, radius)) {
        for (const Slice& column : slices_of(size.x, radius)) {
            if (row.length <= 0 || column.length <= 0) continue;
            const TextureRect frame{disc.x + disc.width * column.disc_from,
                                    disc.y + disc.height * row.disc_from,
                                    disc.width * column.disc_length, disc.height * row.disc_length};
            sprite({*font_, frame}, middle + Vec2{column.middle, -row.middle},
                   {.size = {column.length, row.length}, .color = color});
        }
    }
}

void Overlay::sprite(const Picture& picture, Vec2 at, const SpriteStyle& style) {
    Sprite record = detail::quad_facing({}, {at.x, at.y}, style.size, radians(style.degrees));
    record.color = pack_color(style.color);
    record.frame = picture.frame;
    batcher_.add({.texture = picture.texture, .blend = style.blend, .layout = Layout::sprite},
                 record);
}

} // namespace motes::scene
