#pragma once

#include "core/effect/conditions.hpp"
#include "core/effect/field.hpp"

/// The fields of `MeshShape`, in the manner of fields.hpp.
namespace motes::detail::fields {

inline constexpr Field draw_mesh_shape{
    .name = "mesh_shape",
    .help = "The radii, arc and edge fade of `builtin:ring`, `builtin:cylinder` or `builtin:dome`.",
    .when = &when::round_mesh};

inline constexpr Field mesh_arc{.name = "arc",
                                .min = 1,
                                .max = 360,
                                .unit = "degrees",
                                .help =
                                    "How far round it goes, with its middle toward +z. The "
                                    "texture runs once from its start, at the left, to its end."};
inline constexpr Field mesh_segments{
    .name = "segments",
    .min = 3,
    .max = 256,
    .help = "The flat pieces along the arc: 6 makes a hexagon. By default, 64 to a whole circle."};
inline constexpr Field mesh_inner_radius{
    .name = "inner_radius",
    .min = 0,
    .max = 0.999F,
    .help = "The radius of a ring's hole, as a fraction of its outer radius.",
    .when = &when::ring_mesh};
inline constexpr Field mesh_top_radius{
    .name = "top_radius",
    .min = 0,
    .max = 1,
    .help = "As a share of half the size. By default 1 for a cylinder, and 0 for a dome, whose top "
            "it opens.",
    .when = &when::tall_mesh};
inline constexpr Field mesh_bottom_radius{
    .name = "bottom_radius",
    .min = 0,
    .max = 1,
    .help = "As a share of half the size. Below 1, it leaves only the cap of a dome.",
    .when = &when::tall_mesh};
inline constexpr Field mesh_edge_fade{
    .name = "edge_fade",
    .min = 0,
    .max = 1,
    .help = "The share of the way across, or along the arc, over which alpha falls to 0 at each "
            "open edge. Each of the next fields replaces it for one edge."};
inline constexpr Field mesh_inner_fade{.name = "inner_fade",
                                       .min = 0,
                                       .max = 1,
                                       .help = "At a ring's inner edge.",
                                       .group = "Fade of each edge",
                                       .when = &when::ring_mesh};
inline constexpr Field mesh_outer_fade{.name = "outer_fade",
                                       .min = 0,
                                       .max = 1,
                                       .help = "At a ring's outer edge.",
                                       .group = "Fade of each edge",
                                       .when = &when::ring_mesh};
inline constexpr Field mesh_top_fade{.name = "top_fade",
                                     .min = 0,
                                     .max = 1,
                                     .help = "At the top of a cylinder or a dome.",
                                     .group = "Fade of each edge",
                                     .when = &when::tall_mesh};
inline constexpr Field mesh_bottom_fade{.name = "bottom_fade",
                                        .min = 0,
                                        .max = 1,
                                        .help = "At the bottom of a cylinder or a dome.",
                                        .group = "Fade of each edge",
                                        .when = &when::tall_mesh};
inline constexpr Field mesh_start_fade{.name = "start_fade",
                                       .min = 0,
                                       .max = 1,
                                       .help = "At the start of the arc.",
                                       .group = "Fade of each edge",
                                       .when = &when::open_arc};
inline constexpr Field mesh_end_fade{.name = "end_fade",
                                     .min = 0,
                                     .max = 1,
                                     .help = "At the end of the arc.",
                                     .group = "Fade of each edge",
                                     .when = &when::open_arc};

} // namespace motes::detail::fields
