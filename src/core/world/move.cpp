#include "core/world/compaction.hpp"
#include "core/world/stages.hpp"

#include <cmath>

namespace motes::detail {
namespace {

// The last rows come first. So those that fill a hole have had their step, and drawing, which runs
// the other way, starts with what is still in the cache.
void move_list(const Task& task, const EmitterProgram& emitter, const Program& step,
               Worker& worker) {
    Compaction compaction(worker.freed, worker.counts);
    worker.list.for_each_chunk(WorkList::Order::backward, [&](const Chunk& chunk) {
        worker.context.run(step, chunk);
        const std::span<const std::uint16_t> dead = worker.find_dead(chunk, true);
        if (emitter.is_watched()) worker.collector.after_moves(chunk, dead);
        const Values lives_left = worker.context.result(stepped::life_left);
        const Segment* segment = &chunk.segments.back();
        for (std::size_t i = dead.size(); i-- > 0;) {
            while (segment->first > chunk.first + dead[i]) --segment;
            const std::size_t row = chunk.index_of(*segment, dead[i]);
            const bool is_finite = !std::isnan(lives_left[dead[i]]);
            if (task.parts > 1) {
                worker.holes.push_back({segment->emitter, row, is_finite});
            } else {
                compaction.remove(*segment->emitter, row, is_finite);
            }
        }
    });
    compaction.finish();
    worker.list.clear();
}

// Instances that run another program wait for a later pass, so that a mix still fills its chunks.
void move_emitter(const Task& task, std::size_t index, Worker& worker) {
    const EmitterProgram& program = task.instances[0]->effect->emitters[index];
    const auto step_of = [index](const InstanceState* instance) {
        const ParticleProgram& layout = *instance->emitters[index].particles;
        return layout.resumes(instance->part) ? &*layout.rest_of_step : &layout.step;
    };
    std::array<InstanceState*, Workers::max_task_instances> later; // NOLINT(*-member-init)
    worker.list.clear();
    for (std::span instances = task.instances; !instances.empty();) {
        const Program* step = step_of(instances[0]);
        auto waiting = later.begin();
        for (InstanceState* instance : instances) {
            EmitterState& emitter = instance->emitters[index];
            const Range rows = task.rows_of(emitter.list);
            if (rows.size() == 0 || !instance->is_stepping(emitter)) continue;
            if (step_of(instance) != step) [[unlikely]] {
                *waiting++ = instance;
                continue;
            }
            worker.list.add(*instance, emitter, emitter.list.rows().part(rows.first, rows.size()),
                            rows.first);
        }
        move_list(task, program, *step, worker);
        instances = {later.begin(), waiting};
    }
}

} // namespace

void move(Task& task, Worker& worker) {
    const std::size_t first_hole = worker.holes.size();
    worker.collector.open_requests();
    for (std::size_t index = 0; index < task.instances[0]->emitters.size(); ++index)
        move_emitter(task, index, worker);
    task.holes = {&worker, {first_hole, worker.holes.size()}};
    task.requests_of_moves = {&worker, worker.collector.close_requests()};
}

void compact(const Task& task, Worker& worker) {
    if (task.part != 0 || task.parts == 1) return;
    Compaction compaction(worker.freed, worker.counts);
    for (EmitterState& emitter : task.instances[0]->emitters) {
        for (std::size_t part = task.parts; part-- > 0;) {
            const std::span holes = (&task)[part].holes.in(&Worker::holes);
            for (const Hole& hole : std::ranges::equal_range(holes, &emitter, {}, &Hole::emitter))
                compaction.remove(emitter, hole.row, hole.is_finite);
        }
    }
    compaction.finish();
}

} // namespace motes::detail
