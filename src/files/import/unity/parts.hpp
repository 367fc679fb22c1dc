#pragma once

#include "files/import/unity/material.hpp"
#include "files/import/unity/system.hpp"

// The parts of a system's conversion, in the order in which they run. Each has a file.
namespace motes::detail::unity {

/// Its space, its transform and its `Axes`.
void set_placement(System& system);

/// Its clock, its births and their lives.
void set_emission(System& system);

/// Where particles are born, and how they set off.
void set_shape(System& system);

/// All that `draw` and `head` show. It runs the four below.
void set_drawing(System& system);

/// Its forces, velocities, limits and noise.
void set_motion(System& system);

void set_collision(System& system);

/// The rules by which it emits others of `all`, once they have all been placed.
void set_sub_emitters(System& system, std::span<const System> all);

/// `own_units` multiplies the size that is drawn.
void set_size(System& system, Draw& draw, double own_units);
void set_rotation(System& system, Draw& draw);
void set_flipbook(System& system, Draw& draw, const Surface& surface);
/// Makes the `draw` its trails or its ribbons.
[[nodiscard]] Surface set_trail(System& system, Draw& draw);

/// The factor that cancels the size, for a width that does not depend on it.
[[nodiscard]] Value without_size(System& system);

/// A burst of the emission module.
struct BurstEntry {
    double time = 0;
    CurveRange count{};
    std::int64_t cycles = 1; ///< 0 for no end.
    double interval = 0;
    double probability = 1;
};

struct Emission {
    CurveRange rate{};
    CurveRange per_distance{};
    std::vector<BurstEntry> bursts{};

    [[nodiscard]] bool is_none() const {
        return rate.most() <= 0 && per_distance.most() <= 0 && bursts.empty();
    }
};

[[nodiscard]] Emission read_emission(const System& system);

/// An entry of the sub-emitters module.
struct SubEmitter {
    enum class Event : std::uint8_t { birth, collision, death, other };
    enum Inherits : std::uint8_t { color = 1, size = 2, rotation = 4, lifetime = 8, duration = 16 };

    Node place{};
    std::int64_t child = 0;
    Event event = Event::birth;
    std::uint64_t inherits = 0;
    double probability = 1;
};

[[nodiscard]] std::vector<SubEmitter> read_sub_emitters(const System& system);

/// Unity's numbers for the renderer's modes and alignments.
enum class RenderMode : std::uint8_t { billboard, stretched, horizontal, vertical, mesh, none };
enum class Alignment : std::uint8_t { view, world, local, facing, velocity };

[[nodiscard]] RenderMode render_mode_of(const System& system);
[[nodiscard]] Alignment alignment_of(const System& system);

/// And for shapes.
enum class ShapeKind : std::uint8_t {
    sphere,
    sphere_shell,
    hemisphere,
    hemisphere_shell,
    cone,
    box,
    mesh,
    cone_shell,
    cone_volume,
    cone_volume_shell,
    circle,
    circle_edge,
    edge,
    mesh_renderer,
    skinned_mesh_renderer,
    box_shell,
    box_edges,
    donut,
    rectangle,
    sprite,
    sprite_renderer,
    none
};

[[nodiscard]] ShapeKind shape_kind_of(const System& system);

/// A shape's `radius` or `arc`, which is a plain number in old files.
[[nodiscard]] inline double shape_number(const Node& node, double fallback) {
    return node["value"].number(node.number(fallback));
}

} // namespace motes::detail::unity
