#pragma once

#include "core/conventions/records.hpp"
#include "core/draw/depth_sort.hpp"
#include "core/draw/draw_output.hpp"
#include "core/draw/frame_history.hpp"
#include "core/draw/instance_sort.hpp"
#include "core/draw/interleaver.hpp"
#include "core/draw/packer.hpp"
#include "core/draw/strip_builder.hpp"
#include "core/memory/array.hpp"

#include <cstddef>
#include <optional>
#include <span>

namespace motes::detail {

/// What a draw list is to show.
struct DrawRequest {
    std::span<InstanceState*> instances; ///< Those of one effect stand together. It reorders them.
    std::span<const DeviceBatch> on_gpu;
    const Frustum& frustum;
    const DrawListOptions& options;
    double remainder; ///< The present is so far past the world's last step.
};

/// Makes draw lists of the present.
class DrawListBuilder {
public:
    DrawListBuilder(Simulation& simulation, const Converter& conventions);

    /// Without the memory for all its records, the list lacks some.
    void build(DrawRequest request, DrawOutput& output);

    /// Puts instances in the order in which `build` draws those of each effect.
    void sort(std::span<InstanceState*> instances, const Frustum& frustum, InstanceOrder order) {
        instance_sort_.sort(instances, frustum, order);
    }

    /// A box round all that an instance draws.
    std::optional<Bounds> bounds(InstanceState& instance, double remainder);

    /// Frees the blocks of the last tasks, as after an exception. It takes no memory.
    void drop_tasks();

    FrameHistory history;

private:
    /// Where a list's records go.
    struct Targets {
        float* records = nullptr;
        float* vertices = nullptr;
        bool is_mapped = false;   ///< They are never read.
        bool strips_stay = false; ///< `vertices` is where the one worker has built them.

        [[nodiscard]] float* of(const DrawTask& task) const {
            return task.draws_strips() ? vertices : records;
        }
    };

    // The stages, some of which are in files of their own.
    std::span<InstanceState*> cull(const DrawRequest& request);
    void measure(std::span<InstanceState* const> instances);
    void plan(const DrawRequest& request, DrawOutput& output);
    void plan_emitter(std::span<InstanceState* const> instances, std::size_t emitter,
                      const Style& style, const DrawListOptions& options);
    void plan_pieces(InstanceOrder order);
    void add_tasks(std::span<InstanceState* const> instances, std::size_t emitter,
                   const Style& style);
    void spawn_previews();
    void build_strips(const Frustum& frustum);
    Targets count(std::span<std::byte> memory, DrawOutput& output);
    void pack(const DrawTask& task, const Targets& to, Worker& worker);
    void finish(const DrawTask& task, float* records) const;
    void sort_and_batch(std::span<const DrawTask> tasks, const DrawRequest& request,
                        const Targets& to, Batcher& batcher);
    void add_runs(std::span<const DrawTask> tasks, const Frustum& frustum, const Targets& to,
                  Batcher& batcher);
    void add_to_sort(const DrawTask& task, Range words);

    void run(const char* zone, auto stage) {
        simulation_->workers().run(zone, tasks_, work_, stage);
    }

    Simulation* simulation_;
    const StripKernels* kernels_;
    RecordConverter converter_;
    Axes axes_;
    ColorSpace color_space_;
    Array<DrawTask> tasks_;
    std::size_t work_ = 0;  ///< About how many particles they have.
    bool are_alike_ = true; ///< All the instances have the layer 0, and are on the CPU.
    Array<DrawPiece> pieces_;
    Array<Packer> packers_;       ///< By worker.
    Array<StripBuilder> strips_;  ///< By worker.
    Array<AlignedFloats> staged_; ///< By worker: a task's records, on their way to their places.
    Array<InstanceState*> to_measure_; ///< Those that must be measured to be culled.
    Array<Bounds> boxes_;              ///< Of the instances that were measured.
    Array<Bounds> task_boxes_;

    InstanceSort instance_sort_;
    Interleaver interleaver_;
    AlignedFloats unsorted_;
    AlignedFloats nearness_;
    DepthSort depth_sort_;
};

} // namespace motes::detail
