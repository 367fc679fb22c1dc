#pragma once

#include <motes/math.hpp>

#include <cstdint>
#include <optional>

namespace motes {

/// A particle that the host adds. What is left out comes from the emitter's shape and `start`.
struct NewParticle {
    std::optional<Vec3> position{}; ///< In the emitter's `space`: the world's or the instance's.
    std::optional<Vec3> velocity{}; ///< In the emitter's `space`: the world's or the instance's.
    std::optional<float> size{};
    std::optional<Color> color{};
    std::optional<float> life{};
    /// Comes back in the particle's events; by default 0.
    std::optional<std::uint64_t> user_data{};
};

/// New values for a live particle. A value that is left out is not changed.
struct ParticleChange {
    std::uint64_t id = 0;
    NewParticle to{};
};

/// A live particle at the last whole step, in world space, with size and colour as drawn.
struct Particle {
    /// Numbers the emitter's births in this instance from 0, dropped ones included.
    std::uint64_t id = 0;
    float age = 0;
    float life = 0;
    Vec3 position{};
    Vec3 velocity{}; ///< The whole velocity, with what modules and a moving instance add.
    float size = 0;
    float rotation = 0; ///< Degrees.
    Color color{};      ///< With straight alpha.
    std::uint64_t user_data = 0;

    bool operator==(const Particle&) const = default;
};

/// How many particles there are, and have been.
struct Counts {
    std::uint64_t live = 0;
    std::uint64_t spawned = 0;    ///< Born so far: live + died.
    std::uint64_t died = 0;       ///< Ended by age, a module or the host, or by not being finite.
    std::uint64_t dropped = 0;    ///< Never born, because a limit left no room.
    std::uint64_t non_finite = 0; ///< The dead particles whose state stopped being finite.

    bool operator==(const Counts&) const = default;
};

} // namespace motes
