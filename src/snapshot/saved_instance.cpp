#include "snapshot/saved_instance.hpp"

#include "geometry/pose.hpp"
#include "world/simulator.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

// A column is saved with its slot, so it is found again if a release stores other columns.
static_assert(slot::custom == 145, "the slots' numbers are part of the snapshot format");
using SlotNumber = std::uint32_t;

template <class Io, class AnyInstance>
void transfer_instance(Io& io, AnyInstance& it) {
    io(it.seed, it.user_data, it.backend, it.keep_alive, it.stopped, it.paused, it.stopped_at);
    io(it.detail, it.teleports, it.steps, it.lag, it.time_scale);
    io(it.stepped, it.shown, it.target, it.velocity, it.home, it.shift, it.parameters);
}

template <class Io, class AnyEmitter>
void transfer_emitter(Io& io, AnyEmitter& emitter) {
    auto& it = emitter.schedule;
    io(it.cycle_start, it.cycle_length, it.bursts_until, it.rate_carry, it.distance_carry);
    io(it.cycle, it.finished, emitter.seed);
    transfer_counts(io, emitter.counts);
}

bool is_sound(const InstanceState& it) {
    constexpr double most_lag = 1000;
    return it.backend <= Backend::gpu && it.detail >= 0 && it.detail <= 1 && it.steps >= 0 &&
           it.steps < most_saved_steps && it.stopped_at >= 0 && it.stopped_at < most_saved_steps &&
           std::abs(it.lag) < most_lag && it.time_scale >= 0 && it.time_scale <= 100 &&
           it.parameters.size() == it.effect->parameter_values.size() &&
           std::ranges::all_of(it.parameters, [](float value) { return std::isfinite(value); });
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

SlotNumber slot_at(std::span<const std::byte> slots, std::size_t column) {
    SlotNumber number = 0;
    std::memcpy(&number, &slots[column * sizeof(number)], sizeof(number));
    return number;
}

bool fits(const Store& store, const EmitterState& emitter) {
    return store.columns() == emitter.particles->layout.columns &&
           emitter.counts.live + max_lanes <= store.stride();
}

} // namespace

void write_instance(ByteWriter& out, const InstanceState& instance) {
    transfer_instance(out, instance);
    for (const EmitterState& emitter : instance.emitters) {
        transfer_emitter(out, emitter);
        out(emitter.particles == &emitter.program->open);
        const StoreLayout& layout = emitter.particles->layout;
        out.count(emitter.store.size() != 0 ? layout.columns : 0);
        if (emitter.store.size() == 0) continue;
        for (SlotNumber i = 0; i < layout.slots.size(); ++i) {
            if (layout.slots[i].column) out(i);
        }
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

SavedInstance::SavedInstance(ByteReader& in, std::shared_ptr<const EffectProgram> effect)
    : state_{.effect = std::move(effect)} {
    transfer_instance(in, state_);
    if (!in.require(is_sound(state_), "an instance's numbers are out of range")) return;
    state_.emitters.reserve(state_.effect->emitters.size());
    columns_.reserve(state_.effect->emitters.size());
    for (const EmitterProgram& program : state_.effect->emitters) read_emitter(in, program);
}

void SavedInstance::read_emitter(ByteReader& in, const EmitterProgram& program) {
    EmitterState& emitter = state_.emitters.emplace_back();
    emitter.program = &program;
    transfer_emitter(in, emitter);
    bool is_open = false;
    in(is_open);
    emitter.particles = is_open ? &program.open : &program.lean;
    const Counts& counts = emitter.counts;
    in.require(is_in_step(emitter, state_), "an emitter's clock does not match its instance's");
    in.require(counts.live == counts.spawned - counts.died && counts.live <= program.capacity,
               "an emitter's counts do not add up");

    const std::size_t columns = in.count(sizeof(SlotNumber));
    const std::span<const std::byte> slots = in.raw(columns * sizeof(SlotNumber));
    in.require(counts.live == 0 || columns > slot::id, "an emitter lacks columns");
    for (std::size_t i = 0; i < columns && !in.fault(); ++i) {
        const SlotNumber number = slot_at(slots, i);
        in.require(i <= slot::id ? number == i
                                 : number > slot_at(slots, i - 1) &&
                                       number < emitter.particles->layout.slots.size(),
                   "an emitter's columns are out of order");
    }
    columns_.push_back({slots, in.raw(counts.live * columns * sizeof(float))});
}

std::uint64_t SavedInstance::live() const {
    return counts_of(state_).live;
}

bool SavedInstance::reserve(const InstanceState* replaced) {
    for (std::size_t i = 0; i < state_.emitters.size(); ++i) {
        EmitterState& emitter = state_.emitters[i];
        emitter.store.reset(emitter.particles->layout.columns);
        const bool takes = replaced != nullptr && i < replaced->emitters.size() &&
                           fits(replaced->emitters[i].store, emitter);
        if (takes || emitter.counts.live == 0) continue;
        if (!emitter.store.make_room(emitter.counts.live)) return false;
    }
    return true;
}

void SavedInstance::put(InstanceState& replaced) && {
    for (std::size_t i = 0; i < state_.emitters.size(); ++i) {
        EmitterState& emitter = state_.emitters[i];
        const StoreLayout& layout = emitter.particles->layout;
        Store& store = emitter.store;
        if (store.bytes() == 0 && i < replaced.emitters.size()) {
            std::swap(store, replaced.emitters[i].store);
            store.reset(layout.columns);
        }
        store.append(emitter.counts.live);
        if (store.size() == 0) continue;

        const auto [slots, floats] = columns_[i];
        const std::size_t saved_columns = slots.size() / sizeof(SlotNumber);
        const std::size_t bytes = store.size() * sizeof(float);
        for (std::size_t number = 0, next = 0; number < layout.slots.size(); ++number) {
            const bool is_saved = next < saved_columns && slot_at(slots, next) == number;
            const auto& [column, constant] = layout.slots[number];
            if (column && is_saved) {
                std::memcpy(store.column(*column).data(), &floats[next * bytes], bytes);
            } else if (column) {
                std::ranges::fill(store.column(*column), constant);
            }
            next += is_saved ? 1 : 0;
        }
    }
    state_.handle = replaced.handle;
    replaced = std::move(state_);
}

} // namespace motes::detail
