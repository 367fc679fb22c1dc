#include "common/hud.hpp"
#include "swatter/swatter.hpp"

#include <fmt/format.h>

namespace demos::swatter {
namespace {

constexpr Color ice_blue = rgb(0x7cc8ff);

/// The cells of sprites.png.
enum Cell : std::uint8_t { fly_wings_out, fly_wings_in, swatter_cell, cell_count };

} // namespace

void Swatter::draw(Canvas& canvas) const {
    canvas.sprite(backdrop_, {}, {.size = view.screen, .layer = -1});
    const Cell beat = steps() / 3 % 2 == 0 ? fly_wings_out : fly_wings_in;
    for (const Fly& fly : flies_) {
        canvas.sprite(Picture::cell(sprites_, beat, cell_count), fly.position,
                      {.size = {64, 64}, .degrees = fly.heading});
    }
}

void Swatter::draw_overlay(Overlay& overlay) const {
    if (!is_over()) {
        const float raised = smoothstep(0, 0.2F, seconds() - swatted_at_);
        const float side = mix(190, 230, raised);
        overlay.sprite(Picture::cell(sprites_, swatter_cell, cell_count), pointer_,
                       {.size = {side, side}, .degrees = mix(14, 0, raised)});
    }

    const float seconds_left = in_seconds(steps_left_);
    hud::gauge(overlay, hud::top_left, "Flies", fmt::format("{}/{}", score_, goal),
               score_ >= goal ? hud::good : hud::white);
    hud::gauge(overlay, hud::top_right, "Time", fmt::format("{}", std::ceil(seconds_left)),
               seconds_left < 5 ? hud::bad : hud::white);
    hud::controls(overlay, {{"Click", "swat"}, {"R", "restart"}});
    hud::intro(overlay, seconds(), "Swatter", ice_blue,
               fmt::format("Swat {} flies in {} seconds", goal, in_seconds(round_steps)));
    if (is_over()) {
        const bool won = score_ >= goal;
        hud::card(overlay, won ? "Well swatted" : "Time is up", won ? hud::good : hud::bad,
                  fmt::format("You got {}, and needed {}", score_, goal),
                  "Click or press Enter to play again");
    }
}

} // namespace demos::swatter
