#include "battle/battle.hpp"
#include "stopwatch.hpp"
#include "workloads/workloads.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

namespace motes::bench {
namespace {

/// Two battles run the same frames, and each frame counts as the quicker of the two. So a slow
/// frame is the engine's, and not an interruption by the machine.
Playback play_battle(const std::string& simd) {
    const std::array<std::shared_ptr<Contender>, 2> twins{make_battle({.simd = simd}),
                                                          make_battle({.simd = simd})};
    for (const auto& twin : twins) {
        for (int frame = 0; frame < battle::settling_frames; ++frame) twin->frame(false);
    }
    return [twins] {
        Span span{.frames = host_frame_rate};
        std::vector times(span.frames, std::numeric_limits<double>::infinity());
        for (const auto& twin : twins) {
            twin->frame(true);
            span.particles = 0;
            for (double& time : times) {
                time = std::min(time, milliseconds_of([&] { twin->frame(true); }));
                span.particles += twin->live_now().value_or(0);
            }
        }
        span.seconds = std::accumulate(times.begin(), times.end(), 0.0) / 1e3;
        span.slowest_frame = std::ranges::max(times) / median(times);
        return span;
    };
}

} // namespace

std::vector<Workload> whole_battle() {
    return {{"battle", play_battle}};
}

} // namespace motes::bench
