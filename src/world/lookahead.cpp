#include "world/lookahead.hpp"

#include "program/convoy.hpp"

#include <hwy/cache_control.h>

#include <array>
#include <atomic>

namespace motes::detail::lookahead {
namespace {

constexpr std::size_t emitter_lead = 2 * rows_lead;
constexpr std::size_t instance_lead = 3 * rows_lead;

/// g++ takes a function that only prefetches for one that does nothing, and drops the calls of it.
/// This is no instruction, but keeps them.
void keep_prefetches() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <class State>
void fetch(const State& state) {
    constexpr std::size_t line_bytes = 64;
    const auto* bytes = reinterpret_cast<const std::byte*>(&state);
    for (std::size_t at = 0; at < sizeof state; at += line_bytes) hwy::Prefetch(bytes + at);
    hwy::Prefetch(bytes + sizeof state - 1);
    keep_prefetches();
}

void fetch_row(const Store& store, std::span<const std::uint32_t> columns, std::size_t row) {
    for (const std::uint32_t column : columns) hwy::Prefetch(&store.at(column, row));
    keep_prefetches();
}

// To ask for more rows at once costs more than it saves. They are left to `Machine::Succession`.
void fetch_rows(const Store& store, const Program& program) {
    if (store.size() == 0 || store.size() > Convoy::most_rows) return;
    for (std::size_t row = store.first() - store.first() % max_lanes; row < store.end();
         row += max_lanes) {
        fetch_row(store, program.footprint.columns, row);
    }
}

} // namespace

// Births go to the last rows, and those fill the holes of the dead.
void fetch_for_step(const EmitterState& emitter) {
    const Store& store = emitter.store;
    fetch_rows(store, emitter.particles->step);
    if (store.size() != 0) fetch_row(store, emitter.particles->untouched, store.end() - 1);
}

void fetch_states(Instances instances, std::size_t i) {
    if (i + instance_lead < instances.size()) fetch(*instances[i + instance_lead]);
    if (i + emitter_lead >= instances.size()) return;
    for (const EmitterState& emitter : instances[i + emitter_lead]->emitters) fetch(emitter);
}

// The first particle decides for most instances, so these turns are short.
void fetch_for_culling(Instances instances, std::size_t i) {
    constexpr std::size_t lead = 4 * rows_lead;
    constexpr std::array<std::uint32_t, 3> position{slot::position, slot::position + 1,
                                                    slot::position + 2};
    const auto first_emitter = [&](std::size_t at) {
        const bool has_one = at < instances.size() && !instances[at]->emitters.empty();
        return has_one ? instances[at]->emitters.data() : nullptr;
    };
    if (i + 3 * lead < instances.size()) fetch(*instances[i + 3 * lead]);
    if (const EmitterState* emitter = first_emitter(i + 2 * lead)) fetch(*emitter);
    if (const EmitterState* emitter = first_emitter(i + lead);
        emitter != nullptr && emitter->store.size() != 0)
        fetch_row(emitter->store, position, emitter->store.first());
}

void fetch_for_drawing(Instances instances, std::size_t i, std::size_t emitter) {
    if (i + instance_lead < instances.size()) fetch(*instances[i + instance_lead]);
    if (i + emitter_lead < instances.size()) fetch(instances[i + emitter_lead]->emitters[emitter]);
    if (i + rows_lead >= instances.size()) return;
    const EmitterState& state = instances[i + rows_lead]->emitters[emitter];
    fetch_rows(state.store, state.particles->draw.now);
}

} // namespace motes::detail::lookahead
