#include "snapshot/saved_instance.hpp"

#include "collide/sweeps.hpp"
#include "geometry/pose.hpp"
#include "world/columns.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

// A column is saved with its slot, so it is found again if a release stores other columns.
static_assert(slot::custom == 145 && slot::module_phase == 431,
              "the slots' numbers are part of the snapshot format");
using SlotNumber = std::uint32_t;

template <class Io, class AnyInstance>
void transfer_instance(Io& io, AnyInstance& it) {
    io(it.seed, it.user_data, it.backend, it.keep_alive, it.stopped, it.paused, it.stopped_at);
    io(it.detail, it.teleports, it.steps, it.lag, it.time_scale);
    io(it.stepped, it.shown, it.target, it.rate.velocity, it.home, it.shift);
    if (io.version() >= 2) io(it.rate.angular_velocity, it.rate.scale_rate);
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
    constexpr double most_lag = 1000;
    return it.backend <= Backend::gpu && it.detail >= 0 && it.detail <= 1 && it.steps >= 0 &&
           it.steps < most_saved_steps && it.stopped_at >= 0 && it.stopped_at < most_saved_steps &&
           std::abs(it.lag) < most_lag && it.time_scale >= 0 && it.time_scale <= 100;
}

template <class Number>
Number element_of(std::span<const std::byte> bytes, std::size_t index) {
    Number number = 0;
    std::memcpy(&number, &bytes[index * sizeof(number)], sizeof(number));
    return number;
}

bool are_parameters_of(const EffectProgram& effect, std::span<const std::byte> bytes) {
    if (bytes.size() != effect.parameter_values.size() * sizeof(float)) return false;
    for (std::size_t i = 0; i < effect.parameter_values.size(); ++i) {
        if (!std::isfinite(element_of<float>(bytes, i))) return false;
    }
    return true;
}

/// One that has fallen behind its instance would have any number of births to catch up on.
bool is_in_step(const EmitterState& emitter, const InstanceState& instance) {
    const Schedule& it = emitter.schedule;
    if (it.finished || instance.stopped) return true;
    const double elapsed = static_cast<double>(instance.steps) - it.cycle_start;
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

bool fits(const Store& store, const EmitterState& emitter) {
    return store.columns() == emitter.particles->layout.columns &&
           emitter.counts.live + max_lanes <= store.stride();
}

/// Leaves `own` empty, with the greater of their capacities.
template <class T>
void take_room(std::vector<T>& own, std::vector<T>& other) {
    if (other.capacity() > own.capacity()) own.swap(other);
    own.clear();
}

} // namespace

void write_instance(ByteWriter& out, const InstanceState& instance) {
    transfer_instance(out, instance);
    out(instance.parameters);
    for (const EmitterState& emitter : instance.emitters) {
        transfer_emitter(out, emitter);
        out(emitter.particles == &emitter.program->open);
        const StoreLayout& layout = emitter.particles->layout;
        out.count(emitter.store.size() != 0 ? layout.columns : 0);
        if (emitter.store.size() == 0) continue;
        for_each_stored_slot(layout, [&](SlotNumber slot) { out(slot); });
        for (std::uint32_t column = 0; column < layout.columns; ++column) {
            out.raw(std::as_bytes(emitter.store.column(column)));
        }
    }
}

std::size_t saved_size(const InstanceState& instance) {
    std::size_t bytes = sizeof(instance);
    for (const EmitterState& emitter : instance.emitters) {
        bytes +=
            sizeof(emitter) + (emitter.counts.live + 1) * emitter.store.columns() * sizeof(float);
    }
    return bytes;
}

void SavedInstances::expect(std::size_t count) {
    instances_.reserve(count);
    emitters_.reserve(count);
}

void SavedInstances::read(ByteReader& in, std::shared_ptr<const EffectProgram> effect) {
    auto& [state, parameters, first_emitter] = instances_.emplace_back();
    state.effect = std::move(effect);
    first_emitter = emitters_.size();
    transfer_instance(in, state);
    parameters = in.raw(in.count(sizeof(float)) * sizeof(float));
    if (!in.require(is_sound(state) && are_parameters_of(*state.effect, parameters),
                    "an instance's numbers are out of range"))
        return;
    for (const EmitterProgram& program : state.effect->emitters) {
        SavedEmitter& saved = emitters_.emplace_back();
        saved.state.program = &program;
        read_emitter(in, state, saved);
        live_ += saved.state.counts.live;
        if (state.backend == Backend::cpu) live_on_cpu_ += saved.state.counts.live;
    }
}

