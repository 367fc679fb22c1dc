#pragma once

#include "draw/batcher.hpp"
#include "draw/depth_sort.hpp"
#include "draw/packer.hpp"
#include "memory/array.hpp"
#include "world/instances.hpp"

#include <motes/draw_list.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace motes::detail {

/// Makes draw lists of the present, which is `remainder` past the world's last step.
class DrawListBuilder {
public:
    explicit DrawListBuilder(Simulation& simulation);

    /// Each batch on the GPU follows what is drawn here of its emitter, or if it is sorted of its
    /// layer. The list is valid until the next call.
    DrawList build(Instances& instances, std::span<const DeviceBatch> on_gpu,
                   const Frustum& frustum, bool culls, double remainder);

    /// A box round all that an instance draws. It leaves the last list as it is.
    std::optional<Bounds> bounds(InstanceState& instance, double remainder);

    /// Frees the blocks of the last tasks, as after an exception. It takes no memory.
    void drop_tasks();

private:
    // The stages, some of which are in cull.cpp and extrapolation.cpp.
    void cull(Instances& instances, const Frustum& frustum, bool culls, double remainder);
    void measure(std::span<InstanceState* const> instances);
    void plan();
    void plan_emitter(std::span<InstanceState* const> instances, std::size_t emitter);
    void add_tasks(std::span<InstanceState* const> instances, std::size_t emitter);
    void spawn_previews();
    void build_strips(const Frustum& frustum);
    void count();
    void pack();
    void sort_and_batch(std::span<const DeviceBatch> on_gpu);

    void add_to_sort(const DrawTask& task);
    void add_as_listed(std::span<const DrawTask> tasks);
    [[nodiscard]] float* strips_of(const DrawTask& task);

    void run(auto stage) { simulation_->workers().run(tasks_, work_, stage); }

    Simulation* simulation_;
    Array<DrawTask> tasks_;
    std::size_t work_ = 0;  ///< About how many particles they have.
    Array<Packer> packers_; ///< By worker.
    Array<InstanceState*> in_view_;
    Array<InstanceState*> doubtful_; ///< Those that must be measured to be culled.
    Array<Bounds> boxes_;            ///< Of the instances that were measured.
    Array<Bounds> task_boxes_;
    Array<std::shared_ptr<const EffectProgram>> effects_; ///< They own the batches' styles.

    AlignedFloats records_;
    AlignedFloats vertices_; ///< The strips that are not sorted, if several workers have made them.
    AlignedFloats unsorted_;
    AlignedFloats nearness_;
    DepthSort depth_sort_;
    Batcher batcher_;
};

} // namespace motes::detail
