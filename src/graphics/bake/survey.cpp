#include "graphics/bake/survey.hpp"

#include "graphics/bake/framing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr double least_seconds = 10;
constexpr double most_seconds = 60;
constexpr std::uint64_t most_work = 100'000'000;
constexpr std::size_t spots_per_batch = 300;

struct Moment {
    double time = 0;
    double interest = 0;
};

/// How much shows, times how far it has spread. A burst scores little while it is still a point.
double interest_of(std::span<const Spot> spots) {
    double weight = 0;
    glm::dvec3 sum(0);
    for (const Spot& spot : spots) {
        weight += weight_of(spot);
        sum += glm::dvec3(spot.position) * double{weight_of(spot)};
    }
    double interest = 0;
    for (const Spot& spot : spots) {
        constexpr double point_radius = 1e-9;
        const double radius = std::max<double>(radius_of(spot).x, point_radius);
        interest +=
            weight_of(spot) * (glm::distance(glm::dvec3(spot.position), sum / weight) + radius);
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
    return time < least_seconds || time < 2 * first_reaching(moments, 0.8).value_or(time);
}

} // namespace

Survey survey(const Take& take, const View& direction, const GoOn& go_on) {
    constexpr double frame = 1.0 / 60;
    Survey result;
    std::vector<Moment> moments;
    double shown_frames = 0;
    PreSimulation simulation(take, go_on);
    SpotFinder finder(direction);
    for (double time = 0; time < most_seconds && may_grow(moments, time);) {
        simulation.run_to(time);
        if (simulation.was_cut_short()) break;
        if (simulation.has_ended() || (simulation.work() > most_work && !moments.empty())) break;
        const std::vector<Spot> spots = finder.find(simulation, spots_per_batch);
        // Looks grow rarer the longer there has been something to see.
        const double shown = moments.empty() ? 0 : time - moments.front().time;
        const double frames = spots.empty() ? 1 : 1 + std::floor(3 * shown);
        if (!spots.empty()) moments.push_back({time, interest_of(spots)});
        for (Spot spot : spots) {
            spot.count *= static_cast<float>(frames);
            result.spots.push_back(spot);
        }
        if (!spots.empty()) shown_frames += frames;
        time += frames * frame;
    }
    for (Spot& spot : result.spots) spot.count /= static_cast<float>(shown_frames);
    result.best_time = first_reaching(moments, simulation.has_ended() ? 0.75 : 0.95);
    return result;
}

View frame_take(const Take& take, View view, Viewport viewport) {
    return frame_bulk(view, survey(take, view).spots, viewport);
}

} // namespace motes::bake
