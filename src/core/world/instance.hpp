#pragma once

#include "core/collide/sweeps.hpp"
#include "core/compile/effect_program.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/hashing.hpp"
#include "core/program/op.hpp"
#include "core/world/instance_settings.hpp"
#include "core/world/particle_list.hpp"

#include <motes/math.hpp>
#include <motes/modifiers.hpp>
#include <motes/world.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

namespace motes::detail {

class InstanceTable;
struct HostMesh;

/// The limit of `WorldInputs::time_lapse`.
inline constexpr double max_time_lapse = 1e6;

/// The whole steps that are due once `steps` of time have gone by.
inline std::uint32_t whole_steps(double steps) {
    return static_cast<std::uint32_t>(std::max(0.0, steps + step_tolerance));
}

/// A time in steps, put on the step that it is due at if it is that near to one.
inline double snapped(double steps) {
    constexpr double rounder = 0x1.8p52; // A sum with it has no bits after the point.
    const double whole = steps + rounder - rounder;
    return std::abs(steps - whole) <= step_tolerance ? whole : steps;
}

/// How far an emitter has come in its emission. Times are in steps. A copy can look ahead.
struct Schedule {
    double cycle_start = 0; ///< In the instance's time.
    double cycle_length = 0;
    double bursts_until = -1; ///< The time in the cycle up to which bursts have fired.
    double rate_carry = 0;    ///< The share of a birth that is owed.
    double distance_carry = 0;
    std::uint32_t cycle = 0;
    /// How often the flow has stopped or started again. It is odd while the flow is off.
    std::uint32_t flow_switches = 0;
    bool finished = false; ///< Nothing more can be born.
};

/// A particle stores only the lowest bits of its id.
[[nodiscard]] inline std::uint64_t whole_id(float stored, std::uint64_t next_id) {
    const std::uint64_t beyond_newborns = next_id + (1U << 28U);
    const auto low = std::bit_cast<std::uint32_t>(stored);
    return beyond_newborns - (static_cast<std::uint32_t>(beyond_newborns) - low);
}

/// As `slot::user_data` holds it.
[[nodiscard]] inline std::array<float, 2> halves_of(std::uint64_t word) {
    return {std::bit_cast<float>(static_cast<std::uint32_t>(word)),
            std::bit_cast<float>(static_cast<std::uint32_t>(word >> 32U))};
}

/// One emitter of one instance.
struct EmitterState {
    const ParticleProgram* particles = nullptr; ///< The one whose layout the list has.
    ParticleList list{};
    const EmitterProgram* program = nullptr;
    std::uint32_t seed = 0;
    bool on_gpu = false; ///< Its particles are then with the `Accelerator`, and not in its list.
    Schedule schedule{};
    Counts counts{};
    std::array<double, 2> scrolled{}; ///< The integral of `EmissionProgram::scroll`.
    std::uint64_t children = 0;       ///< Born to rules in one span,
    std::uint64_t children_span = 0;  ///< which had this `StepContext::serial`.

    /// Its list must have no blocks.
    void use_layout(const ParticleProgram& of) {
        particles = &of;
        list = ParticleList(of.layout.block_columns);
    }

    [[nodiscard]] std::size_t columns() const { return particles->layout.columns; }

    /// Ids count the births asked for.
    [[nodiscard]] std::uint64_t next_id() const { return counts.spawned + counts.dropped; }

    [[nodiscard]] std::uint64_t id_of(ParticleRow row) const {
        return whole_id(row[slot::id], next_id());
    }

    /// For how many more particles its capacity has room.
    [[nodiscard]] std::uint64_t room() const { return program->capacity - counts.live; }

    /// Whether it stores all that the host can give.
    [[nodiscard]] bool is_open() const { return particles->features.open; }

    /// Where a slot of a particle is. Null if it is not stored.
    [[nodiscard]] float* find(std::size_t slot, ParticleRow row) const {
        const std::optional<std::uint32_t> column = particles->layout.slots[slot].column;
        return column ? &row[*column] : nullptr;
    }

    [[nodiscard]] std::uint64_t user_data_of(ParticleRow row) const {
        const auto half = [&](std::size_t i) {
            return std::uint64_t{std::bit_cast<std::uint32_t>(*find(slot::user_data + i, row))};
        };
        return is_open() ? half(0) | half(1) << 32U : 0;
    }
};

/// What programs read of an instance's motion: `Bank::input` from `input::teleports` on.
struct MotionInputs {
    std::uint32_t teleports = 0;
    PoseRate rate{};
    Transform before{}; ///< Its rotation is the nearer of the two forms to `after`'s.
    Transform after{};
    Vec3 home{};
    Vec3 shift{};

