#include "core/world/priorities.hpp"

#include "core/world/simulation.hpp"

#include <algorithm>
#include <tuple>

namespace motes::detail {

void Priorities::share_room(std::span<const Task> tasks, std::uint64_t births_left,
                            Instances& instances, Simulation& simulation) {
    std::uint64_t all = 0;
    for (const Task& task : tasks) {
        for (const SpawnBatch& batch : task.batches.in(&Worker::batches)) all += batch.admitted;
    }
    if (all <= std::min(simulation.room(), births_left)) return;

    claims_.clear();
    std::size_t effect = 0;
    for (const Task& task : tasks) {
        effect +=
            &task != tasks.data() && task.instances[0]->table != (&task)[-1].instances[0]->table
                ? 1
                : 0;
        for (SpawnBatch& batch : task.batches.in(&Worker::batches))
            claims_.push_back({batch.instance->budget.priority, effect, &batch});
    }
    std::ranges::sort(claims_, {}, [](const Claim& it) {
        return std::tuple(-std::int64_t{it.priority}, it.effect, it.batch->emitter);
    });
    std::uint64_t granted = 0;
    for (auto first = claims_.begin(), end = first; first != claims_.end(); first = end) {
        std::uint64_t wanted = granted;
        for (; end != claims_.end() && end->priority == first->priority; ++end)
            wanted += end->batch->admitted;
        wanted = std::min(wanted, births_left);
        for (const std::size_t spared : {1U, 0U}) {
            if (wanted > simulation.room())
                evict(wanted - simulation.room(), first->priority, spared, instances, simulation);
        }
        for (const Claim& claim : std::span(first, end)) {
            claim.batch->admitted =
                std::min(claim.batch->admitted, std::min(wanted, simulation.room()) - granted);
            granted += claim.batch->admitted;
        }
    }
}

// All the emitters of the lowest priority lose the same share, from their oldest rows on, so they
// grow thinner. Each keeps `spared` particles.
void Priorities::evict(std::uint64_t count, std::int32_t below, std::size_t spared,
                       Instances& instances, Simulation& simulation) {
    const auto spare_rows = [=](const EmitterState& it) {
        return it.list.size() - std::min(it.list.size(), spared);
    };
    while (count != 0) {
        std::int32_t lowest = below;
        std::uint64_t live = 0;
        instances.for_each([&](const InstanceState& instance) {
            if (instance.budget.priority > lowest || instance.budget.priority == below) return;
            std::uint64_t own = 0;
            for (const EmitterState& emitter : instance.emitters) own += spare_rows(emitter);
            if (own == 0) return;
            live = instance.budget.priority == lowest ? live + own : own;
            lowest = instance.budget.priority;
        });
        if (live == 0) return;
        const std::uint64_t taken = std::min(count, live);
        std::uint64_t owed = 0; // In shares of 1 / `live`.
        instances.for_each([&](InstanceState& instance) {
            if (instance.budget.priority != lowest) return;
            for (EmitterState& emitter : instance.emitters) {
                owed += spare_rows(emitter) * taken;
                emitter.list.drop_front(owed / live, simulation.pool());
                emitter.list.release_spare(simulation.pool());
                simulation.count(emitter, {.died = owed / live});
                owed %= live;
            }
        });
        count -= taken;
        evicted += taken;
    }
}

} // namespace motes::detail
