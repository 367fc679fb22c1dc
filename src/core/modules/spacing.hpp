#pragma once

#include "core/effect/condition.hpp"
#include "core/modules/shape.hpp"

#include <array>
#include <string_view>

// What the shapes share that have an arc or a line to space births along, or a shell to fill.
namespace motes::detail::spacing {

inline constexpr Condition sweeping{
    [](const Surroundings& at) { return at.has("order", "loop") || at.has("order", "ping_pong"); },
    "the 'order' 'loop' or 'ping_pong'"};
inline constexpr Condition has_inside{
    [](const Surroundings& at) { return !at.has("surface", true); },
    "a shape that is not only its 'surface'"};

inline constexpr Field arc{.name = "arc",
                           .initial = {360},
                           .min = 0,
                           .max = 360,
                           .unit = "degrees",
                           .help = "How far round it goes.",
                           .group = "Arc and order"};
inline constexpr Field arc_start{.name = "arc_start",
                                 .unit = "degrees",
                                 .help = "From +x toward +z; in 2D, toward +y.",
                                 .group = "Arc and order"};

inline constexpr std::array<std::string_view, 4> orders{"random", "loop", "ping_pong", "burst"};
inline constexpr Field order{.name = "order",
                             .type = FieldType::word,
                             .words = orders,
                             .help = "Spaces births evenly: by a `loop` or a `ping_pong` from "
                                     "start to end, or over each `burst`.",
                             .group = "Arc and order"};
inline constexpr Field places{
    .name = "places",
    .min = 0,
    .max = 1 << 20,
    .help = "Limits spawning to this many evenly spaced points. 0 sets no limit.",
    .group = "Arc and order"};
inline constexpr Field speed{.name = "speed",
                             .initial = {1},
                             .unit = "passes a second",
                             .help = "How fast a `loop` or a `ping_pong` sweeps.",
                             .group = "Arc and order",
                             .when = &sweeping};

inline constexpr Field thickness{
    .name = "thickness",
    .initial = {1},
    .min = 0,
    .max = 1,
    .help = "The depth of the shell that is filled: 0 is only the surface, and 1 the whole shape.",
    .when = &has_inside};

/// A birth's share of the way along the shape, from 0 to 1. `is_closed` is 1 if the way ends where
/// it starts, and otherwise 0. Takes draw 0.
[[nodiscard]] Real along(const Settings& settings, Real is_closed);

/// The unit vector to a birth's place on the arc, in x–z; in 2D, in x–y. All angles are multiplied
/// by `squeeze`. Takes draw 0.
[[nodiscard]] Vector bearing(const Settings& settings, float squeeze = 1);

/// Whether any setting makes `bearing` other than an even choice from the whole circle.
[[nodiscard]] bool is_arranged(const Settings& settings);

/// The `thickness`, or 0 where the flag `surface` is set.
[[nodiscard]] Real shell(const Settings& settings, const Field& surface);

/// The share of the radius at which a point lies that is chosen evenly from a shell of a line, a
/// disc or a ball, which have 1, 2 or 3 dimensions.
[[nodiscard]] Real radius_in(Real shell, int dimensions, Real draw);

} // namespace motes::detail::spacing