void SavedInstances::read_emitter(ByteReader& in, const InstanceState& instance,
                                  SavedEmitter& saved) {
    EmitterState& emitter = saved.state;
    const EmitterProgram& program = *emitter.program;
    transfer_emitter(in, emitter);
    bool is_open = false;
    in(is_open);
    emitter.particles = is_open ? &program.open : &program.lean;
    const Counts& counts = emitter.counts;
    in.require(is_in_step(emitter, instance), "an emitter's clock does not match its instance's");
    in.require(counts.live == counts.spawned - counts.died && counts.live <= program.capacity,
               "an emitter's counts do not add up");

    const std::size_t columns = in.count(sizeof(SlotNumber));
    const std::span<const std::byte> slots = in.raw(columns * sizeof(SlotNumber));
    in.require(counts.live == 0 || columns > slot::id, "an emitter lacks columns");
    for (std::size_t i = 0; i < columns && !in.fault(); ++i) {
        const auto number = element_of<SlotNumber>(slots, i);
        in.require(i <= slot::id ? number == i
                                 : number > element_of<SlotNumber>(slots, i - 1) &&
                                       number < emitter.particles->layout.slots.size(),
                   "an emitter's columns are out of order");
    }
    saved.slots = slots;
    saved.floats = in.raw(counts.live * columns * sizeof(float));
    const std::size_t column_bytes = counts.live * sizeof(float);
    for (std::size_t i = slot::life; i < columns && !in.fault(); ++i) {
        in.require(is_sound_column(element_of<SlotNumber>(slots, i),
                                   saved.floats.subspan(i * column_bytes, column_bytes)),
                   "a particle's numbers are out of range");
    }
}

std::span<SavedInstances::SavedEmitter> SavedInstances::emitters_of(const SavedInstance& instance) {
    return std::span(emitters_).subspan(instance.first_emitter,
                                        instance.state.effect->emitters.size());
}

bool SavedInstances::reserve(std::size_t index, const InstanceState* replaced) {
    InstanceState& state = instances_[index].state;
    const std::span<SavedEmitter> emitters = emitters_of(instances_[index]);
    const std::size_t parameters = state.effect->parameter_values.size();
    if (replaced == nullptr || replaced->emitters.capacity() < emitters.size())
        state.emitters.reserve(emitters.size());
    if (replaced == nullptr || replaced->parameters.capacity() < parameters)
        state.parameters.reserve(parameters);
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        EmitterState& emitter = emitters[i].state;
        emitter.store.reset(emitter.particles->layout.columns);
        const bool takes = replaced != nullptr && i < replaced->emitters.size() &&
                           fits(replaced->emitters[i].store, emitter);
        if (takes || emitter.counts.live == 0) continue;
        if (!emitter.store.make_room(emitter.counts.live)) return false;
    }
    return true;
}

void SavedInstances::fill_store(SavedEmitter& saved) {
    const StoreLayout& layout = saved.state.particles->layout;
    const std::size_t rows = saved.state.counts.live;
    const std::size_t columns = saved.slots.size() / sizeof(SlotNumber);
    std::size_t next = 0;
    fill_columns(saved.state.store, layout, rows, [&](SlotNumber slot) {
        while (next < columns && element_of<SlotNumber>(saved.slots, next) < slot) ++next;
        const bool is_saved = next < columns && element_of<SlotNumber>(saved.slots, next) == slot;
        return ColumnSource{is_saved ? &saved.floats[next * rows * sizeof(float)] : nullptr,
                            layout.slots[slot].constant};
    });
}

void SavedInstances::put(std::size_t index, InstanceState& replaced) {
    auto& [state, parameters, first_emitter] = instances_[index];
    const std::span<SavedEmitter> emitters = emitters_of(instances_[index]);
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        Store& store = emitters[i].state.store;
        if (store.bytes() == 0 && i < replaced.emitters.size()) {
            store = std::move(replaced.emitters[i].store);
            store.reset(emitters[i].state.particles->layout.columns);
        }
        fill_store(emitters[i]);
    }
    take_room(state.emitters, replaced.emitters);
    for (SavedEmitter& saved : emitters) state.emitters.push_back(std::move(saved.state));
    take_room(state.parameters, replaced.parameters);
    state.parameters.resize(parameters.size() / sizeof(float));
    std::ranges::copy(parameters, std::as_writable_bytes(std::span(state.parameters)).begin());
    state.handle = replaced.handle;
    replaced = std::move(state);
}

} // namespace motes::detail
