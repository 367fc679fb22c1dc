#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace motes::bench {

/// Not the step rate, so that frames end at every point between two steps.
inline constexpr int host_frame_rate = 59;

/// Some frames with draw data, or some calls that are timed in their place.
struct Span {
    std::size_t frames = 0;
    std::uint64_t particles = 0; ///< The sum of each frame's live count.
    double seconds = 0;          ///< Of processor time.
    double slowest_frame = 0;    ///< Over the median one, if frames were timed singly.
};

/// Each call runs a world for one more span, which is long enough to time.
using Playback = std::function<Span()>;

} // namespace motes::bench
