#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace motes::bench {

/// Not the step rate, so that frames end at every point between two steps.
inline constexpr int host_frame_rate = 59;

/// Some frames with draw data.
struct Span {
    std::size_t frames = 0;
    std::uint64_t particles = 0; ///< The sum of each frame's live count.
    double seconds = 0;          ///< Of processor time.
};

/// Each call runs a world for one more span, which is long enough to time.
using Playback = std::function<Span()>;

/// Plays instances of a preset whose rates, bursts and capacities are multiplied by `factor`. If
/// the preset ends by itself, they start again together, and a span holds only whole plays.
Playback play_preset(const std::string& name, std::size_t instances, std::uint32_t factor,
                     const std::string& simd);

} // namespace motes::bench
