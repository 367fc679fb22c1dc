#include "racer/circuit.hpp"

#include "common/dice.hpp"

#include <algorithm>

namespace demos::racer {
namespace {

constexpr float share_of_cell = 0.9F; // That the disc and the square fill.

} // namespace

Circuit::Circuit(Scene& scene, Assets& assets, const Track& track)
    : Actor(scene), atlas_(assets.texture(atlas_file)), track_(track) {
    scene.background = rgb(0x3d7a4a);
    for (int stripe = -6; stripe <= 6; ++stripe)
        put(Cell::square, {static_cast<float>(stripe) * 0.2F, 0}, {0.1F, 2}, rgb(0x438452), 20);
    road();
    edges(0.008F, 0.028F, rgb(0xc9b98a), rgb(0xc9b98a));
    edges(0, 0.014F, rgb(0x1d2230), rgb(0x1d2230));
    edges(-0.005F, 0.011F, rgb(0xe8483c), rgb(0xf4f1ea));
    edges(-0.008F, 0, rgb(0x4a5060), rgb(0x4a5060));
    markings();
    scenery();
}

void Circuit::draw(Canvas& canvas) const {
    for (const Piece& piece : pieces_)
        canvas.sprite(picture_of(atlas_, piece.cell), piece.at, piece.style);
}

void Circuit::put(Cell cell, Vec3 at, Vec2 size, Color color, float angle) {
    pieces_.push_back({cell, at, {.size = size, .degrees = angle, .color = color, .layer = -1}});
}

/// Discs along the middle line. The edges hide the notches between them.
void Circuit::road() {
    const float side = 2 * Track::half_width / share_of_cell;
    for (int place = 0; place < track_.length(); place += 8)
        put(Cell::disc, track_.point(place), {side, side}, rgb(0x3a3f4e));
}

/// A stripe on each side, between two distances beyond the road's edge, in two colours by turns.
void Circuit::edges(float from, float to, Color first, Color second) {
    const float out = Track::half_width + (from + to) / 2;
    for (int place = 0; place < track_.length(); ++place) {
        const Vec3 along = track_.direction(place);
        const Vec3 aside = Vec3{-along.y, along.x} * out;
        for (const Vec3 at : {track_.point(place) + aside, track_.point(place) - aside}) {
            put(Cell::square, at, {0.014F, (to - from) / share_of_cell},
                place / 7 % 2 == 0 ? first : second, degrees_of(along));
        }
    }
}

void Circuit::markings() {
    for (int place = 14; place + 10 < track_.length(); place += 14) {
        put(Cell::square, track_.point(place), {0.032F, 0.005F}, rgb(0xe6e9f0, 0.5F),
            degrees_of(track_.direction(place)));
    }
    constexpr float across = 2 * Track::half_width;
    put(Cell::chequers, track_.point(0), {across, across}, {}, degrees_of(track_.direction(0)));
}

void Circuit::scenery() {
    for (const float x : {-0.47F, -0.29F}) put(Cell::stand, {x, -0.175F}, {0.19F, 0.19F});
    for (const Vec3 at : {Vec3{0.62F, -0.17F}, Vec3{-0.64F, 0.13F}, Vec3{0.17F, 0.1F}})
        put(Cell::tyres, at, {0.09F, 0.09F});
    Dice dice(4);
    for (int i = 0; i < 260; ++i) {
        const Vec3 at{dice.within(1.02F), dice.within(0.58F)};
        const float size = dice.between(0.07F, 0.12F);
        const float shade = dice.between(0.8F, 1.05F);
        const auto is_near = [&](Vec3 road) { return distance(road, at) < 0.125F + size / 2; };
        const bool by_stands = std::abs(at.x + 0.38F) < 0.24F && std::abs(at.y + 0.16F) < 0.11F;
        if (!by_stands && std::ranges::none_of(track_.points(), is_near))
            put(Cell::tree, at, {size, size}, {shade, shade, shade});
    }
}

} // namespace demos::racer
