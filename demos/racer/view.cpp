#include "common/hud.hpp"
#include "racer/racer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace demos::racer {
namespace {

constexpr Color racing_yellow = rgb(0xffd24a);

std::string clock_text(int steps) {
    return fmt::format("{:.2f}", in_seconds(steps));
}

} // namespace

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
