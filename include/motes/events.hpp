#pragma once

#include <motes/instance.hpp>
#include <motes/math.hpp>

#include <cstddef>
#include <cstdint>

namespace motes {

/// A particle's birth, hit or death, in world space. All of it is finite.
struct ParticleEvent {
    Instance instance{}; ///< It may have ended since.
    std::size_t emitter = 0;
    std::uint64_t particle_id = 0;
    std::uint64_t body_id = 0;   ///< Of a hit: the id of the body or the collider.
    std::uint64_t user_data = 0; ///< What the host gave the particle.
    double time = 0;             ///< The world's, in seconds. It is exact, inside its step.
    Vec3 point{};                ///< For a hit, on the body's surface.
    Vec3 normal{};               ///< Of a hit: out of the body, and of length 1.
    Vec3 velocity{};             ///< The particle's; for a hit, as it arrives.
    float size = 0;              ///< As it is drawn at that moment, with its instance's scale.
    Color color{};               ///< As it is drawn then, with its tint and with straight alpha.

    bool operator==(const ParticleEvent&) const = default;
};

using Hit = ParticleEvent;

/// The event that an instance has ended.
struct Ended {
    Instance instance{}; ///< Stale by now.
    std::uint64_t user_data = 0;
    bool killed = false; ///< By `World::kill`.
};

} // namespace motes
