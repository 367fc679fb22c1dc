#include "core/snapshot/saved_instance.hpp"

#include "core/collide/sweeps.hpp"
#include "core/effect/no_memory.hpp"
#include "core/geometry/pose.hpp"
#include "core/snapshot/saved_modifiers.hpp"
#include "core/snapshot/saved_settings.hpp"
#include "core/world/variants.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

// A column is saved with its slot, so it is found again if a release stores other columns.
static_assert(slot::custom == 145 && slot::module_phase == 502,
              "the slots' numbers are part of the snapshot format");
using SlotNumber = std::uint32_t;

template <class Io, class AnyInstance>
void transfer_instance(Io& io, AnyInstance& it) {
    io(it.seed, it.user_data, it.backend, it.keep_alive, it.stopped, it.paused, it.stopped_at);
    io(it.detail, it.motion->inputs.teleports, it.steps, it.lag, it.time_scale);
    io(it.motion->stepped, it.motion->shown, it.motion->target, it.motion->rate.velocity,
       it.motion->inputs.home, it.motion->inputs.shift);
    transfer_settings(io, it);
    if (io.version() < 2) return;
    io(it.motion->rate.angular_velocity, it.motion->rate.scale_rate);
    io(it.part, it.motion->unseen, it.motion->has_velocity, it.motion->velocity);
}

template <class Io, class AnyEmitter>
void transfer_emitter(Io& io, AnyEmitter& emitter) {
    auto& it = emitter.schedule;
    io(it.cycle_start, it.cycle_length, it.bursts_until, it.rate_carry, it.distance_carry);
    io(it.cycle, it.finished, emitter.seed);
    transfer_counts(io, emitter.counts);
    if (io.version() >= 2) io(it.flow_switches, emitter.scrolled[0], emitter.scrolled[1]);
}

bool is_sound(const InstanceState& it) {
    constexpr double max_lag = 1000;
    return it.backend <= Backend::gpu && it.detail >= 0 && it.detail <= 1 && it.steps >= 0 &&
           it.steps < max_saved_steps && it.stopped_at >= 0 && it.stopped_at < max_saved_steps &&
           std::abs(it.lag) < max_lag && it.time_scale >= 0 && it.time_scale <= 100 &&
           it.part >= 0 && it.part < 1 && it.motion->unseen >= 0 && it.motion->unseen < max_lag &&
           is_finite(it.motion->velocity) && has_sound_settings(it, max_saved_steps);
}

template <class Number>
Number element_of(std::span<const std::byte> bytes, std::size_t index) {
    Number number = 0;
    std::memcpy(&number, &bytes[index * sizeof(number)], sizeof(number));
    return number;
}

bool are_finite(std::span<const std::byte> floats) {
    for (std::size_t i = 0; i < floats.size() / sizeof(float); ++i) {
        if (!std::isfinite(element_of<float>(floats, i))) return false;
    }
    return true;
}

/// One that has fallen behind its instance would have any number of births to catch up on.
bool is_in_step(const EmitterState& emitter, const InstanceState& instance) {
    const Schedule& it = emitter.schedule;
    if (it.finished || instance.stopped) return true;
    const double elapsed = instance.clock() - it.cycle_start;
    const bool owes_bursts =
        !emitter.program->emission.bursts.empty() && elapsed > std::max(it.bursts_until, 0.0) + 2;
    return std::isfinite(elapsed) && it.cycle_length >= 0 && elapsed <= it.cycle_length + 2 &&
           it.bursts_until <= std::max(elapsed, 0.0) + 2 && !owes_bursts &&
           std::abs(it.rate_carry) <= 2 && std::abs(it.distance_carry) <= 2;
}

/// Most of a particle's numbers can be anything. These become counts and indices.
bool is_sound_column(SlotNumber number, std::span<const std::byte> floats) {
    const bool is_carry = number >= slot::carry && number < slot::lineage;
    if (!is_carry && number != slot::anchor) return true;
    const float most = is_carry ? 2 : body_number::answered;
    for (std::size_t i = 0; i < floats.size() / sizeof(float); ++i) {
        if (!(std::abs(element_of<float>(floats, i)) <= most)) return false;
    }
    return true;
}

