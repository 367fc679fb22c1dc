#include "core/world/column_copies.hpp"
#include "core/world/stages.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

void find_contacts(const InstanceState& instance, const EmitterState& emitter, Worker& worker) {
    const bool flat = emitter.program->is_flat;
    constexpr std::size_t found = 3; // The arrays that `exchange` lists follow the position.
    constexpr std::size_t radius = found + exchange::radius;
    constexpr std::size_t push = found + exchange::push;
    constexpr std::size_t touches = found + exchange::touches;
    const ColumnCopies copies(worker.context.interpreter().kernels(), emitter.list.rows(),
                              found + exchange::count, worker.contact_arrays);
    const auto vector = [&](std::size_t x) {
        return std::array{copies[x].data(), copies[x + 1].data(),
                          flat ? nullptr : copies[x + 2].data()};
    };
    // Particles at one place part along a way that their rows choose, and that is mirrored too.
    const auto mirror = [&](std::span<float> x) {
        if (instance.motion->modifiers.mirror && !emitter.program->local)
            std::ranges::transform(x, x.begin(), std::negate());
    };

    const std::size_t axes = flat ? 2 : 3;
    const std::size_t exchanged = emitter.columns();
    copies.read(slot::position, 0, axes);
    copies.read(exchanged + exchange::radius, radius, 1);
    mirror(copies[0]);
    const auto [x, y, z] = vector(0);
    worker.contacts.find({.balls = {emitter.list.size(), {x, y, z}, copies[radius].data()},
                          .push = vector(push),
                          .touches = copies[touches].data()});
    mirror(copies[push]);
    copies.write(exchanged + exchange::push, push, axes);
    copies.write(exchanged + exchange::touches, touches, 1);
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
