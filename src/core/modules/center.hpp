#pragma once

#include "core/effect/condition.hpp"
#include "core/effect/conditions.hpp"
#include "core/modules/module.hpp"

#include <array>
#include <string_view>

// What the modules that act about a point or an axis share.
namespace motes::detail::center {

inline constexpr std::array<std::string_view, 3> anchors{"instance", "birth", "world"};

inline constexpr Condition falling_off{
    [](const Surroundings& at) { return at.gives("falloff") && !at.has("falloff", 0); },
    "a 'falloff'"};

inline constexpr Field position{.name = "position",
                                .type = FieldType::vector,
                                .unit = "units",
                                .help = "The centre, from the `anchor`."};
inline constexpr Field axis{.name = "axis",
                            .type = FieldType::vector,
                            .initial = {0, 1, 0},
                            .help = "Through the centre. In 2D it is always +z.",
                            .when = &when::in_3d};
inline constexpr Field anchor{.name = "anchor",
                              .type = FieldType::word,
                              .words = anchors,
                              .help =
                                  "The space that the module is in: the instance's, the instance's "
                                  "as it was at the particle's birth, or the world's."};
inline constexpr Field falloff{.name = "falloff",
                               .min = -2,
                               .max = 4,
                               .help = "`strength` is divided by the distance to this power: 2 is "
                                       "a planet's pull, and -1 a spring's."};
inline constexpr Field radius{.name = "radius",
                              .initial = {0.1F},
                              .min = 0,
                              .unit = "units",
                              .help = "Within it, `falloff` has no more effect.",
                              .when = &falling_off};

/// A particle's place about a centre.
struct Bearing {
    Polar away;         ///< From the centre, or from the nearest point of the axis.
    Vector axis;        ///< Of length 1, or zero.
    const Frame& frame; ///< The anchor's. The other two are without its stretches.
};

/// Maps from the space that `anchor` names.
[[nodiscard]] const Frame& anchor_frame(const Step& step, const Settings& settings);

/// Maps a force or a velocity from it. The world's are the axes of `gravity`.
[[nodiscard]] const Frame& anchor_axes(const Step& step, const Settings& settings);

[[nodiscard]] Bearing from_point(const Step& step, const Settings& settings);
[[nodiscard]] Bearing from_axis(const Step& step, const Settings& settings);

/// What is left of `strength` at the particle, by `falloff` and `radius`.
[[nodiscard]] Real weaken(Real strength, const Bearing& bearing, const Settings& settings);

} // namespace motes::detail::center
