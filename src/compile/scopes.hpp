#pragma once

#include "compile/effect_program.hpp"
#include "modules/attributes.hpp"
#include "program/scope.hpp"
#include "program/table.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace motes::detail {

/// The emitter that is being compiled.
struct EmitterSource {
    const EffectProgram& effect; ///< With its source and its parameters, so far.
    const Emitter& emitter;
    Place place;
    std::size_t& effect_operations; ///< Spent so far, by all emitters.
    /// The built-in ones, then the emitter's own. Tracing `start` finds the sizes of those.
    std::vector<Attribute> attributes;
    bool is_child = false;      ///< Whether a rule gives birth in it.
    bool inherits_size = false; ///< By any such rule.
    bool inherits_color = false;
    RowTable shape_table{};
    std::vector<RowTable> module_tables{}; ///< One for each of its modules.
    RowTable atlas{};                      ///< Its flipbook's.

    /// Where the integer is that a particle's random draws depend on.
    [[nodiscard]] std::size_t key_slot() const { return is_child ? slot::key : slot::id; }
    [[nodiscard]] bool has_parameter(std::string_view name) const {
        return effect.find_parameter(name).has_value();
    }
    [[nodiscard]] bool flat() const { return effect.source.dimensions == 2; }
    [[nodiscard]] bool local() const { return emitter.space == Space::local; }
};

[[nodiscard]] std::span<const Attribute> builtin_attributes();

/// The built-in names of expressions.
[[nodiscard]] std::span<const Term> variable_terms();

/// The tracing of one of an emitter's programs.
class Trace : public Tracer {
public:
    explicit Trace(const EmitterSource& source)
        : Tracer(source.flat(), source.effect_operations), source_(source) {}

    [[nodiscard]] const EmitterSource& source() const { return source_; }
    [[nodiscard]] Real input(std::size_t index) { return graph().read(Bank::input, index); }
    [[nodiscard]] Vector input_vector(std::size_t first);
    [[nodiscard]] std::array<Real, pose_size> input_pose(std::size_t first);

    /// At the span's end.
    [[nodiscard]] Real instance_scale() { return input(input::pose + pose_size - 1); }

    /// -1 for a particle that is mirrored, or else 1.
    [[nodiscard]] Real handedness() const { return handedness_; }

    /// A mirrored particle is traced in the mirror image of the world. This takes a point or a
    /// vector from there to the world itself.
    [[nodiscard]] Vector to_world(const Vector& v) const { return {v.x * handedness_, v.y, v.z}; }

    /// What the host's level of detail multiplies an emitter's births by.
    [[nodiscard]] Real thinning(const Emit& emit);

    /// What is left of its particles by `fade_out` at the span's end, from 1 to 0.
    [[nodiscard]] Real presence();

    /// The instance's pose at this share of the span.
    [[nodiscard]] std::array<Real, pose_size> pose_along(Real share);

    /// The place of one of the emitter's fields: `section`, such as ".start", and the field in it.
    [[nodiscard]] Place place(std::string_view section, const Field& field) const;

private:
    const EmitterSource& source_;
    Real handedness_ = 1.0F;
};

/// Knows the parameters and the time: all that emission can read.
class InstanceScope : public Scope {
public:
    InstanceScope(Trace& trace, Real time, Real dt, Real key)
        : Scope(trace), trace_(trace), time_(time), dt_(dt), key_(key) {}

    /// The effect's own names hide built-in ones, so that a new built-in breaks no file.
    [[nodiscard]] std::optional<Parts> variable(std::string_view name) final;
    [[nodiscard]] std::string explain_unknown(std::string_view name) const final;
    [[nodiscard]] Real curve_time() override;
    [[nodiscard]] Real key() final;

    /// Traces one of the emitter's fields here.
    [[nodiscard]] Parts field(std::string_view section, const Field& field, const Value& value);

protected:
    [[nodiscard]] virtual std::optional<Parts> particle_variable(std::string_view name);
    [[nodiscard]] Trace& trace() const { return trace_; }

private:
    Trace& trace_;
    Real time_;
    Real dt_;
    Real key_;
};

/// Also knows a live particle, which it follows as that changes.
class ParticleScope : public InstanceScope {
public:
    ParticleScope(Trace& trace, const ParticleState& particle, Real time, Real dt)
        : InstanceScope(trace, time, dt, particle.slots[trace.source().key_slot()]),
          particle_(particle) {}

    [[nodiscard]] Real curve_time() override;

protected:
    [[nodiscard]] std::optional<Parts> particle_variable(std::string_view name) override;

private:
    const ParticleState& particle_;
};

} // namespace motes::detail