/// An emitter that has been read and checked. Its particles are still in the snapshot's bytes.
struct SavedEmitter {
    Schedule schedule{};
    Counts counts{};
    std::array<double, 2> scrolled{};
    std::uint32_t seed = 0;
    bool is_open = false;
    std::span<const std::byte> slots{};  ///< Which each column holds.
    std::span<const std::byte> floats{}; ///< One column after another.

    [[nodiscard]] std::size_t columns() const { return slots.size() / sizeof(SlotNumber); }

    [[nodiscard]] ConstArrays arrays(std::size_t column) const {
        const auto live = static_cast<std::size_t>(counts.live);
        return {&floats[column * live * sizeof(float)], live};
    }

    [[nodiscard]] std::optional<std::size_t> column_of(std::size_t slot) const {
        for (std::size_t i = 0; i < columns(); ++i) {
            if (element_of<SlotNumber>(slots, i) == slot) return i;
        }
        return std::nullopt;
    }
};

SavedEmitter read_emitter(ByteReader& in) {
    SavedEmitter saved;
    transfer_emitter(in, saved);
    in(saved.is_open);
    const std::uint64_t live = saved.counts.live;
    in.require(live == saved.counts.spawned - saved.counts.died && live <= ~std::uint32_t{0},
               "an emitter's counts do not add up");
    saved.slots = in.raw(in.count(sizeof(SlotNumber)) * sizeof(SlotNumber));
    in.require(live == 0 || saved.columns() > slot::id, "an emitter lacks columns");
    saved.floats = in.raw(live * saved.columns() * sizeof(float));
    bool is_in_order = true;
    bool is_in_range = true;
    for (std::size_t i = 0; i < saved.columns() && !in.fault(); ++i) {
        const auto number = element_of<SlotNumber>(saved.slots, i);
        is_in_order =
            is_in_order &&
            (i <= slot::id ? number == i : number > element_of<SlotNumber>(saved.slots, i - 1));
        const std::size_t bytes = saved.floats.size() / saved.columns();
        is_in_range =
            is_in_range && is_sound_column(number, saved.floats.subspan(i * bytes, bytes));
    }
    in.require(is_in_order, "an emitter's columns are out of order");
    in.require(is_in_range, "a particle's numbers are out of range");
    return saved;
}

/// The slot that stands in for one that was not saved.
std::size_t stand_in(std::size_t index) {
    if (index - slot::trail < 3 * limits::trail_points)
        return slot::position + (index - slot::trail) % 3;
    return index == slot::key ? slot::id : index;
}

// What was not saved gets its old constant, or for the pose at birth the instance's.
void carry_columns(const SavedEmitter& saved, const Migration& migration, std::size_t index,
                   const BlockLayout& layout, const Transform& pose, ParticleRows rows) {
    for (std::size_t column = 0; column < layout.columns; ++column) {
        const std::size_t slot = layout.stored[column];
        const std::optional<std::size_t> old = migration.old_slot(index, slot);
        std::optional<std::size_t> from = old ? saved.column_of(*old) : std::nullopt;
        if (old && !from) from = saved.column_of(stand_in(*old));
        if (from) {
            write_columns(saved.arrays(*from), rows, column, 1);
        } else if (const std::size_t part = slot - slot::birth_pose; part < pose_size) {
            fill_column(rows, column, std::bit_cast<std::array<float, pose_size>>(pose)[part]);
        } else {
            const float constant = old ? migration.old_constant(index, saved.is_open, *old)
                                       : layout.slots[slot].constant;
            const bool is_sound =
                is_sound_column(layout.stored[column], std::as_bytes(std::span(&constant, 1)));
            fill_column(rows, column, is_sound ? constant : 0);
        }
    }
}

