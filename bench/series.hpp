#pragma once

#include "workloads/workloads.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace motes::bench {

/// One playback's figures.
struct Series {
    Playback playback;
    CostPer cost_per = CostPer::particle;
    std::vector<double> costs{}; ///< By round: ns for a particle, or microseconds for a frame.
    Span total{};                ///< Of all rounds.

    [[nodiscard]] double mean_live() const {
        return static_cast<double>(total.particles) / static_cast<double>(total.frames);
    }
};

/// Warms playbacks of the same work, and then times one span of each in each round. Throws
/// std::runtime_error if they do not hold about as many particles.
void time_in_turn(std::string_view name, std::span<Series> all, std::size_t rounds);

} // namespace motes::bench
