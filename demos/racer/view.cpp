#include "common/dice.hpp"
#include "common/hud.hpp"
#include "racer/racer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace demos::racer {
namespace {

constexpr Color racing_yellow = rgb(0xffd24a);

/// Paints the circuit from the ground up, under the particles.
class Circuit {
public:
    Circuit(Canvas& canvas, Assets& assets, const Track& track)
        : canvas_(canvas), assets_(assets), track_(track) {}

    void draw() const {
        for (int stripe = -6; stripe <= 6; ++stripe)
            put(Cell::square, {static_cast<float>(stripe) * 0.2F, 0}, {0.1F, 2}, rgb(0x438452), 20);
        band(Track::half_width + 0.028F, rgb(0xc9b98a));
        band(Track::half_width + 0.014F, rgb(0x1d2230));
        walls();
        band(Track::half_width, rgb(0x4a5060));
        band(Track::half_width - 0.008F, rgb(0x3a3f4e));
        markings();
        scenery();
    }

private:
    void put(Cell cell, Vec3 at, Vec2 size, Color color = {}, float angle = 0) const {
        canvas_.sprite(picture_of(assets_, cell), at,
                       {.size = size, .degrees = angle, .color = color, .layer = -1});
    }

    /// Discs along the middle line make a smooth road.
    void band(float half_width, Color color) const {
        const float side = 2 * half_width / 0.9F; // The disc fills this much of its cell.
        for (int place = 0; place < track_.length(); place += 3)
            put(Cell::disc, track_.point(place), {side, side}, color);
    }

    void walls() const {
        for (int place = 0; place < track_.length(); ++place) {
            const Vec3 along = track_.direction(place);
            const Vec3 aside = Vec3{-along.y, along.x} * (Track::half_width + 0.003F);
            const Color color = place / 7 % 2 == 0 ? rgb(0xe8483c) : rgb(0xf4f1ea);
            for (const Vec3 at : {track_.point(place) + aside, track_.point(place) - aside})
                put(Cell::square, at, {0.012F, 0.018F}, color, degrees_of(along));
        }
    }

    void markings() const {
        for (int place = 14; place + 10 < track_.length(); place += 14) {
            put(Cell::square, track_.point(place), {0.032F, 0.005F}, rgb(0xe6e9f0, 0.5F),
                degrees_of(track_.direction(place)));
        }
        constexpr float across = 2 * Track::half_width;
        put(Cell::chequers, track_.point(0), {across, across}, {}, degrees_of(track_.direction(0)));
    }

    void scenery() const {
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

    Canvas& canvas_;
    Assets& assets_;
    const Track& track_;
};

std::string clock_text(int steps) {
    return fmt::format("{:.2f}", in_seconds(steps));
}

} // namespace

void Racer::draw(Canvas& canvas) const {
    Circuit(canvas, setup().assets, track).draw();
}

void Racer::draw_overlay(Overlay& overlay) const {
    for (int lap = 0; lap < laps_to_finish; ++lap) {
        const bool is_running = lap == score();
        const std::string time = lap < score() ? clock_text(lap_steps_[lap])
                                 : is_running  ? clock_text(clock_ - lap_began_)
                                               : "-";
        hud::gauge(overlay, hud::top_left + hud::gauge_step * static_cast<float>(lap),
                   fmt::format("Lap {}", lap + 1), time, is_running ? racing_yellow : hud::white);
    }
    const int steps_left = race_steps - clock_;
    hud::gauge(overlay, hud::top_right - hud::gauge_step, "Time left", clock_text(steps_left),
               steps_left < in_steps(5) ? hud::bad : hud::white);
    hud::gauge(overlay, hud::top_right, "Draw calls", fmt::format("{}", overlay.draw_calls()));
    hud::controls(overlay, {{"↑", "go"}, {"↓", "brake"}, {"← →", "steer"}, {"R", "restart"}});

    if (!started_) {
        hud::card(overlay, "Racer", racing_yellow,
                  fmt::format("{} laps in {} seconds", laps_to_finish, in_seconds(race_steps)),
                  "Press ↑ to start");
    } else if (score() == laps_to_finish) {
        hud::card(overlay, "Finished", hud::good,
                  fmt::format("Time {}, best lap {}", clock_text(clock_),
                              clock_text(std::ranges::min(lap_steps_))),
                  "Press Enter to race again");
    } else if (is_over()) {
        hud::card(overlay, "Out of time", hud::bad,
                  fmt::format("{} of {} laps", score(), laps_to_finish),
                  "Press Enter to race again");
    }
}

} // namespace demos::racer
