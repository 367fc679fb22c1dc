#include "core/world/follow.hpp"
#include "core/world/stages.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// By their lists, and then as `is_born_before`. The order of arrival must not count: it depends on
// where chunks and tasks happen to start.
void sort_queue(std::span<QueuedRequest> queue, StableSort<QueuedRequest>& sort) {
    sort.by(queue, [](const QueuedRequest& it) { return static_cast<std::uint32_t>(it.order); });
    sort.by(queue,
            [](const QueuedRequest& it) { return static_cast<std::uint32_t>(it.order >> 32U); });
    sort.by(queue, [](const QueuedRequest& it) { return sort_key(it.time + 0.0F); });
    sort.by(queue, [](const QueuedRequest& it) { return static_cast<std::uint32_t>(it.list); });
    sort.by(queue,
            [](const QueuedRequest& it) { return static_cast<std::uint32_t>(it.list >> 32U); });
    for (auto first = queue.begin(), end = first; first != queue.end(); first = end) {
        end = std::find_if(first + 1, queue.end(), [&](const QueuedRequest& it) {
            return it.order != first->order || it.list != first->list || it.time != first->time;
        });
        if (end - first > 1)
            sort.by({first, end}, [](const QueuedRequest& it) { return it.request->key; });
    }
}

} // namespace

// An emitter's capacity also bounds its children in a span, or those with no life would have none.
void plan_children(Task& task, Worker& worker) {
    task.batches = {};
    if (task.part != 0) return;
    Array<QueuedRequest>& queue = worker.queue;
    const std::size_t first = queue.size();
    for (Task& part : std::span(&task, task.parts)) {
        for (Output* made : {&part.requests_of_moves, &part.requests_of_births}) {
            for (const SpawnRequest& it : std::exchange(*made, {}).in(&Worker::requests)) {
                const auto row = static_cast<std::uint64_t>(it.instance - task.instances[0]);
                queue.push_back(
                    {std::uint64_t{it.emitter} << 32U | row, it.order, it.path.time, &it});
            }
        }
    }
    sort_queue(std::span(queue).subspan(first), worker.queue_sort);
    if (!task.instances[0]->effect->followers.empty()) take_last_frames(task, first, worker);

    const std::size_t first_batch = worker.batches.size();
    for (std::size_t begin = first, end = first; begin < queue.size(); begin = end) {
        std::uint64_t wanted = 0;
        for (; end < queue.size() && queue[end].list == queue[begin].list; ++end)
            wanted += queue[end].request->count;
        InstanceState& instance = *queue[begin].request->instance;
        EmitterState& emitter = instance.emitters[queue[begin].request->emitter];
        const std::uint64_t span = worker.context.step().serial;
        if (std::exchange(emitter.children_span, span) != span) emitter.children = 0;
        SpawnBatch batch{&instance, &emitter, wanted, {begin, end}};
        batch.admitted = std::min(batch.admitted, emitter.program->capacity - emitter.children);
        worker.batches.push_back(batch);
    }
    task.batches = {&worker, {first_batch, worker.batches.size()}};
}

} // namespace motes::detail
