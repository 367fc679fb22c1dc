#pragma once

#include "files/import/godot/system.hpp"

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

/// How a material shows a particle's colour.
struct Shading {
    Color tint{};
    bool uses_particle_color = true;
    bool is_linear = false; ///< The particle's colour is taken as linear, and so looks brighter.
    bool is_opaque = false;
};

/// For `convert_looks`.
void convert_color(System& system, const Shading& shading);

} // namespace motes::detail::godot
