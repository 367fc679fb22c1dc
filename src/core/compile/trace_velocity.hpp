#pragma once

#include "core/compile/scopes.hpp"
#include "core/modules/module.hpp"

// A particle stores only its own velocity, which forces change. The rest of its motion is computed
// where something reads it.
namespace motes::detail {

/// The parts of a particle's motion, in its emitter's space.
struct Velocities {
    Vector own{};
    Vector displaced{}; ///< By the modules that move it directly.
    Vector turning{};   ///< In local space, as the instance turns or grows.

    /// All but its own velocity and the instance's.
    [[nodiscard]] Vector drift() const { return displaced + turning; }
};

/// `time` is the instance's age.
[[nodiscard]] Velocities velocities_of(Trace& trace, const ParticleState& particle, Real time);

/// What modules add to its own velocity, before a `speed_modifier` multiplies both.
[[nodiscard]] Vector carrying_velocity(Trace& trace, const ParticleState& particle, Real time);

/// The velocity of a point of the instance as that turns or grows. Both are in its space.
[[nodiscard]] Vector turning_at(Trace& trace, const Vector& point, Level level = Level::emitter);

/// All of a particle's motion at the span's end, in world space.
struct TracedMotion {
    Vector velocity{};
    Vector heading{}; ///< The velocity, or at rest the last that it had.
    Real moving{};    ///< 0 at rest, or else 1.
};

[[nodiscard]] TracedMotion motion_of(Trace& trace, const ParticleState& particle);

/// Whether anything shows which way a particle at rest points.
[[nodiscard]] bool shows_heading(const Emitter& emitter);

/// Whether that is so, and the step's modules could stop the particle. Its forces have been summed.
[[nodiscard]] bool may_come_to_rest(const EmitterSource& source, const Step& step);

/// As a step begins, a particle that is moving remembers its velocity.
void remember_heading(Trace& trace, ParticleState& particle, Real time);

/// The particle so many steps later, if it only aged and kept its own velocity.
[[nodiscard]] ParticleState coasted(Trace& trace, ParticleState particle, Real steps);

/// For looks and rules: `velocity` and `speed` include what the modules displace.
class MotionScope final : public ParticleScope {
public:
    MotionScope(Trace& trace, const ParticleState& particle, Real time, Real dt)
        : ParticleScope(trace, particle, time, dt), particle_(particle), time_(time) {}

private:
    std::optional<Parts> particle_variable(std::string_view name) override;

    const ParticleState& particle_;
    Real time_;
    std::optional<Vector> velocity_; ///< Once it has been read.
};

} // namespace motes::detail
