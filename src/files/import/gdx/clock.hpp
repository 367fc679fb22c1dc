#pragma once

#include "files/import/gdx/settings.hpp"

#include <cstdint>
#include <map>

// What libGDX's clock of whole milliseconds makes of an emitter at 60 frames a second.
namespace motes::detail::gdx {

inline constexpr double frame_seconds = 1 / frames_per_second;

/// The seconds for which one cycle emits.
[[nodiscard]] MinMax emitting_seconds(const Settings& settings);

/// When in a cycle of the mean duration a timeline reaches `time`.
[[nodiscard]] double seconds_at(double time, const Settings& settings);

/// The rate at which particles are really born. Its draws are those of `Scaled::track`.
[[nodiscard]] Track real_rate(const Scaled& emission);

/// How many particles are born at once, at one moment of a cycle.
struct BankedBirths {
    double in_first_cycle = 0;
    double in_later_cycles = 0;
};

/// By the frame of the cycle. Time at a rate of 0 is banked, and spent when the rate rises.
[[nodiscard]] std::map<std::uint32_t, BankedBirths> banked_births(const Settings& settings);

} // namespace motes::detail::gdx
