#pragma once

#include "graphics/bake/pre_simulation.hpp"
#include "graphics/bake/reporter.hpp"

#include <motes/bake.hpp>

namespace motes::bake {

/// Which moment of which playing each frame shows.
struct Timeline {
    Take take;
    int frames = 1;
    double fps = 30;
    double start = 0;
    std::optional<Replay> replay{};
    int fade_frames = 0; ///< Each of the first so many is mixed with the frame one loop later.
    Vec3 camera_velocity{};
    int spare_frames = 0; ///< Past the effect's end, since no higher rate was to be had.

    [[nodiscard]] double time_of(int frame) const { return start + frame / fps; }
    [[nodiscard]] PreSimulation pre_simulate(const ShouldContinue& should_continue,
                                             std::shared_ptr<Gpu> gpu = {}) const {
        return PreSimulation(take, should_continue, replay, std::move(gpu));
    }
};

/// The options must be in their ranges.
Result<Timeline> plan_timeline(const Take& take, const Options& options, Format format,
                               Reporter& reporter);

/// The most frames a second that the format can show.
[[nodiscard]] double fastest_rate_of(Format format);

} // namespace motes::bake
