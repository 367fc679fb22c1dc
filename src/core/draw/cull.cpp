#include "core/draw/draw_list_builder.hpp"

#include <algorithm>
#include <limits>

// The part of a draw-list builder that measures instances, and leaves out those that are not in
// view.
namespace motes::detail {
namespace {

constexpr float largest = std::numeric_limits<float>::max();
constexpr Bounds no_box{{largest, largest, largest}, {-largest, -largest, -largest}};

std::optional<Bounds> finite_box(Bounds box) {
    for (float* part : {&box.min.x, &box.min.y, &box.min.z, &box.max.x, &box.max.y, &box.max.z})
        *part = std::clamp(*part, -largest, largest);
    return box.min.x <= box.max.x ? std::optional(box) : std::nullopt;
}

/// Looks at a few particles only. That settles nearly every instance that is in view.
bool shows_a_sample(const InstanceState& instance, const Frustum& frustum) {
    constexpr std::size_t samples = 8;
    for (const EmitterState& emitter : instance.emitters) {
        if (emitter.on_gpu) return true; // Where its particles are is not known.
        if (emitter.program->style.type == DrawType::none) continue;
        const ParticleRows rows = emitter.list.rows();
        for (std::size_t row = 0; row < rows.count; row += rows.count / samples + 1) {
            Vec3 at = rows[row].vector(slot::position);
            if (emitter.program->local) at = to_world(instance.motion->shown, at);
            if (frustum.may_see({at, at})) return true;
        }
    }
    return false;
}

} // namespace

/// Returns the first part of the request's instances, where it has left those that are in view.
std::span<InstanceState*> DrawListBuilder::cull(const DrawRequest& request) {
    const Zone zone(simulation_->workers().profiler(), "motes::cull");
    const Frustum& frustum = request.frustum;
    const std::span instances = request.instances;
    simulation_->context().view = frustum.inputs();
    const bool culls = request.options.cull && frustum.has_edges();
    to_measure_.clear();
    are_alike_ = true;
    for (InstanceState* instance : instances) {
        are_alike_ =
            are_alike_ && instance->drawing.layer == 0 && instance->backend == Backend::cpu;
        extrapolate(*instance, request.remainder, simulation_->context());
        if (culls && !shows_a_sample(*instance, frustum)) to_measure_.push_back(instance);
    }
    simulation_->open_stages();
    for_each_effect(instances,
                    [&](auto some) { simulation_->prepare_collision(some, BodyView::ahead); });
    if (to_measure_.empty()) return instances;

    measure(to_measure_);
    std::size_t next = 0;
    const auto out_of_view = std::ranges::remove_if(instances, [&](const InstanceState* instance) {
        if (next == to_measure_.size() || instance != to_measure_[next]) return false;
        const std::optional<Bounds> box = finite_box(boxes_[next++]);
        return !box || !frustum.may_see(*box);
    });
    return instances.first(instances.size() - out_of_view.size());
}

/// Fills `boxes_`, without packing any particle.
void DrawListBuilder::measure(std::span<InstanceState* const> instances) {
    for_each_effect(instances, [&](std::span<InstanceState* const> some) {
        for (std::size_t i = 0; i < some[0]->emitters.size(); ++i) {
            some[0]->effect->emitters[i].for_each_style(
                false, [&](const Style& style) { add_tasks(some, i, style); });
        }
    });
    spawn_previews();
    std::size_t count = 0;
    for (DrawTask& task : tasks_) task.output = std::exchange(count, count + task.instances.size());
    task_boxes_.assign(count, no_box);
    run("motes::measure", [&](const DrawTask& task, Worker& worker) {
        const std::span boxes = std::span(task_boxes_).subspan(task.output);
        task.draws_strips() ? strips_[worker.index].measure(task, boxes, worker)
                            : packers_[worker.index].measure(task, boxes, worker);
    });

    boxes_.assign(instances.size(), no_box);
    for (const DrawTask& task : tasks_) {
        Bounds* boxes = &boxes_[static_cast<std::size_t>(task.instances.data() - instances.data())];
        for (std::size_t i = 0; i < task.instances.size(); ++i)
            boxes[i] = joined(boxes[i], task_boxes_[task.output + i]);
    }
    drop_tasks();
}

std::optional<Bounds> DrawListBuilder::bounds(InstanceState& instance, double remainder) {
    simulation_->context().view = Frustum().inputs();
    extrapolate(instance, remainder, simulation_->context());
    InstanceState* const only = &instance;
    simulation_->prepare_collision({&only, 1}, BodyView::ahead);
    measure({&only, 1});
    return finite_box(boxes_[0]);
}

} // namespace motes::detail
