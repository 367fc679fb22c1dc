#include "gpu/birth_plan.hpp"

#include <algorithm>

namespace motes::detail {

void BirthPlan::take(BirthQueue& queue, std::uint64_t births, const EmitterState& emitter,
                     std::uint64_t room, double span) {
    wanted = births;
    most_live = std::min(at_most_32_bits(emitter.counts.live + room), emitter.program->capacity);
    count = std::min(at_most_32_bits(wanted), most_live);
    stretches.clear();
    for (std::uint32_t first = 0; first < count;) {
        const BirthRun run = queue.take_run(count - first);
        stretches.push_back(
            {first, static_cast<float>(span - run.first), static_cast<float>(run.interval),
             static_cast<float>((run.first - run.cycle_start) * run.progress_per_step),
             static_cast<float>(run.progress_per_step)});
        first += static_cast<std::uint32_t>(run.count);
    }
}

} // namespace motes::detail
