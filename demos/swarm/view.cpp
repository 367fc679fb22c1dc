#include "common/hud.hpp"
#include "swarm/swarm.hpp"

#include <fmt/format.h>

namespace demos::swarm {

// The discs are the world's particles, which the scene draws by itself.
void Swarm::draw_overlay(Overlay& overlay) const {
    constexpr Color pink = rgb(0xff8ad8);
    if (!is_over()) {
        const float side = 2 * ring_radius / 0.9F; // The ring fills this much of its texture.
        overlay.sprite(ring_texture_, ring_,
                       {.size = {side, side},
                        .degrees = seconds() * 20,
                        .color = mix(hud::white, hud::good, ring_fill_)});
    }

    const float seconds_left = in_seconds(round_steps - clock_);
    hud::gauge(overlay, hud::top_left, "Rings", fmt::format("{}/{}", rings_, rings_to_win));
    hud::gauge(overlay, hud::top_right - hud::gauge_step, "Discs", fmt::format("{}", count));
    hud::gauge(overlay, hud::top_right, "Time", fmt::format("{}", std::ceil(seconds_left)),
               seconds_left < 5 ? hud::bad : hud::white);
    hud::controls(overlay, {{"Hold", "gather"}, {"Release", "scatter"}, {"R", "restart"}});
    hud::intro(overlay, seconds(), "Swarm", pink, "Hold to herd the discs into the ring");
    if (rings_ == rings_to_win) {
        hud::card(overlay, "Herded", hud::good,
                  fmt::format("{} rings in {:.1f} seconds", rings_, in_seconds(clock_)),
                  "Click or press Enter to play again");
    } else if (is_over()) {
        hud::card(overlay, "Time is up", hud::bad,
                  fmt::format("{} of {} rings", rings_, rings_to_win),
                  "Click or press Enter to play again");
    }
}

} // namespace demos::swarm
