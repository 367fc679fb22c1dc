#include "graphics/bake/playback_scan.hpp"

#include "graphics/bake/framing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr double min_seconds = 10;
constexpr double max_seconds = 60;
constexpr std::uint64_t max_work = 100'000'000;
constexpr std::size_t quads_per_batch = 300;

struct Moment {
    double time = 0;
    double interest = 0;
};

/// How much shows, times how far it has spread. A burst scores little while it is still a point.
double interest_of(std::span<const SampledQuad> quads) {
    double weight = 0;
    glm::dvec3 sum(0);
    for (const SampledQuad& quad : quads) {
        weight += weight_of(quad);
        sum += glm::dvec3(quad.position) * double{weight_of(quad)};
    }
    double interest = 0;
    for (const SampledQuad& quad : quads) {
        constexpr double point_radius = 1e-9;
        const double radius = std::max<double>(radius_of(quad).x, point_radius);
        interest +=
            weight_of(quad) * (glm::distance(glm::dvec3(quad.position), sum / weight) + radius);
    }
    return interest;
}

/// The first moment with at least this share of the greatest interest.
std::optional<double> first_reaching(std::span<const Moment> moments, double share) {
    if (moments.empty()) return std::nullopt;
    const double enough = share * std::ranges::max(moments, {}, &Moment::interest).interest;
    return std::ranges::find_if(moments, [=](Moment m) { return m.interest >= enough; })->time;
}

/// True until the effect has gone on for as long again as it took to build up.
bool may_grow(std::span<const Moment> moments, double time) {
    return time < min_seconds || time < 2 * first_reaching(moments, 0.8).value_or(time);
}

} // namespace

PlaybackScan scan_playback(const Take& take, const View& direction,
                           const ShouldContinue& should_continue) {
    constexpr double frame = 1.0 / 60;
    PlaybackScan result;
    std::vector<Moment> moments;
    double shown_frames = 0;
    PreSimulation simulation(take, should_continue);
    QuadSampler sampler(direction);
    for (double time = 0; time < max_seconds && may_grow(moments, time);) {
        simulation.run_to(time);
        if (simulation.was_cancelled()) break;
        if (simulation.has_ended() || (simulation.work() > max_work && !moments.empty())) break;
        const std::vector<SampledQuad> quads = sampler.sample(simulation, quads_per_batch);
        // Looks grow rarer the longer there has been something to see.
        const double shown = moments.empty() ? 0 : time - moments.front().time;
        const double frames = quads.empty() ? 1 : 1 + std::floor(3 * shown);
        if (!quads.empty()) moments.push_back({time, interest_of(quads)});
        for (SampledQuad quad : quads) {
            quad.count *= static_cast<float>(frames);
            result.quads.push_back(quad);
        }
        if (!quads.empty()) shown_frames += frames;
        time += frames * frame;
    }
    for (SampledQuad& quad : result.quads) quad.count /= static_cast<float>(shown_frames);
    result.best_time = first_reaching(moments, simulation.has_ended() ? 0.75 : 0.95);
    return result;
}

View frame_take(const Take& take, View view, Viewport viewport) {
    return frame_quads(view, scan_playback(take, view).quads, viewport);
}

} // namespace motes::bake
