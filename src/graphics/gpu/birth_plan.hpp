#pragma once

#include "core/world/birth_queue.hpp"
#include "core/world/instance.hpp"
#include "graphics/gpu/layout.hpp"

#include <cstdint>
#include <vector>

namespace motes::detail {

/// Hands out births a run at a time, for a shader to spread.
class RunQueue : public BirthQueue {
public:
    /// Takes as many of the next as come from one run, but at least one and at most `most`.
    BirthRun take_run(std::uint64_t most);
};

/// The births of an emitter's own schedule in a span.
struct BirthPlan {
    std::uint64_t wanted = 0;
    std::uint32_t max_live = 0; ///< That there may be after them.
    std::uint32_t count = 0;    ///< That may fit.
    std::vector<BirthStretch> stretches{};

    /// Fills it from a queue that `plan_births` has filled, if the world has this much room.
    void take(RunQueue& queue, std::uint64_t births, const EmitterState& emitter,
              std::uint64_t room, double span);
};

} // namespace motes::detail
