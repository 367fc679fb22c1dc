#pragma once

#include "files/import/designer/settings.hpp"

#include <motes/effect.hpp>

#include <string>

// The parts of an emitter that the runtimes agree on.
namespace motes::detail::designer {

/// Where particles are born, how they move and how they turn.
void set_motion(const Settings& settings, Emitter& emitter);

/// What never changes goes in `start`. What does goes whole into `over_life`, where its two ends
/// can be drawn apart, and `start` keeps its neutral default.
void set_ends(const Value& first, const Value& last, Value& start, Value& over_life);

/// A colour that runs between its two ends, each first brought within 0 and 1.
void set_clamped_colors(const Settings& settings, Emitter& emitter);

/// A colour whose channels are drawn apart, and brought within `min` and `max`.
[[nodiscard]] Value to_color(const std::array<Varied, 4>& color, double min, double max);

/// The expression for the share of its life that a particle has lived.
[[nodiscard]] std::string life_share(const Settings& settings);

/// The whole frames that it takes to use up a duration.
[[nodiscard]] double emitting_frames(double duration);

} // namespace motes::detail::designer
