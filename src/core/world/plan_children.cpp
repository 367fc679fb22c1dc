#include "core/world/follow.hpp"
#include "core/world/stages.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// The order of arrival must not count: it depends on where chunks and tasks happen to start.
bool is_queued_before(const QueuedRequest& a, const QueuedRequest& b) {
    if (a.list != b.list) return a.list < b.list;
    return a.time != b.time ? a.time < b.time : is_born_before(*a.request, *b.request);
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
                queue.push_back({std::uint64_t{it.emitter} << 32U | row, it.path.time, &it});
            }
        }
    }
    std::ranges::sort(std::span(queue).subspan(first), is_queued_before);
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
