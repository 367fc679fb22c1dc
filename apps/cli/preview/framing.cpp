#include "preview/framing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace motes::cli {
namespace {

constexpr float filled_share = 0.9F; // Of the picture's width or height.
constexpr float stray_share = 0.05F; // Of the weight, at each end of an axis, that may be strays.
constexpr float stray_gap = 0.5F;    // Beyond the rest, as a share of their spread.
constexpr float faint_share = 0.06F; // Of the strongest spot's strength.

struct Interval {
    float low = std::numeric_limits<float>::max();
    float high = std::numeric_limits<float>::lowest();

    void include(float from, float to) {
        low = std::min(low, from);
        high = std::max(high, to);
    }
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

/// Where along an axis a spot is not a stray: near the bulk of the weight.
Interval crowd_along(int axis, std::vector<Spot>& spots) {
    std::ranges::sort(spots, {}, [axis](const Spot& spot) { return spot.position[axis]; });
    double total = 0;
    for (const Spot& spot : spots) total += spot.weight;
    Interval bulk;
    double before = 0;
    for (const Spot& spot : spots) {
        const double after = before + spot.weight;
        if (after >= total * stray_share && before <= total * (1 - stray_share)) {
            const float radius = std::max(spot.radius.x, spot.radius.y);
            bulk.include(spot.position[axis] - radius, spot.position[axis] + radius);
        }
        before = after;
    }
    return {bulk.low - stray_gap * bulk.length(), bulk.high + stray_gap * bulk.length()};
}

void drop_faint_and_stray(std::vector<Spot>& spots) {
    const float faint = faint_share * std::ranges::max(spots, {}, &Spot::strength).strength;
    std::erase_if(spots, [faint](const Spot& spot) { return spot.strength < faint; });
    for (int axis = 0; axis < 3; ++axis) {
        const Interval crowd = crowd_along(axis, spots);
        std::erase_if(spots, [&](const Spot& spot) {
            return spot.position[axis] < crowd.low || spot.position[axis] > crowd.high;
        });
    }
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
            spots.push_back({to_glm(billboard.position),
                             in_world ? radius_of(billboard) : glm::vec2(0), strength,
                             strength * static_cast<float>(stride)});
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
    drop_faint_and_stray(seen);

    Interval depth;
    for (const Spot& spot : seen) depth.include(spot.position.z, spot.position.z);

    // Each spot is carried along the edges of the picture to the target's plane. The narrowest
    // picture that holds those points there holds the spots.
    const float aspect = static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
    const glm::vec2 slope = glm::vec2(aspect, 1) * view.slope() * filled_share;
    Interval across;
    Interval upward;
    for (const Spot& spot : seen) {
        const glm::vec2 reach = spot.radius + slope * (spot.position.z - depth.middle());
        across.include(spot.position.x - reach.x, spot.position.x + reach.x);
        upward.include(spot.position.y - reach.y, spot.position.y + reach.y);
    }
    const float height = std::max(upward.length(), across.length() / aspect) / filled_share;
    view.target = across.middle() * right + upward.middle() * up + depth.middle() * back;
    // The margin in depth keeps the nearest spot in front of the eye.
    if (std::isnormal(height)) view.height = std::max(height, 1.1F * view.slope() * depth.length());
    return view;
}

} // namespace motes::cli