    /// The bits of one of those inputs.
    [[nodiscard]] std::uint32_t word(std::size_t input) const {
        std::uint32_t bits = 0;
        std::memcpy(&bits,
                    reinterpret_cast<const char*>(this) + (input - input::teleports) * sizeof bits,
                    sizeof bits);
        return bits;
    }
};

static_assert(sizeof(MotionInputs) == (input::seed - input::teleports) * sizeof(float));

/// Where an instance is. A step does not touch this while the instance stands still.
struct Motion {
    MotionInputs inputs{};         ///< Of its span.
    double distance = 0;           ///< That it moves in that.
    std::span<Placed> colliders{}; ///< Its effect's own, over the span.

    Transform stepped{}; ///< At its last step.
    Transform shown{};   ///< At the end of the last frame.
    Transform target{};  ///< At the end of the next.
    PoseRate rate{};     ///< In its last step.

    /// The steps after its last one that had passed when it was put at `stepped`. Nothing is known
    /// of how it moved in those.
    double unseen = 0;
    bool has_velocity = false;
    Vec3 velocity{}; ///< The host's, which takes the place of the measured one.

    Modifiers modifiers{};
    bool has_been_mirrored = false;   ///< Since it was played, so that some particles may still be.
    std::shared_ptr<HostMesh> mesh{}; ///< That it emits from.
};

/// What all the instances of a world have in common.
struct WorldInputs {
    double step_rate = 60;
    float detail = 1;
    /// The host's time for each unit that is simulated. It is above 1 in a frame that is too long,
    /// where all that collides still goes its whole way, and so seems faster than it is.
    float time_lapse = 1;
};

/// An instance that is slower than this counts as paused where its pace would be divided by.
inline constexpr double min_pace = 1e-6;

/// One playing of an effect: a row of its `InstanceTable`. What each step reads comes first.
///
/// Programs run over its *span*, a stretch of its time that starts at its last step. That is a
/// step or a part of one, or for drawing what has passed since.
struct InstanceState {
    static constexpr std::uint8_t every_group = 0xff;

    const EffectProgram* effect = nullptr; ///< Null once it has ended.
    std::int64_t steps = 0;                ///< Its age. Negative during prewarm.
    double part = 0;                       ///< The share of the next step that it has taken.
    /// The steps that it was behind at the world's last step. Negative if it has taken some since.
    double lag = 0;
    double time_scale = 1;
    double span = 0; ///< In steps.
    Backend backend = Backend::cpu;
    bool keep_alive = false;
    bool stopped = false;
    bool paused = false;
    bool emitting = true;
    bool asleep = false;
    bool is_in_mid_step = false; ///< Its rows and its counts may then disagree.
    /// It stands still, and its `motion` says so. Whatever changes a pose or a parameter clears
    /// this, and the steps that follow set it again.
    bool is_settled = false;
    std::uint8_t step_group =
        every_group;            ///< While it is fast-forwarded, only that one is stepped.
    bool has_new_target = true; ///< It may have a target at which it is not yet shown.

    // Its parts of the table's other columns.
    std::span<EmitterState> emitters{};
    std::span<float> parameters{};
    Motion* motion = nullptr;

    DrawSettings drawing{};

    float detail = 1;            ///< The host's, times what its distance leaves.
    std::int64_t stopped_at = 0; ///< Its age then.
    std::uint64_t seed = 0;
    std::uint64_t user_data = 0;
    Instance handle{};
    InstanceTable* table = nullptr;
    /// Which of the equal effects that share the table the host gave it. Null after a restore.
    const void* played_as = nullptr;
    BudgetState budget{};

    [[nodiscard]] std::size_t index_of(const EmitterState& emitter) const {
        return static_cast<std::size_t>(&emitter - emitters.data());
    }
    [[nodiscard]] SizeUnit size_unit(std::size_t emitter) const {
        return effect->expanded.emitters[emitter].draw.size_unit;
    }
    [[nodiscard]] bool is_stepping(const EmitterState& emitter) const {
        return step_group == every_group || step_group == emitter.program->step_group;
    }
    [[nodiscard]] bool is_flat() const { return effect->source.dimensions == 2; }

    /// Whether it has no particles in its lists, and is to have no more.
    [[nodiscard]] bool is_over() const {
        if (keep_alive && !stopped) return false;
        for (const EmitterState& emitter :
             emitters) { // NOLINT(readability-use-anyofallof): it is quicker.
            if (!(stopped || emitter.schedule.finished) || !emitter.list.empty()) return false;
        }
        return true;
    }

    /// Its age in steps, with the part of one that it has taken.
    [[nodiscard]] double clock() const { return static_cast<double>(steps) + part; }

    /// An integer that differs for each of its spans.
    [[nodiscard]] std::uint64_t clock_key() const {
        return static_cast<std::uint64_t>(steps) ^ std::bit_cast<std::uint64_t>(part);
    }

