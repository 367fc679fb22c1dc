#pragma once

#include "draw/batcher.hpp"
#include "draw/depth_order.hpp"
#include "draw/packer.hpp"

#include <motes/draw_list.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// Makes draw lists: chooses what is in view, puts it in order, and packs it. The present is
/// `remainder` past the world's last step.
class Painter {
public:
    /// Instances of one effect stand together. Each batch on the GPU follows what is drawn here of
    /// its emitter, or if it is sorted of its layer. The list is valid until the next call.
    DrawList paint(std::span<InstanceState* const> instances, std::span<const DeviceBatch> on_gpu,
                   const Sight& sight, bool cull, double remainder, Simulator& simulator);

    /// Leaves the last list as it is.
    std::optional<Bounds> measure(const InstanceState& instance, double remainder,
                                  Simulator& simulator);

    /// Follows an exception. It takes no memory, and leaves the last list as it is.
    void drop_work() {
        packer_ = {};
        depth_order_ = {};
    }

private:
    /// One emitter, in all the instances of its effect that are in view.
    struct Job {
        const Style* style;
        std::size_t emitter;
        std::size_t first_instance;
        std::size_t instances;
    };

    void plan_jobs();
    void paint_job(const Job& job);

    Packer packer_;
    DepthOrder depth_order_;
    Batcher batcher_;
    std::vector<const InstanceState*> in_view_;
    std::vector<Job> jobs_;
    std::vector<std::shared_ptr<const EffectProgram>> effects_; ///< They own the batches' styles.
};

} // namespace motes::detail
