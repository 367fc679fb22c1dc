#include "draw/draw_list_builder.hpp"

#include <algorithm>
#include <limits>

// The part of a draw-list builder that measures instances, and leaves out those that are not in
// view.
namespace motes::detail {
namespace {

constexpr float largest = std::numeric_limits<float>::max();
constexpr Bounds no_box{{largest, largest, largest}, {-largest, -largest, -largest}};

std::optional<Bounds> finite_box(Bounds box) {
    for (Vec3* corner : {&box.min, &box.max}) {
        for (float* part : {&corner->x, &corner->y, &corner->z})
            *part = std::clamp(*part, -largest, largest);
    }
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

void DrawListBuilder::cull(Instances& instances, const Frustum& frustum, bool culls,
                           double remainder) {
    simulation_->context().view = frustum.inputs();
    culls = culls && frustum.has_edges();
    in_view_.clear();
    doubtful_.clear();
    instances.for_each([&](InstanceState& instance) {
        Extrapolation::begin_span(instance, remainder, simulation_->context());
        in_view_.push_back(&instance);
        if (culls && !shows_a_sample(instance, frustum)) doubtful_.push_back(&instance);
    });
    simulation_->open_stages();
    for_each_effect(in_view_,
                    [&](auto some) { simulation_->prepare_collision(some, BodyView::ahead); });
    if (doubtful_.empty()) return;

    measure(doubtful_);
    std::size_t next = 0;
    std::size_t kept = 0;
    for (InstanceState* instance : in_view_) {
        if (next < doubtful_.size() && instance == doubtful_[next]) {
            const std::optional<Bounds> box = finite_box(boxes_[next++]);
            if (!box || !frustum.may_see(*box)) continue;
        }
        in_view_[kept++] = instance;
    }
    in_view_.resize(kept);
}

/// Fills `boxes_`, without packing any particle.
void DrawListBuilder::measure(std::span<InstanceState* const> instances) {
    for_each_effect(instances, [&](std::span<InstanceState* const> some) {
        const std::vector<EmitterProgram>& emitters = some[0]->effect->emitters;
        for (std::size_t i = 0; i < emitters.size(); ++i) {
            if (emitters[i].style.type != DrawType::none) extrapolation_.add_tasks(some, i);
        }
    });
    extrapolation_.spawn_previews();
    std::size_t count = 0;
    for (DrawTask& task : extrapolation_.tasks())
        task.output = std::exchange(count, count + task.instances.size());
    task_boxes_.assign(count, no_box);
    extrapolation_.run([&](const DrawTask& task, Worker& worker) {
        packers_[worker.index].measure(task, std::span(task_boxes_).subspan(task.output), worker);
    });

    boxes_.assign(instances.size(), no_box);
    for (const DrawTask& task : extrapolation_.tasks()) {
        Bounds* boxes = &boxes_[static_cast<std::size_t>(task.instances.data() - instances.data())];
        for (std::size_t i = 0; i < task.instances.size(); ++i)
            boxes[i] = joined(boxes[i], task_boxes_[task.output + i]);
    }
    extrapolation_.clear();
}

std::optional<Bounds> DrawListBuilder::bounds(InstanceState& instance, double remainder) {
    simulation_->context().view = Frustum().inputs();
    Extrapolation::begin_span(instance, remainder, simulation_->context());
    InstanceState* const only = &instance;
    simulation_->prepare_collision({&only, 1}, BodyView::ahead);
    measure({&only, 1});
    return finite_box(boxes_[0]);
}

} // namespace motes::detail
