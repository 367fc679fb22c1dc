#include "graphics/gpu/birth_plan.hpp"

#include <algorithm>

namespace motes::detail {

BirthRun RunQueue::take_run(std::uint64_t most) {
    if (!others_.empty()) settle();
    BirthRun taken = *earliest_.run;
    taken.first = earliest_.next();
    std::uint64_t high = std::min(most, taken.count - earliest_.taken);
    for (taken.count = 1; taken.count < high;) {
        const std::uint64_t middle = high - (high - taken.count) / 2;
        if (others_.empty() ||
            others_.front() < Pending{earliest_.run, earliest_.taken + middle - 1}) {
            taken.count = middle;
        } else {
            high = middle - 1;
        }
    }
    earliest_.taken += taken.count;
    return taken;
}

void BirthPlan::take(RunQueue& queue, std::uint64_t births, const EmitterState& emitter,
                     std::uint64_t room, double span) {
    wanted = births;
    max_live = std::min(at_most_32_bits(emitter.counts.live + room), emitter.program->capacity);
    count = std::min(at_most_32_bits(wanted), max_live);
    stretches.clear();
    for (std::uint32_t first = 0; first < count;) {
        // A burst that does not fit is taken whole, so that it keeps its spacing.
        const BirthRun run = queue.take_run(wanted - first);
        stretches.push_back(
            {first, static_cast<float>(span - run.first), static_cast<float>(run.interval),
             static_cast<float>((run.first - run.cycle_start) * run.progress_per_step),
             static_cast<float>(run.progress_per_step), run.burst_size()});
        first += std::min(at_most_32_bits(run.count), count - first);
    }
}

} // namespace motes::detail
