#include "graphics/bake/coverage.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr float min_level = 2.0F / 255;
constexpr double outside_share = 0.01; // Of the weight, at each side of the body's core.
constexpr float body_growth = 1.12F;   // From that core to the body.
constexpr float min_gain_in_size = 1.15F;

/// Calls `visit(column, row from the bottom, its square, level)` for each pixel that shows.
template <class Visit>
void for_each_visible(const Picture& picture, Visit visit) {
    const glm::vec2 size(picture.size.width, picture.size.height);
    const float* pixel = picture.parts.data();
    for (int y = picture.size.height - 1; y >= 0; --y) {
        for (int x = 0; x < picture.size.width; ++x, pixel += 4) {
            const float level = *std::max_element(pixel, pixel + 4);
            if (level < min_level) continue;
            visit(x, y,
                  Region{2.0F * glm::vec2(x, y) / size - 1.0F,
                         2.0F * glm::vec2(x + 1, y + 1) / size - 1.0F},
                  level);
        }
    }
}

/// How far in from its start the weights pass this sum, from 0 to 2.
template <class Iterator>
float depth_of(const Iterator& first, const Iterator& last, double sum) {
    const auto passes = [&](double weight) { return (sum -= weight) < 0; };
    return 2 * static_cast<float>(std::find_if(first, last, passes) - first) /
           static_cast<float>(last - first);
}

} // namespace

bool Region::touches_edge() const {
    return std::max({-low.x, -low.y, high.x, high.y}) >= 1;
}

float Region::reach() const {
    return std::max(high.x - low.x, high.y - low.y) / 2;
}

void Region::include(const Region& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
}

float share_shown(const Picture& picture, const Region& region, float least) {
    const auto area_of = [](const Region& one) {
        return (one.high.x - one.low.x) * (one.high.y - one.low.y);
    };
    float shown = 0;
    for_each_visible(picture, [&](int, int, const Region& pixel, float level) {
        if (level >= least && glm::clamp(pixel.middle(), region.low, region.high) == pixel.middle())
            shown += area_of(pixel);
    });
    return shown / area_of(region);
}

void Coverage::add(const Picture& picture) {
    columns_.resize(picture.size.width);
    rows_.resize(picture.size.height);
    float peak = 0;
    for_each_visible(picture, [&](int x, int y, const Region& pixel, float level) {
        // The square sets the bright and the dense above a wide, faint glow.
        const double weight = double{level} * level;
        columns_[x] += weight;
        rows_[y] += weight;
        weight_ += weight;
        center_ += glm::dvec2(pixel.middle()) * weight;
        whole_.include(pixel);
        peak = std::max(peak, level);
    });
    peak_ = std::max(peak_, peak);
    Region nearest;
    float least = HUGE_VALF;
    for_each_visible(picture, [&](int, int, const Region& pixel, float level) {
        const float distance = glm::distance(pixel.middle(), glm::vec2(center_ / weight_));
        if (level < peak / 4 || distance >= least) return;
        least = distance;
        nearest = pixel;
    });
    anchors_.include(nearest);
}

Region Coverage::or_whole(const Region& part) const {
    if (whole_.reach() < min_gain_in_size * part.reach()) return whole_;
    // The frame is as large as the longer side makes it, so the other side need leave out less.
    const glm::vec2 reach(part.reach());
    const glm::vec2 low =
        glm::max(glm::min(part.middle() - reach, whole_.high - 2.0F * reach), whole_.low);
    return {low, glm::min(low + 2.0F * reach, whole_.high)};
}

Region Coverage::body() const {
    if (whole_.is_empty()) return whole_;
    const double sum = outside_share * weight_;
    const Region core{{depth_of(columns_.begin(), columns_.end(), sum) - 1,
                       depth_of(rows_.begin(), rows_.end(), sum) - 1},
                      {1 - depth_of(columns_.rbegin(), columns_.rend(), sum),
                       1 - depth_of(rows_.rbegin(), rows_.rend(), sum)}};
    const glm::vec2 half = (core.high - core.low) / 2.0F * body_growth;
    return or_whole(
        {glm::max(core.middle() - half, whole_.low), glm::min(core.middle() + half, whole_.high)});
}

Region Coverage::body_in_every_frame() const {
    if (whole_.is_empty()) return whole_;
    Region region = body();
    region.include(anchors_);
    return or_whole(region);
}

} // namespace motes::bake
