#include "core/api/state.hpp"
#include "core/memory/exceptions.hpp"

#include <algorithm>
#include <new>

// A world keeps the memory of its fullest moment, so that a steady frame allocates nothing. It
// gives that back when it has needed far less for a whole second.
namespace motes {

void World::State::watch_memory(std::uint64_t births) {
    // What is born and dies in one frame takes scratch, though no block.
    constexpr std::size_t birth_bytes = 64;
    constexpr std::size_t always_kept = std::size_t{2} << 20U;
    const detail::BlockPool& pool = simulation.pool();
    memory.need =
        std::max<std::size_t>(memory.need, pool.used_bytes() + births * birth_bytes +
                                               instances.size() * sizeof(detail::InstanceState));
    memory.peak = std::max({memory.peak, memory.need, pool.bytes()});
    if (static_cast<double>(memory.steps) < settings.step_rate) return;

    // If this fails, it is tried again later.
    detail::fits_in_memory([&] {
        if (!memory.has_restored) restored = detail::Instances(tag);
        instances.forget_unused_effects(restored);
        restored.forget_unused_effects(instances);
        if (memory.peak > 4 * memory.need + always_kept) trim();
    });
    memory = {.peak = memory.peak, .trims_drawing = memory.trims_drawing};
}

// The blocks that are left are scattered over the pool's slabs, so they are copied to a new pool.
void World::State::trim() {
    detail::BlockPool pool;
    detail::Array<detail::ParticleList> copies;
    instances.for_each([&](const detail::InstanceState& instance) {
        for (const detail::EmitterState& emitter : instance.emitters) {
            const detail::ParticleList& list = emitter.list;
            detail::ParticleList& copy = copies.emplace_back(list.columns());
            if (!copy.reserve(list.size(), pool)) detail::throw_or_abort(std::bad_alloc());
            detail::copy_rows(list.rows(), copy.append(list.size()), list.columns());
        }
    });
    auto copy = copies.begin();
    instances.for_each([&](const detail::InstanceState& instance) {
        for (detail::EmitterState& emitter : instance.emitters) emitter.list = *copy++;
    });
    simulation.pool() = std::move(pool);
    memory.trims_drawing = true;
    draw_lists = detail::DrawListBuilder(simulation, conventions);
    listed = decltype(listed)();

    simulation.workers().shrink();
    simulation.events().shrink();
    instances.shrink();
    restored = detail::Instances(tag);
    snapshot = {};
    for (detail::Array<Ended>* list : {&ended, &unreported}) list->shrink_to_fit();
    due = detail::Array<detail::InstanceState*>();
    given = decltype(given)();
    wanted_ids = decltype(wanted_ids)();
    rows = detail::Array<std::size_t>();
    memory.peak = 0;
}

bool World::trim() {
    const auto call = state_->enter();
    if (state_->busy) return false;
    state_->ended.clear();
    state_->simulation.events().withdraw();
    state_->trim();
    state_->last_list = {};
    return true;
}

MemoryStats World::memory() const {
    return state_->heap->stats();
}

} // namespace motes
