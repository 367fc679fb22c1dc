#pragma once

#include <motes/instance.hpp>
#include <motes/math.hpp>

#include <cstddef>
#include <cstdint>

namespace motes {

/// A particle's birth, hit or death, in world space. All of it is finite.
struct ParticleEvent {
    Instance instance{}; ///< The particle's instance, which may have ended since.
    std::size_t emitter = 0;
    std::uint64_t particle_id = 0;
    std::uint64_t body_id = 0;   ///< For a hit, the id of the body or the collider.
    std::uint64_t user_data = 0; ///< What the host gave the particle.
    double time = 0;             ///< The world's time in seconds: the exact moment inside the step.
    Vec3 point{};    ///< The particle's position; for a hit, a point on the body's surface.
    Vec3 normal{};   ///< For a hit, the unit vector out of the body.
    Vec3 velocity{}; ///< The particle's velocity; for a hit, before the response.
    float size = 0;  ///< The size as drawn at the event, with the instance's scale.
    Color color{};   ///< The colour as drawn at the event, with the tint and straight alpha.

    bool operator==(const ParticleEvent&) const = default;
};

/// The event of a particle's collision.
using Hit = ParticleEvent;

/// The event that an instance has ended.
struct Ended {
    Instance instance{};         ///< The instance's handle, which is now stale.
    std::uint64_t user_data = 0; ///< The instance's `PlayOptions::user_data`.
    bool killed = false;         ///< True if the instance was killed, and did not end by itself.
};

} // namespace motes
