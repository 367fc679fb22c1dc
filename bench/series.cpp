#include "series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace motes::bench {
namespace {

void take_a_span(Series& series) {
    const Span span = series.playback();
    series.costs.push_back(series.cost_per == CostPer::particle
                               ? 1e9 * span.seconds / static_cast<double>(span.particles)
                               : 1e6 * span.seconds / static_cast<double>(span.frames));
    series.total.frames += span.frames;
    series.total.particles += span.particles;
    series.total.slowest_frame = std::max(series.total.slowest_frame, span.slowest_frame);
}

} // namespace

void time_in_turn(std::string_view name, std::span<Series> all, std::size_t rounds) {
    for (const Series& series : all) series.playback();
    for (std::size_t round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < all.size(); ++i) take_a_span(all[(i + round) % all.size()]);
    }
    for (const Series& series : all) {
        if (std::abs(series.mean_live() / all[0].mean_live() - 1) <= 0.25) continue;
        throw std::runtime_error(
            fmt::format("{} has {:.0f} particles in one world, and {:.0f} in another", name,
                        all[0].mean_live(), series.mean_live()));
    }
}

} // namespace motes::bench
