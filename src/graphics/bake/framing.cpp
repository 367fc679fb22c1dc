#include "graphics/bake/framing.hpp"

#include "graphics/bake/vectors.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::bake {
namespace {

constexpr float filled_share = 0.9F; // Of the picture's width or height.
constexpr float outlier_share =
    0.05F;                          // Of the weight, at each end of an axis, that may be outliers.
constexpr float outlier_gap = 0.5F; // Beyond the rest, as a share of their spread.
constexpr float fringe_share = 0.002F; // Of the weight, at each edge, that may be in the margin.
constexpr double min_cover = 0.02;     // Of the picture, for small particles to show as a crowd.
constexpr double plain_size = 0.04;    // Of the picture's height, for a particle to show alone.
constexpr double least_pixels = 2;     // Across a particle, for it to be seen at all.
constexpr double min_gain = 1.5;    // In cover, for a closer view to be worth what it leaves out.
constexpr float faint_share = 0.1F; // Of the greatest strength. A view does not close in on less.
constexpr std::size_t crowd_quads = 10; // Five particles.

struct Interval {
    float low = 0;
    float high = 0;

    [[nodiscard]] float middle() const { return low / 2 + high / 2; }
    [[nodiscard]] float length() const { return high - low; }
};

/// How far a quad seems to reach along a direction: to the ellipse within it, since few textures
/// reach their corners, and less if it is faint, since the rim of a halo does not show.
float reach_along(const SampledQuad& quad, glm::vec3 direction) {
    return std::hypot(glm::dot(quad.first_half, direction), glm::dot(quad.second_half, direction)) *
           std::min(2 * std::sqrt(quad.strength), 1.0F);
}

float breadth_of(const SampledQuad& quad) {
    const glm::vec2 radius = radius_of(quad);
    return std::max(radius.x, radius.y);
}

float aspect_of(Viewport viewport) {
    return static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
}

/// Of the edges of the part of the picture that is filled.
glm::vec2 edge_slopes(const View& view, Viewport viewport) {
    return glm::vec2(aspect_of(viewport), 1) * view.slope() * filled_share;
}

/// The edge of a quad along one axis.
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

/// What the quads cover along an axis, but for a share of their weight at each end. `reach_of` is
/// asked for each side, as -1 or 1.
template <class Reach>
Interval extent_of(std::span<const SampledQuad> quads, int axis, double share, Reach reach_of) {
    std::vector<Edge> low;
    std::vector<Edge> high;
    for (const SampledQuad& quad : quads) {
        const float weight = weight_of(quad);
        low.push_back({quad.position[axis] - reach_of(quad, -1.0F), weight});
        high.push_back({quad.position[axis] + reach_of(quad, 1.0F), weight});
    }
    return {quantile(low, share), quantile(high, 1 - share)};
}

void drop_outliers(std::vector<SampledQuad>& quads) {
    for (int axis = 0; axis < 3; ++axis) {
        const Interval bulk =
            extent_of(quads, axis, outlier_share,
                      [](const SampledQuad& quad, float) { return breadth_of(quad); });
        const float gap = outlier_gap * bulk.length();
        std::erase_if(quads, [&](const SampledQuad& quad) {
            return quad.position[axis] < bulk.low - gap || quad.position[axis] > bulk.high + gap;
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

View fit(const View& view, std::span<const SampledQuad> quads, Viewport viewport) {
    const Interval depth = extent_of(
        quads, 2, 0, [](const SampledQuad& quad, float) { return reach_along(quad, {0, 0, 1}); });
    const glm::vec2 slope = edge_slopes(view, viewport);
    const auto extent = [&](int axis) {
        return extent_of(quads, axis, fringe_share, [&](const SampledQuad& quad, float side) {
            glm::vec3 outward(0, 0, slope[axis]);
            outward[axis] = side;
            return reach_along(quad, outward) + slope[axis] * (quad.position.z - depth.middle());
        });
    };
    return aim(view, extent(0), extent(1), depth, viewport);
}

/// How a picture of some quads looks, in shares of its height.
struct Appearance {
    double cover = 0;   ///< Their area, each by its strength.
    double breadth = 0; ///< Of a typical one.

    [[nodiscard]] bool is_empty() const {
        return cover > 0 && cover < min_cover && breadth < plain_size;
    }
};

Appearance appearance_of(std::span<const SampledQuad> quads, double height) {
    double weight = 0;
    double girth = 0;
    double breadth = 0;
    for (const SampledQuad& quad : quads) {
        const glm::vec2 radius = radius_of(quad);
        const double own = weight_of(quad);
        weight += own;
        girth += 2 * own * std::min(radius.x, radius.y);
        breadth += 2 * own * std::max(radius.x, radius.y);
    }
    return {girth * std::numbers::pi / 2 / (height * height), breadth / weight / height};
}

/// Where small particles fly far, a picture of them all looks empty. This closes in on those that
/// are nearest the emitter, if they are a denser crowd, or if nothing could be seen otherwise.
View zoom_in(View view, std::vector<SampledQuad> quads, Viewport viewport) {
    Appearance look = appearance_of(quads, view.height);
    const float faint = faint_share * std::ranges::max(quads, {}, &SampledQuad::strength).strength;
    std::erase_if(quads, [&](const SampledQuad& quad) { return quad.strength < faint; });
    std::ranges::sort(quads, {},
                      [](const SampledQuad& quad) { return glm::length(quad.position); });
    // A particle is two quads, which go together.
    for (std::size_t kept = quads.size(); kept > 0 && look.is_empty(); kept = kept * 7 / 16 * 2) {
        const bool is_unseen = look.breadth * viewport.height < least_pixels;
        if (kept < crowd_quads && !is_unseen) break;
        const std::span<const SampledQuad> nearest = std::span(quads).first(kept);
        const View closer = fit(view, nearest, viewport);
        const Appearance its = appearance_of(nearest, closer.height);
        if (!is_unseen && its.cover < min_gain * look.cover) continue;
        view = closer;
        look = its;
    }
    return view;
}

} // namespace

glm::vec2 radius_of(const SampledQuad& quad) {
    return {reach_along(quad, {1, 0, 0}), reach_along(quad, {0, 1, 0})};
}

// Small, bright things draw it more than their area would say.
float weight_of(const SampledQuad& quad) {
    return quad.strength * quad.count * (quad.in_pixels ? 1 : breadth_of(quad));
}

View direction_of(const Shot& shot, const Effect& effect) {
    View view = View::for_effect(effect);
    view.yaw = shot.yaw.value_or(view.yaw);
    view.pitch = shot.pitch.value_or(view.pitch);
    return view;
}

View with_overrides(View view, const Shot& shot) {
    view.target = shot.center.value_or(view.target);
    view.height = shot.height.value_or(view.height);
    return view;
}

View frame_quads(View view, std::span<const SampledQuad> quads, Viewport viewport) {
    if (quads.empty()) return view;
    std::vector<SampledQuad> seen(quads.begin(), quads.end());
    drop_outliers(seen);
    view = fit(view, seen, viewport);
    return zoom_in(view, std::move(seen), viewport);
}

BoundingView::BoundingView(const View& direction, Viewport viewport)
    : direction_(direction), viewport_(viewport), slope_(edge_slopes(direction, viewport)) {}

void BoundingView::add(const SampledQuad& quad, glm::vec3 offset) {
    const glm::vec3 a = quad.first_half;
    const glm::vec3 b = quad.second_half;
    for (const glm::vec3 corner : {a + b, a - b, b - a, -a - b}) {
        const glm::vec3 point = quad.position + offset + corner;
        const glm::vec3 carry(slope_ * point.z, 0);
        low_ = glm::min(low_, point - carry);
        high_ = glm::max(high_, point + carry);
    }
}

std::optional<View> BoundingView::view() const {
    if (low_.z > high_.z) return std::nullopt;
    const Interval depth{low_.z, high_.z};
    const glm::vec2 carry = slope_ * depth.middle();
    return aim(direction_, {low_.x + carry.x, high_.x - carry.x},
               {low_.y + carry.y, high_.y - carry.y}, depth, viewport_);
}

} // namespace motes::bake
