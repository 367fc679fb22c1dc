#include "preview/framing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::cli {
namespace {

constexpr float filled_share = 0.9F;   // Of the picture's width or height.
constexpr float stray_share = 0.05F;   // Of the weight, at each end of an axis, that may be strays.
constexpr float stray_gap = 0.5F;      // Beyond the rest, as a share of their spread.
constexpr float fringe_share = 0.002F; // Of the weight, at each edge, that may be in the margin.
constexpr double least_cover = 0.02;   // Of the picture, for small particles to show as a crowd.
constexpr double plain_size = 0.04;    // Of the picture's height, for a particle to show alone.
constexpr std::size_t fewest_spots = 2;

struct Interval {
    float low = 0;
    float high = 0;

    [[nodiscard]] float middle() const { return low / 2 + high / 2; }
    [[nodiscard]] float length() const { return high - low; }
};

float strength_of(const Billboard& billboard, const Blend& blend) {
    const auto [red, green, blue, alpha] = unpack_color(billboard);
    const float light =
        std::max({red, green, blue}) * (blend.source == BlendFactor::source_alpha ? alpha : 1);
    const float cover = blend.destination == BlendFactor::one ? 0 : alpha;
    return std::min(std::max(light, cover), 1.0F);
}

glm::vec2 radius_of(const Billboard& billboard) {
    // The bounds of the ellipse within the quad, since few textures reach its corners.
    const float sine = std::sin(billboard.rotation) / 2;
    const float cosine = std::cos(billboard.rotation) / 2;
    return {std::hypot(billboard.width * cosine, billboard.height * sine),
            std::hypot(billboard.width * sine, billboard.height * cosine)};
}

/// The edge of a spot along one axis.
struct Edge {
    float place = 0;
    float weight = 0;
};

/// The place that has this share of the weight below it.
float quantile(std::vector<Edge>& edges, double share) {
    std::ranges::sort(edges, {}, &Edge::place);
    double left = 0;
    for (const Edge& edge : edges) left += share * edge.weight;
    for (const Edge& edge : edges) {
        left -= edge.weight;
        if (left <= 0) return edge.place;
    }
    return edges.back().place;
}

/// What the spots cover along an axis, but for a share of their weight at each end.
template <class Reach>
Interval extent_of(std::span<const Spot> spots, int axis, double share, Reach reach_of) {
    std::vector<Edge> low;
    std::vector<Edge> high;
    for (const Spot& spot : spots) {
        low.push_back({spot.position[axis] - reach_of(spot), spot.weight});
        high.push_back({spot.position[axis] + reach_of(spot), spot.weight});
    }
    return {quantile(low, share), quantile(high, 1 - share)};
}

void drop_strays(std::vector<Spot>& spots) {
    for (int axis = 0; axis < 3; ++axis) {
        const Interval bulk = extent_of(spots, axis, stray_share, [](const Spot& spot) {
            return std::max(spot.radius.x, spot.radius.y);
        });
        const float gap = stray_gap * bulk.length();
        std::erase_if(spots, [&](const Spot& spot) {
            return spot.position[axis] < bulk.low - gap || spot.position[axis] > bulk.high + gap;
        });
    }
}

/// The spots' positions are along the view's axes.
View fit(View view, std::span<const Spot> seen, Viewport viewport) {
    const auto [right, up, back] = view.axes();
    const Interval depth = extent_of(seen, 2, 0, [](const Spot&) { return 0.0F; });

    // Each spot is carried along the edges of the picture to the target's plane. The narrowest
    // picture that holds those points there holds the spots.
    const float aspect = static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
    const glm::vec2 slope = glm::vec2(aspect, 1) * view.slope() * filled_share;
    const auto extent = [&](int axis) {
        return extent_of(seen, axis, fringe_share, [&](const Spot& spot) {
            return spot.radius[axis] + slope[axis] * (spot.position.z - depth.middle());
        });
    };
    const Interval across = extent(0);
    const Interval upward = extent(1);
    const float height = std::max(upward.length(), across.length() / aspect) / filled_share;
    view.target = across.middle() * right + upward.middle() * up + depth.middle() * back;
    // The margin in depth keeps the nearest spot in front of the eye.
    if (std::isnormal(height)) view.height = std::max(height, 1.1F * view.slope() * depth.length());
    return view;
}

/// True if the spots are both small and few, in a picture of this height.
bool looks_empty(std::span<const Spot> spots, double height) {
    double weight = 0;
    double girth = 0;
    double breadth = 0;
    for (const Spot& spot : spots) {
        weight += spot.weight;
        girth += 2.0 * spot.weight * std::min(spot.radius.x, spot.radius.y);
        breadth += 2.0 * spot.weight * std::max(spot.radius.x, spot.radius.y);
    }
    const double area = girth * std::numbers::pi / 2;
    return area > 0 && area < least_cover * height * height &&
           breadth / weight < plain_size * height;
}

} // namespace

std::vector<Spot> sample_spots(const DrawList& list, std::size_t most) {
    std::vector<Spot> spots;
    for (const Batch& batch : list.batches) {
        const std::span<const Billboard> billboards = batch.billboards();
        const std::size_t stride = billboards.size() / most + 1;
        for (std::size_t i = 0; i < billboards.size(); i += stride) {
            const Billboard& billboard = billboards[i];
            const float strength = strength_of(billboard, batch.blend);
            if (strength <= 0 || billboard.width == 0 || billboard.height == 0) continue;
            const bool in_world = batch.size_unit == SizeUnit::world;
            // The rim of a faint halo does not show.
            const glm::vec2 radius = radius_of(billboard) * std::min(2 * std::sqrt(strength), 1.0F);
            // The eye is drawn to small, bright things more than their area would say.
            const float breadth = in_world ? std::max(radius.x, radius.y) : 1;
            spots.push_back({to_glm(billboard.position), in_world ? radius : glm::vec2(0),
                             strength * breadth * static_cast<float>(stride)});
        }
    }
    return spots;
}

View frame_spots(View view, std::span<const Spot> spots, Viewport viewport) {
    if (spots.empty()) return view;
    const auto [right, up, back] = view.axes();
    std::vector<Spot> seen(spots.begin(), spots.end());
    for (Spot& spot : seen) {
        const glm::vec3 p = spot.position;
        spot.position = {glm::dot(p, right), glm::dot(p, up), glm::dot(p, back)};
    }
    drop_strays(seen);

    // Where small particles fly far, a picture of them all looks empty. It then closes in on those
    // that are nearest the emitter.
    std::ranges::sort(seen, {}, [](const Spot& spot) { return glm::length(spot.position); });
    for (std::span<const Spot> kept = seen;; kept = kept.first(kept.size() * 7 / 8)) {
        view = fit(view, kept, viewport);
        if (kept.size() <= fewest_spots || !looks_empty(kept, view.height)) return view;
    }
}

} // namespace motes::cli
