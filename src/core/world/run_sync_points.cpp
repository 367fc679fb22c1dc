#include "core/world/stages.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

void find_contacts(const InstanceState& instance, const EmitterState& emitter, Worker& worker) {
    const bool flat = emitter.program->is_flat;
    constexpr std::size_t id = 3;
    constexpr std::size_t found = id + 1; // The arrays that `exchange` lists.
    const ParticleRows rows = emitter.list.rows();
    const std::size_t stride = ((blocks_for(rows.count) + 1) | 1U) * block_rows;
    float* const arrays = at_least(stride * (found + exchange::count), worker.contact_arrays);
    const auto array = [&](std::size_t index) { return arrays + index * stride; };

    const std::size_t axes = flat ? 2 : 3;
    const std::size_t exchanged = emitter.columns();
    read_columns(rows, slot::position, axes, {array(0), stride});
    read_columns(rows, slot::id, 1, {array(id), stride});
    read_columns(rows, exchanged + exchange::radius, 1, {array(found + exchange::radius), stride});
    float* const push = array(found + exchange::push);
    // Particles at one place part along a way that their ids choose, and that is mirrored too.
    const auto mirror = [&](float* x) {
        if (instance.motion->modifiers.mirror && !emitter.program->local)
            std::transform(x, x + rows.count, x, std::negate());
    };
    mirror(array(0));
    worker.contacts.find({.balls = {rows.count,
                                    {array(0), array(1), flat ? nullptr : array(2)},
                                    array(found + exchange::radius)},
                          .id = array(id),
                          .push = {push, push + stride, flat ? nullptr : push + 2 * stride},
                          .touches = array(found + exchange::touches)});
    mirror(push);
    write_columns({push, stride}, rows, exchanged + exchange::push, axes);
    write_columns({array(found + exchange::touches), stride}, rows, exchanged + exchange::touches,
                  1);
}

void run_sync_point(std::span<InstanceState* const> instances, std::size_t index,
                    const ParticleProgram& layout, const SyncPoint& point, Worker& worker) {
    const auto for_each_emitter = [&](auto visit) {
        for (InstanceState* instance : instances) {
            EmitterState& emitter = instance->emitters[index];
            if (emitter.particles == &layout && !emitter.list.empty() &&
                !layout.resumes(instance->part) && instance->is_stepping(emitter))
                visit(*instance, emitter);
        }
    };
    worker.list.clear();
    for_each_emitter([&](InstanceState& instance, EmitterState& emitter) {
        worker.list.add(instance, emitter, emitter.list.rows(), 0);
    });
    worker.list.for_each_chunk(WorkList::Order::forward, [&](const Chunk& chunk) {
        worker.context.run(point.before, chunk);
        if (point.callback) run_callback(*point.callback, chunk, worker);
    });
    if (point.callback) return;
    for_each_emitter([&](const InstanceState& instance, const EmitterState& emitter) {
        find_contacts(instance, emitter, worker);
    });
}

} // namespace

void run_sync_points(const Task& task, Worker& worker) {
    if (task.part != 0) return;
    const std::vector<EmitterProgram>& emitters = task.instances[0]->effect->emitters;
    for (std::size_t index = 0; index < emitters.size(); ++index) {
        if (emitters[index].lean.sync_points.empty()) continue;
        const auto variant_of = [&](const InstanceState* it) {
            return it->emitters[index].particles;
        };
        for (const InstanceState* instance : task.instances) {
            const ParticleProgram* layout = variant_of(instance);
            if (*std::ranges::find(task.instances, layout, variant_of) != instance) continue;
            for (const SyncPoint& point : layout->sync_points)
                run_sync_point(task.instances, index, *layout, point, worker);
        }
    }
}

} // namespace motes::detail
