#include "core/world/worker.hpp"

#include <utility>

namespace motes::detail {

Worker::Worker(const Kernels& kernels, const StepContext& step, const JobRunner& jobs)
    : context(kernels, step), secondary(kernels, step), contacts(collide_kernels(kernels.target)) {
    if (jobs.workers() > 1) contacts.share_with(jobs);
}

void Worker::clear() {
    context.interpreter().forget_programs();
    secondary.interpreter().forget_programs();
    collector.requests.clear();
    holes.clear();
    runs.clear();
    batches.clear();
}

std::span<const std::uint16_t> Worker::find_dead(const Chunk& chunk, bool has_gaps) {
    std::array<std::uint16_t, chunk_blocks + 4> live; // NOLINT(*-member-init)
    live.fill(0xffff);
    for (const Segment& segment : has_gaps ? chunk.segments : std::span<Segment>()) {
        const Range rows = chunk.rows_of(segment);
        live[rows.first / block_rows] =
            static_cast<std::uint16_t>(0xffffU << rows.first % block_rows);
        live[(rows.end - 1) / block_rows] &=
            static_cast<std::uint16_t>(0xffffU >> (0 - rows.end) % block_rows);
    }
    const Kernels& kernels = context.interpreter().kernels();
    return {dead.data(), kernels.find_spent(context.result(stepped::life_left).data, live.data(),
                                            chunk.rows, dead.data())};
}

Workers::Workers(const Kernels& kernels, const StepContext& step, const WorldSettings& settings)
    : kernels_(kernels), step_(step), jobs_(settings.jobs), profiler_(settings.profiler),
      workers_(jobs_.workers()) {
    shrink();
}

void Workers::shrink() {
    for (std::size_t i = 0; i < size(); ++i) {
        workers_[i] = make_owned<Worker>(kernels_, step_, jobs_);
        workers_[i]->index = i;
    }
}

} // namespace motes::detail
