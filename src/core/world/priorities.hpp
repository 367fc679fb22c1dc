#pragma once

#include "core/world/worker.hpp"

namespace motes::detail {

class Simulation;

/// Shares out too little room by the instances' priorities.
class Priorities {
public:
    /// Lowers what the tasks' batches are admitted, the least important first, until they fit and
    /// are at most `births_left`. Where that is not enough, particles of lower priorities end.
    void share_room(std::span<const Task> tasks, std::uint64_t births_left, Instances& instances,
                    Simulation& simulation);

    std::uint64_t evicted = 0; ///< So far.

private:
    struct Claim {
        std::int32_t priority;
        std::size_t effect;
        SpawnBatch* batch;
    };

    void evict(std::uint64_t count, std::int32_t below, std::size_t spared, Instances& instances,
               Simulation& simulation);

    Array<Claim> claims_;
};

} // namespace motes::detail
