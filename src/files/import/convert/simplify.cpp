#include "files/import/convert/simplify.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

double distance_from_line(const CurveSample& sample, const CurveSample& from,
                          const CurveSample& to) {
    const double share =
        to.time > from.time ? (sample.time - from.time) / (to.time - from.time) : 1;
    double distance = 0;
    for (std::size_t i = 0; i < sample.parts.size(); ++i) {
        const double on_line = std::lerp(from.parts[i], to.parts[i], share);
        distance = std::max(distance, std::abs(sample.parts[i] - on_line));
    }
    return distance;
}

/// Adds those that are needed, but for the first.
void add_corners(std::span<const CurveSample> samples, double tolerance,
                 std::vector<CurveSample>& kept) {
    std::size_t farthest = 0;
    double worst = tolerance;
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        const double distance = distance_from_line(samples[i], samples.front(), samples.back());
        if (distance <= worst) continue;
        worst = distance;
        farthest = i;
    }
    if (farthest == 0) return kept.push_back(samples.back());
    add_corners(samples.first(farthest + 1), tolerance, kept);
    add_corners(samples.subspan(farthest), tolerance, kept);
}

} // namespace

double greatest_change(std::span<const CurveSample> samples) {
    double change = 0;
    for (const CurveSample& sample : samples)
        change = std::max(change, distance_from_line(sample, samples.front(), samples.front()));
    return change;
}

std::vector<CurveSample> simplified(std::span<const CurveSample> samples, double tolerance) {
    std::vector kept{samples.front()};
    if (greatest_change(samples) > 1e-5) add_corners(samples, tolerance, kept);
    return kept;
}

void drop_held_ends(std::vector<std::pair<float, Value>>& keys) {
    while (keys.size() > 2 && keys[0].second == keys[1].second) keys.erase(keys.begin());
    while (keys.size() > 2 && keys.back().second == keys.end()[-2].second) keys.pop_back();
}

} // namespace motes::detail