/// `index` is the saved emitter's.
void carry_emitter(ByteReader& in, const SavedEmitter& saved, const Migration& migration,
                   std::size_t index, InstanceState& instance, Simulation& simulation) {
    EmitterState& emitter = instance.emitters[*migration.successor(index)];
    emitter.seed = saved.seed;
    emitter.scrolled = saved.scrolled;
    if (migration.keeps_schedule(index)) emitter.schedule = saved.schedule;
    emitter.use_layout(variant_for(instance, emitter, simulation.context().forces, saved.is_open));
    const auto count = static_cast<std::size_t>(
        migration.keeps_particles(index)
            ? std::min<std::uint64_t>(saved.counts.live, emitter.program->capacity)
            : 0);
    in.require(!migration.keeps_schedule(index) || is_in_step(emitter, instance),
               "an emitter's clock does not match its instance's");
    in.require(migration.is_edit() || count == saved.counts.live,
               "an emitter's counts do not add up");
    emitter.counts = saved.counts;
    accumulate(emitter.counts, {.died = saved.counts.live - count});
    if (count == 0 || in.fault()) return;
    if (!emitter.list.reserve(count, simulation.pool()))
        return in.fail({std::string(no_memory_message)});

    const ParticleRows rows = emitter.list.append(count);
    const BlockLayout& layout = emitter.particles->layout;
    const auto stored = std::as_bytes(std::span(layout.stored));
    if (!migration.is_edit() && stored.size() == saved.slots.size() &&
        std::memcmp(stored.data(), saved.slots.data(), stored.size()) == 0)
        return write_columns(saved.arrays(0), rows, 0, layout.columns);
    carry_columns(saved, migration, index, layout, instance.motion->stepped, rows);
}

} // namespace

void write_instance(ByteWriter& out, const InstanceState& instance) {
    transfer_instance(out, instance);
    write_modifiers(out, *instance.motion);
    out.count(instance.parameters.size());
    out.raw(std::as_bytes(instance.parameters));
    for (const EmitterState& emitter : instance.emitters) {
        transfer_emitter(out, emitter);
        const ParticleRows rows = emitter.list.rows();
        const std::size_t columns = rows.count != 0 ? emitter.columns() : 0;
        out(emitter.is_open(), static_cast<std::uint32_t>(columns));
        if (columns == 0) continue;
        out.raw(std::as_bytes(std::span(emitter.particles->layout.stored)));
        read_columns(rows, 0, columns,
                     {out.extend(columns * rows.count * sizeof(float)), rows.count});
    }
}

std::uint64_t read_instance(ByteReader& in, const Migration& migration, InstanceState& instance,
                            Simulation& simulation) {
    transfer_instance(in, instance);
    read_modifiers(in, *instance.motion);
    const std::span<const std::byte> parameters = in.raw(in.count(sizeof(float)) * sizeof(float));
    const bool has_parameters =
        parameters.size() == migration.parameter_floats() * sizeof(float) && are_finite(parameters);
    if (!in.require(is_sound(instance) && has_parameters, "an instance's numbers are out of range"))
        return 0;
    migration.carry_parameters(parameters, instance.parameters);
    if (migration.is_edit()) {
        // An emitter starts from now, unless it gets its saved schedule.
        simulation.set_up_emitters(instance);
        for (EmitterState& emitter : instance.emitters) {
            emitter.schedule.cycle_start += instance.clock() + emitter.program->emission.prewarm *
                                                                   simulation.context().step_rate;
        }
        instance.keep_alive = instance.keep_alive || !instance.effect->emits();
    }
    std::uint64_t live = 0;
    for (std::size_t i = 0; i < migration.emitter_count(); ++i) {
        const SavedEmitter saved = read_emitter(in);
        if (in.fault()) break;
        live += saved.counts.live;
        if (migration.successor(i)) carry_emitter(in, saved, migration, i, instance, simulation);
    }
    return live;
}

} // namespace motes::detail
