#pragma once

#include "core/compile/effect_program.hpp"
#include "core/modules/attributes.hpp"
#include "core/program/scope.hpp"
#include "core/program/table.hpp"

#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace motes::detail {

/// Null if there is none of this name.
[[nodiscard]] const Value* find_value(std::span<const NamedValue> values, std::string_view name);

/// The emitter that is being compiled.
struct EmitterSource {
    const EffectProgram& effect; ///< With its source and its parameters, so far.
    const Emitter& emitter;
    Place place;
    std::size_t* effect_operations; ///< Spent so far, by all emitters. Null for a variant.
    /// The built-in ones, then the emitter's own. Tracing `start` finds the sizes of those.
    std::vector<Attribute> attributes;
    EmitterTraits traits{};
    Features features{};
    bool is_child = false;      ///< Whether a rule gives birth in it.
    bool inherits_size = false; ///< By any such rule.
    bool inherits_color = false;
    RowTable shape_table{};
    std::vector<RowTable> module_tables{}; ///< One for each of its modules.
    std::array<RowTable, 2> atlases{};     ///< Of its flipbooks, by `Section`.

    /// Where the integer is that a particle's random draws depend on.
    [[nodiscard]] std::size_t key_slot() const { return is_child ? slot::key : slot::id; }
    [[nodiscard]] bool has_parameter(std::string_view name) const {
        return find_value(effect.effect_of(traits.nest).parameters, name) != nullptr;
    }
    [[nodiscard]] bool flat() const { return effect.effect_of(traits.nest).dimensions == 2; }
    [[nodiscard]] bool local() const { return emitter.space == Space::local; }
    /// The index of the emitter in which a rule gives birth.
    [[nodiscard]] std::size_t children_of(const Rule& rule) const;
};

[[nodiscard]] std::span<const Attribute> builtin_attributes();

/// The built-in names of expressions.
[[nodiscard]] std::span<const Term> variable_terms();

/// How fast a frame moves, as `PoseRate` has it.
struct FrameRate {
    Vector velocity{};
    Vector angular_velocity{};
    Real scale_rate{};
};

/// One play of a spawned effect, as `attached::epoch` and `attached::play` have it.
struct Play {
    Real epoch{};
    Real key{};
};

/// The frames that place an emitter, from the outermost.
enum class Level : std::uint8_t {
    root,   ///< Its `Attachment`.
    effect, ///< That of its nest.
    emitter,
};

/// The tracing of one of an emitter's programs.
///
/// All that is traced is in the emitter's own time, and for a mirrored particle in the mirror image
/// of the world. So no shape, module or look knows of either. trace_space.cpp has that part.
class Trace : public Tracer {
public:
    explicit Trace(const EmitterSource& source)
        : Tracer(source.flat(), source.effect_operations), source_(source) {}

    [[nodiscard]] const EmitterSource& source() const { return source_; }

    [[nodiscard]] Real input(std::size_t index);
    [[nodiscard]] Vector input_vector(std::size_t first);

    /// As the world gives it, in the instance's time and not mirrored.
    [[nodiscard]] Real raw_input(std::size_t index) { return graph().read(Bank::input, index); }
    [[nodiscard]] Vector raw_vector(std::size_t first);

    /// One of the operands that `birth` lists.
    [[nodiscard]] Real birth_input(std::size_t index) { return graph().read(Bank::birth, index); }

    /// Takes the `slot::handedness` and the `slot::frame` of the particle that the program is
    /// about, which were so `steps` before the span's end.
    void attach(Real handedness, std::span<const Real> frame, Real steps);

    /// From what a slot stores to what is traced, or back.
    [[nodiscard]] Real convert_slot(std::size_t index, Real value);

    /// -1 for a particle that is mirrored, or else 1.
    [[nodiscard]] Real handedness();

    /// From the world that is traced to the world itself, or back.
    [[nodiscard]] Vector to_world(const Vector& v) { return {v.x * handedness(), v.y, v.z}; }
    [[nodiscard]] Quaternion to_world(const Quaternion& rotation);

    /// Likewise for a velocity, which is also taken to the instance's time, and back.
    [[nodiscard]] Vector world_velocity(const Vector& v);
    [[nodiscard]] Vector traced_velocity(const Vector& v);

    /// From the emitter's own space to the world: at the span's end, or at a share of the span.
    [[nodiscard]] Frame pose(Level level = Level::emitter);
    [[nodiscard]] Frame pose_along(Real share, Level level = Level::emitter);
    /// From the emitter's space to the world, so many steps before the span's end.
    [[nodiscard]] Frame space_before(Real steps);
    [[nodiscard]] FrameRate rate(Level level = Level::emitter);

    /// What the transforms of a nest and of those round it make of its space, at a time of its own.
    [[nodiscard]] Frame nest_frame(std::size_t nest, Real time);
    /// Likewise the emitter's own transform.
    [[nodiscard]] Frame own_frame(Real time);
    /// The instance's axis scale.
    [[nodiscard]] Frame instance_stretch();

