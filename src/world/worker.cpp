#include "world/worker.hpp"

#include <utility>

namespace motes::detail {

Worker::Worker(const Kernels& kernels, const StepContext& step, const JobRunner& jobs)
    : context(kernels, step), aside(kernels, step), contacts(collide_kernels(kernels.name)) {
    if (jobs.workers() > 1) contacts.share_with(jobs);
}

void Worker::clear() {
    context.interpreter().forget_programs();
    aside.interpreter().forget_programs();
    collector.requests.clear();
    holes.clear();
    runs.clear();
    batches.clear();
}

std::span<const std::uint16_t> Worker::find_dead(const Chunk& chunk) {
    const Kernels& kernels = context.interpreter().kernels();
    return {dead.data(), kernels.find_spent(context.result(stepped::fate).data, chunk.live,
                                            chunk.rows, dead.data())};
}

Workers::Workers(const Kernels& kernels, const StepContext& step, Jobs jobs)
    : kernels_(kernels), step_(step), jobs_(std::move(jobs)), workers_(jobs_.workers()) {
    shrink();
}

void Workers::shrink() {
    for (std::size_t i = 0; i < size(); ++i) {
        workers_[i] = std::make_unique<Worker>(kernels_, step_, jobs_);
        workers_[i]->index = i;
    }
}

} // namespace motes::detail
