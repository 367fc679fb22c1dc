#pragma once

#include "graphics/bake/reporter.hpp"
#include "graphics/bake/timeline.hpp"

namespace motes::bake {

/// A bake whose timing is settled, and of which nothing is drawn yet.
struct Job {
    Timeline timeline;
    Baked baked;
};

/// Fails if an option is out of its range.
Result<Job> plan_job(const Take& take, const Options& options, Format format, Reporter& reporter);

/// Frames it, which completes `job.baked`, and draws it.
Status draw_job(Job& job, const Options& options, Reporter& reporter, const OnFrame& on_frame);

} // namespace motes::bake
