#pragma once

#include "draw/batcher.hpp"
#include "draw/depth_sort.hpp"
#include "draw/extrapolation.hpp"
#include "draw/packer.hpp"
#include "world/instances.hpp"

#include <motes/draw_list.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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

    /// Follows an exception. It takes no memory.
    void drop_work() { extrapolation_.clear(); }

private:
    /// One emitter, in instances of its effect that are in view and have one `material_scale`.
    struct Job {
        const Style* style = nullptr;
        std::size_t emitter = 0;
        std::span<InstanceState* const> instances{};
        InstanceState* const* first_of_effect = nullptr;
        float scale = 1;
        Range tasks{};
    };

    // The stages. Those of culling are in cull.cpp.
    void cull(Instances& instances, const Frustum& frustum, bool culls, double remainder);
    void measure(std::span<InstanceState* const> instances);
    void plan();
    void add_jobs(std::span<InstanceState* const> instances, std::size_t emitter);
    void build_strips(const Frustum& frustum);
    [[nodiscard]] bool count();
    void pack();
    void sort_and_batch(std::span<const DeviceBatch> on_gpu);

    [[nodiscard]] std::span<DrawTask> tasks_of(const Job& job);
    [[nodiscard]] float* strips_of(const DrawTask& task) const;
    [[nodiscard]] std::span<float> records_of(const Job& job);
    void add_to_sort(const DrawTask& task, float scale);

    Simulation* simulation_;
    Extrapolation extrapolation_;
    std::vector<Packer> packers_; ///< By worker.
    std::vector<InstanceState*> in_view_;
    std::vector<InstanceState*> doubtful_; ///< Those that must be measured to be culled.
    std::vector<Bounds> boxes_;            ///< Of the instances that were measured.
    std::vector<Bounds> task_boxes_;
    std::vector<Job> jobs_;
    std::vector<std::shared_ptr<const EffectProgram>> effects_; ///< They own the batches' styles.

    AlignedFloats records_;
    AlignedFloats vertices_; ///< The strips that are not sorted, if several workers have made them.
    AlignedFloats unsorted_;
    AlignedFloats nearness_;
    DepthSort depth_sort_;
    Batcher batcher_;
};

} // namespace motes::detail
