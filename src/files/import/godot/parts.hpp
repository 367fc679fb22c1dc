#pragma once

#include "files/import/godot/system.hpp"

#include <array>
#include <deque>

// Each fills its part of a system's emitter. They are called in this order.
namespace motes::detail::godot {

void convert_emission(System& system);
void convert_shape(System& system);
void convert_launch(System& system);
void convert_forces(System& system);

/// The attractors of the scene that reach it, and its `collide` module.
void convert_interaction(System& system, std::span<Node* const> attractors);

void convert_looks(System& system);

/// Godot 3, and CPU nodes, at once replace a particle that dies early, until its slot is due again.
[[nodiscard]] std::optional<Emitter> replacements_of(const System& system);

[[nodiscard]] std::vector<Collider> colliders_of(const Scene& scene, bool is_2d, Reader& reader);

using Systems = std::deque<System>;

/// Null if it has none.
[[nodiscard]] System* sub_emitter_of(System& parent, Systems& systems);
/// Gives the parent the rule that emits the child.
void link_sub_emitter(System& parent, System& child);

/// Warns of the properties and the tracks that no part has read.
void report_unsupported(const System& system);
/// One warning for the nodes that show or do something that an effect cannot.
void report_other_nodes(const Scene& scene, Reader& reader);

/// How a material shows a particle's colour.
struct Shading {
    Color tint{};
    bool uses_particle_color = true;
    bool is_linear = false; ///< The particle's colour is taken as linear, and so looks brighter.
    bool is_opaque = false;
};

/// How a `Draw` shows the particle's scale and angle.
struct Appearance {
    Shading shading{};
    double size = 1;                          ///< At a scale of 1.
    Double3 proportions{1, 1, 1};             ///< Along the draw's own axes.
    std::array<std::size_t, 3> axes{0, 1, 2}; ///< Which of the particle's those are.
    bool keeps_scale = true;
    double angle_sign = 0; ///< 0 if the angle does not show.
};

// For `convert_looks`.
void convert_color(System& system, const Shading& shading);
void set_size(System& system, Appearance shown);
void set_proportions(const Appearance& shown, Draw& draw);

} // namespace motes::detail::godot