    [[nodiscard]] double rest_of_step() const { return 1 - part; }

    /// Its steps for each of the world's.
    [[nodiscard]] double pace() const { return paused ? 0 : time_scale; }

    /// Whether its steps are the world's.
    [[nodiscard]] bool is_aligned() const { return pace() == 1 && lag == 0 && part == 0; }

    /// A time in its steps that counts as none. It is short in the world's steps too.
    [[nodiscard]] double tolerance() const {
        return pace() < 1 && pace() >= min_pace ? step_tolerance * pace() : step_tolerance;
    }

    /// As `SweptPaths::body_step`.
    [[nodiscard]] float body_step() const {
        return span < 1 ? static_cast<float>(std::clamp(pace(), min_pace, 1.0)) : 1;
    }

    /// The steps from its last one to the present, which is `remainder` past the world's last.
    [[nodiscard]] double behind(double remainder) const { return lag + remainder * pace(); }

    /// Starts a span of so many steps, at whose end it has this pose.
    void begin_span(double length, const Transform& end_pose, const WorldInputs& world) {
        span = length;
        if (!is_settled) begin_motion(end_pose, world);
    }

    /// Starts one that is only drawn. A pose that the host has given since the last frame is shown
    /// at once, and adds nothing to how fast it moves.
    void begin_drawn_span(double length, const WorldInputs& world) {
        begin_span(length, motion->shown, world);
        if (has_new_target) end_span_at_target();
    }

    /// Starts one in which it is to change.
    void begin_step(double length, const Transform& end_pose, const WorldInputs& world) {
        is_in_mid_step = true;
        begin_span(length, end_pose, world);
    }

    /// Ends that span, which may have stopped short of the step's end.
    void end_step() {
        const bool is_whole = span >= rest_of_step();
        steps += is_whole ? 1 : 0;
        part = is_whole ? 0 : part + span;
        is_in_mid_step = false;
        if (!is_settled) end_motion();
    }

    /// Sets the span's rate to that of going from its first pose to `to` in so many steps.
    void measure_rate(const Transform& to, double length, const WorldInputs& world);

    /// Notes that its pose is known only from the present on, which is `remainder` past the world's
    /// last step.
    void track_pose_from(double remainder);

    void set_target(const Transform& to) {
        motion->target = to;
        is_settled = false;
        has_new_target = true;
    }

    /// Ends a frame.
    void show_at_target() {
        if (has_new_target) motion->shown = motion->target;
        has_new_target = false;
    }

    /// Puts it at its target, with no way there.
    void jump_to_target();

    /// That it moves in the span.
    [[nodiscard]] double distance() const { return is_settled ? 0 : motion->distance; }

    [[nodiscard]] float span_steps() const { return static_cast<float>(span); }

    /// As `input::stopped_for`.
    [[nodiscard]] float stopped_for() const {
        return stopped ? static_cast<float>(static_cast<double>(steps - stopped_at) + part + span)
                       : -1;
    }

    /// In seconds, at a time in steps from the span's start.
    [[nodiscard]] float age_at(double time, const WorldInputs& world) const {
        return static_cast<float>((clock() + time) / world.step_rate);
    }

    /// Its pose at such a time.
    [[nodiscard]] Transform pose_at(double time) const {
        const MotionInputs& poses = motion->inputs;
        return is_settled || time >= span ? poses.after
                                          : between(poses.before, poses.after, time / span);
    }

    /// The share of an emitter's duration that has gone by at such a time.
    [[nodiscard]] float progress_at(const Schedule& schedule, double time) const {
        const double elapsed = clock() + time - schedule.cycle_start;
        return static_cast<float>(schedule.cycle_length > 0 ? elapsed / schedule.cycle_length : 0);
    }

private:
    void begin_motion(const Transform& end_pose, const WorldInputs& world);
    void end_span_at_target() const;
    void end_motion();
    [[nodiscard]] Vec3 given_velocity_or(Vec3 measured) const;
};

/// Adds a change, whose `live` is ignored: that follows from its births and deaths.
inline void accumulate(Counts& counts, const Counts& change) {
    counts.spawned += change.spawned;
    counts.died += change.died;
    counts.dropped += change.dropped;
    counts.non_finite += change.non_finite;
    counts.live = counts.spawned - counts.died;
}

[[nodiscard]] inline std::uint32_t emitter_seed(std::uint64_t of_instance,
                                                const EmitterProgram& emitter) {
    return static_cast<std::uint32_t>(combine(combine(0, of_instance), emitter.name));
}

/// Over all of its emitters.
[[nodiscard]] Counts counts_of(const InstanceState& instance);

} // namespace motes::detail
