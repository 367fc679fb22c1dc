#include "graphics/bake/framing.hpp"

#include "graphics/bake/vectors.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::bake {
namespace {

constexpr float filled_share = 0.9F;   // Of the picture's width or height.
constexpr float stray_share = 0.05F;   // Of the weight, at each end of an axis, that may be strays.
constexpr float stray_gap = 0.5F;      // Beyond the rest, as a share of their spread.
constexpr float fringe_share = 0.002F; // Of the weight, at each edge, that may be in the margin.
constexpr double least_cover = 0.02;   // Of the picture, for small particles to show as a crowd.
constexpr double plain_size = 0.04;    // Of the picture's height, for a particle to show alone.
constexpr double least_pixels = 2;     // Across a particle, for it to be seen at all.
constexpr double least_gain = 1.5;  // In cover, for a closer view to be worth what it leaves out.
constexpr float faint_share = 0.1F; // Of the greatest strength. A view does not close in on less.
constexpr std::size_t crowd_spots = 10; // Five particles.

struct Interval {
    float low = 0;
    float high = 0;

    [[nodiscard]] float middle() const { return low / 2 + high / 2; }
    [[nodiscard]] float length() const { return high - low; }
};

/// How far a spot seems to reach along a direction: to the ellipse within it, since few textures
/// reach their corners, and less if it is faint, since the rim of a halo does not show.
float reach_along(const Spot& spot, glm::vec3 direction) {
    return std::hypot(glm::dot(spot.first_half, direction), glm::dot(spot.second_half, direction)) *
           std::min(2 * std::sqrt(spot.strength), 1.0F);
}

float breadth_of(const Spot& spot) {
    const glm::vec2 radius = radius_of(spot);
    return std::max(radius.x, radius.y);
}

float aspect_of(Viewport viewport) {
    return static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
}

/// Of the edges of the part of the picture that is filled.
glm::vec2 edge_slopes(const View& view, Viewport viewport) {
    return glm::vec2(aspect_of(viewport), 1) * view.slope() * filled_share;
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

/// What the spots cover along an axis, but for a share of their weight at each end. `reach_of` is
/// asked for each side, as -1 or 1.
template <class Reach>
Interval extent_of(std::span<const Spot> spots, int axis, double share, Reach reach_of) {
    std::vector<Edge> low;
    std::vector<Edge> high;
    for (const Spot& spot : spots) {
        const float weight = weight_of(spot);
        low.push_back({spot.position[axis] - reach_of(spot, -1.0F), weight});
        high.push_back({spot.position[axis] + reach_of(spot, 1.0F), weight});
    }
    return {quantile(low, share), quantile(high, 1 - share)};
}

void drop_strays(std::vector<Spot>& spots) {
    for (int axis = 0; axis < 3; ++axis) {
        const Interval bulk = extent_of(spots, axis, stray_share,
                                        [](const Spot& spot, float) { return breadth_of(spot); });
        const float gap = stray_gap * bulk.length();
        std::erase_if(spots, [&](const Spot& spot) {
            return spot.position[axis] < bulk.low - gap || spot.position[axis] > bulk.high + gap;
        });
    }
}

/// Each point is carried along the edges of the picture to the plane in the middle of the depth.
/// The narrowest picture that holds what they cover there holds the points.
View aim(View view, Interval across, Interval upward, Interval depth, Viewport viewport) {
    const auto [right, up, back] = view.axes();
    view.target = from_glm(across.middle() * to_glm(right) + upward.middle() * to_glm(up) +
                           depth.middle() * to_glm(back));
    const float height =
        std::max(upward.length(), across.length() / aspect_of(viewport)) / filled_share;
    // The margin in depth keeps the nearest point in front of the eye.
    if (std::isnormal(height)) view.height = std::max(height, 1.1F * view.slope() * depth.length());
    return view;
}

View fit(const View& view, std::span<const Spot> spots, Viewport viewport) {
    const Interval depth = extent_of(
        spots, 2, 0, [](const Spot& spot, float) { return reach_along(spot, {0, 0, 1}); });
    const glm::vec2 slope = edge_slopes(view, viewport);
    const auto extent = [&](int axis) {
        return extent_of(spots, axis, fringe_share, [&](const Spot& spot, float side) {
            glm::vec3 outward(0, 0, slope[axis]);
            outward[axis] = side;
            return reach_along(spot, outward) + slope[axis] * (spot.position.z - depth.middle());
        });
    };
    return aim(view, extent(0), extent(1), depth, viewport);
}

/// How a picture of some spots looks, in shares of its height.
struct Look {
    double cover = 0;   ///< Their area, each by its strength.
    double breadth = 0; ///< Of a typical one.

    [[nodiscard]] bool is_empty() const {
        return cover > 0 && cover < least_cover && breadth < plain_size;
    }
};

Look look_of(std::span<const Spot> spots, double height) {
    double weight = 0;
    double girth = 0;
    double breadth = 0;
    for (const Spot& spot : spots) {
        const glm::vec2 radius = radius_of(spot);
        const double own = weight_of(spot);
        weight += own;
        girth += 2 * own * std::min(radius.x, radius.y);
        breadth += 2 * own * std::max(radius.x, radius.y);
    }
    return {girth * std::numbers::pi / 2 / (height * height), breadth / weight / height};
}

/// Where small particles fly far, a picture of them all looks empty. This closes in on those that
/// are nearest the emitter, if they are a denser crowd, or if nothing could be seen otherwise.
View close_in(View view, std::vector<Spot> spots, Viewport viewport) {
    Look look = look_of(spots, view.height);
    const float faint = faint_share * std::ranges::max(spots, {}, &Spot::strength).strength;
    std::erase_if(spots, [&](const Spot& spot) { return spot.strength < faint; });
    std::ranges::sort(spots, {}, [](const Spot& spot) { return glm::length(spot.position); });
    // A particle is two spots, which go together.
    for (std::size_t kept = spots.size(); kept > 0 && look.is_empty(); kept = kept * 7 / 16 * 2) {
        const bool is_unseen = look.breadth * viewport.height < least_pixels;
        if (kept < crowd_spots && !is_unseen) break;
        const std::span<const Spot> nearest = std::span(spots).first(kept);
        const View closer = fit(view, nearest, viewport);
        const Look its = look_of(nearest, closer.height);
        if (!is_unseen && its.cover < least_gain * look.cover) continue;
        view = closer;
        look = its;
    }
    return view;
}

} // namespace

glm::vec2 radius_of(const Spot& spot) {
    return {reach_along(spot, {1, 0, 0}), reach_along(spot, {0, 1, 0})};
}

// Small, bright things draw it more than their area would say.
float weight_of(const Spot& spot) {
    return spot.strength * spot.count * (spot.in_pixels ? 1 : breadth_of(spot));
}

View direction_of(const Shot& shot, const Effect& effect) {
    View view = View::for_effect(effect);
    view.yaw = shot.yaw.value_or(view.yaw);
    view.pitch = shot.pitch.value_or(view.pitch);
    return view;
}

View overruled(View view, const Shot& shot) {
    view.target = shot.center.value_or(view.target);
    view.height = shot.height.value_or(view.height);
    return view;
}

View frame_bulk(View view, std::span<const Spot> spots, Viewport viewport) {
    if (spots.empty()) return view;
    std::vector<Spot> seen(spots.begin(), spots.end());
    drop_strays(seen);
    view = fit(view, seen, viewport);
    return close_in(view, std::move(seen), viewport);
}

Enclosure::Enclosure(const View& direction, Viewport viewport)
    : direction_(direction), viewport_(viewport), slope_(edge_slopes(direction, viewport)) {}

void Enclosure::add(const Spot& spot, glm::vec3 offset) {
    const glm::vec3 a = spot.first_half;
    const glm::vec3 b = spot.second_half;
    for (const glm::vec3 corner : {a + b, a - b, b - a, -a - b}) {
        const glm::vec3 point = spot.position + offset + corner;
        const glm::vec3 carry(slope_ * point.z, 0);
        low_ = glm::min(low_, point - carry);
        high_ = glm::max(high_, point + carry);
    }
}

std::optional<View> Enclosure::view() const {
    if (low_.z > high_.z) return std::nullopt;
    const Interval depth{low_.z, high_.z};
    const glm::vec2 carry = slope_ * depth.middle();
    return aim(direction_, {low_.x + carry.x, high_.x - carry.x},
               {low_.y + carry.y, high_.y - carry.y}, depth, viewport_);
}

} // namespace motes::bake