    /// At the span's end.
    [[nodiscard]] Real instance_scale() { return pose().scale; }

    /// From the terms in which expressions know a position to the emitter's space. They differ in
    /// world space, so that an instance which is mirrored or scales its forces shows the same.
    [[nodiscard]] Frame authored();

    /// A nest's time, from the instance's age or else the seconds since its effect was spawned.
    [[nodiscard]] Real time_in(std::size_t nest, Real seconds);
    /// The reverse.
    [[nodiscard]] Real seconds_at(std::size_t nest, Real time);
    /// The time of the nest round it, from its own.
    [[nodiscard]] Real time_outside(std::size_t nest, Real time);

    /// The `delay` of a nest's entry.
    [[nodiscard]] Real delay_of(std::size_t nest);
    /// The time of the nest round it at which that delay begins.
    [[nodiscard]] Real time_of_entry(std::size_t nest);

    /// The play of the innermost spawned effect that a nest is in, or zeros. A particle knows its
    /// own play and the one round that, which also stands for any further out.
    [[nodiscard]] Play play_of(std::size_t nest) const;

    /// 0 while the emitter's effect prewarms before its entry's delay ends, or else the value.
    [[nodiscard]] Real unless_waiting(Real value);

    /// What the host's level of detail multiplies an emitter's births by.
    [[nodiscard]] Real thinning(const EmitterTraits& traits);

    /// What is left of its particles by `fade_out` at the span's end, from 1 to 0.
    [[nodiscard]] Real presence();

    /// The place of one of the emitter's fields: `section`, such as ".start", and the field in it.
    [[nodiscard]] Place place(std::string_view section, const Field& field) const;

private:
    Frame root_at(std::optional<Real> share);
    Frame within_root(Level level, Real time);

    const EmitterSource& source_;
    std::optional<Real> handedness_;
    std::array<Real, attached::count> frame_{};
    Real frame_steps_;
    std::map<std::size_t, Real> delays_; ///< By nest.
};

/// Knows the parameters and the time: all that emission can read.
class InstanceScope : public Scope {
public:
    InstanceScope(Trace& trace, Real time, Real dt, Real key)
        : InstanceScope(trace, time, dt, key, trace.source().traits.nest,
                        trace.source().emitter.time_scale) {}

    /// The effect's own names hide built-in ones, so that a new built-in breaks no file.
    [[nodiscard]] std::optional<Parts> variable(std::string_view name) final;
    [[nodiscard]] std::vector<std::string_view> known_names() const final;
    [[nodiscard]] std::optional<std::string> why_unknown(std::string_view name) const final;
    [[nodiscard]] Real curve_time() override;
    [[nodiscard]] Real key() override;

    /// Takes vector parameters for points of the world, which are neither mirrored nor scaled.
    void set_aims_at_world(bool aims) { aims_at_world_ = aims; }

    /// Traces one of the emitter's fields here.
    [[nodiscard]] Parts field(std::string_view section, const Field& field, const Value& value);

protected:
    /// `time` runs `time_scale` times as fast as the nest's.
    InstanceScope(Trace& trace, Real time, Real dt, Real key, std::size_t nest, float time_scale)
        : Scope(trace), trace_(trace), time_(time), dt_(dt), key_(key), nest_(nest),
          time_scale_(time_scale) {}

    [[nodiscard]] virtual std::optional<Parts> particle_variable(std::string_view name);
    [[nodiscard]] Trace& trace() const { return trace_; }

private:
    [[nodiscard]] std::optional<Parts> parameter(std::string_view name);

    Trace& trace_;
    Real time_;
    Real dt_;
    Real key_;
    std::size_t nest_;
    float time_scale_;
    bool aims_at_world_ = false;
};

/// For a value of a nest on which all emitters must agree: its draws depend on the instance alone,
/// and on the nest's play. While it lives, the trace has the dimensions of the nest's own file.
class SharedScope final : public InstanceScope {
public:
    SharedScope(Trace& trace, std::size_t nest, Real time, float time_scale = 1)
        : SharedScope(trace, nest, time, time_scale, trace.play_of(nest)) {}
    SharedScope(const SharedScope&) = delete;
    SharedScope& operator=(const SharedScope&) = delete;
    ~SharedScope() override { trace().set_flat(was_flat_); }

    /// For a nest's entry, which has the names and the time of the nest round it, and draws for
    /// each play of its own.
    [[nodiscard]] static SharedScope of_entry(Trace& trace, std::size_t nest, Real outer_time);

    [[nodiscard]] Real curve_time() override { return progress; }
    [[nodiscard]] Real key() override;

    Real progress = 0.0F;
    Real salt = integer(0);

private:
    SharedScope(Trace& trace, std::size_t nest, Real time, float time_scale, const Play& play);

    Play play_;
    bool was_flat_;
};

/// The place of a nest's entry, and that of an emitter for a `SharedScope`.
[[nodiscard]] Place place_of_nest(const EffectProgram& effect, std::size_t nest);
[[nodiscard]] Place shared_place(const EffectProgram& effect, std::size_t emitter);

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
