#include "core/texture/designs.hpp"

#include <numbers>

namespace motes::detail::design {
namespace {

/// A pair of opposite rays that taper from the middle.
float rays(float along, float across, float length) {
    const float left = std::max(1 - std::abs(along) / length, 0.0F);
    return left * bell(across, 0.012F + 0.07F * left * left);
}

/// A point's place beside the nearest of several arms, of which the first points up.
struct ArmPlace {
    float along;
    float across; ///< Never negative.
};

ArmPlace nearest_arm(float x, float y, float arms) {
    const float angle = std::remainder(std::atan2(x, y), 2 * std::numbers::pi_v<float> / arms);
    const float r = std::hypot(x, y);
    return {r * std::cos(angle), r * std::abs(std::sin(angle))};
}

/// A line of this half width, at a signed distance from its middle.
float stroke(float distance, float half_width) {
    return ramp(half_width + texel, half_width - texel / 2, std::abs(distance));
}

} // namespace

float soft(float x, float y) {
    const float r = std::hypot(x, y);
    return bell(r, 0.56F) * ramp(1, 0.55F, r);
}

float glow(float x, float y) {
    const float r = std::hypot(x, y);
    return 1.1F / (1 + 22 * r * r) * ramp(1, 0.15F, r);
}

float disc(float x, float y) {
    return ramp(1 - texel / 2, 1 - 2.5F * texel, std::hypot(x, y));
}

float solid(float /*x*/, float /*y*/) {
    return 1;
}

float ring(float x, float y) {
    const float r = std::hypot(x, y);
    const float offset = r - 0.84F;
    return (0.75F * bell(offset, 0.04F) + 0.3F * bell(offset, offset < 0 ? 0.2F : 0.08F)) *
           ramp(1, 0.9F, r);
}

float spark(float x, float y) {
    const float u = (x + y) / std::numbers::sqrt2_v<float>;
    const float v = (x - y) / std::numbers::sqrt2_v<float>;
    return 0.7F * glow(x, y) + rays(x, y, 1) + rays(y, x, 1) +
           0.4F * (rays(u, v, 0.55F) + rays(v, u, 0.55F));
}

float streak(float x, float y) {
    const float taper = std::max(1 - y * y, 0.0F);
    return taper * bell(x, 0.1F + 0.18F * taper) * ramp(1, 0.7F, std::abs(x));
}

float star(float x, float y) {
    const auto [along, across] = nearest_arm(x, y, 5);
    const float outside = 0.39F * (along - 0.96F) + 0.92F * across;
    return ramp(texel, -texel, outside);
}

float snowflake(float x, float y) {
    const ArmPlace place = nearest_arm(x, y, 6);
    const auto distance_to = [place](float root, float length, float cosine, float sine) {
        const float along = place.along - root;
        const float t = std::clamp(along * cosine + place.across * sine, 0.0F, length);
        return std::hypot(along - t * cosine, place.across - t * sine);
    };
    const float distance =
        std::min({distance_to(0, 0.9F, 1, 0), distance_to(0.24F, 0.22F, -0.5F, 0.866F),
                  distance_to(0.42F, 0.26F, 0.6F, 0.8F), distance_to(0.65F, 0.17F, 0.6F, 0.8F)});
    return ramp(0.05F, 0.02F, distance) + 0.25F * soft(x, y);
}

float plus(float x, float y) {
    const float along = std::max(std::abs(x), std::abs(y));
    const float across = std::min(std::abs(x), std::abs(y));
    const float outside =
        std::hypot(std::max(along - 0.52F, 0.0F), std::max(across - 0.09F, 0.0F)) - 0.1F;
    return ramp(texel, -texel, outside) + 0.35F * soft(x, y);
}

float leaf(float x, float y) {
    const float height = std::clamp((y + 0.62F) / 1.57F, 0.0F, 1.0F);
    const float teeth = 1 - 0.1F * std::abs(std::remainder(height * 8, 1.0F));
    const float half_width = 1.62F * std::pow(height, 0.6F) * std::pow(1 - height, 1.05F) * teeth;
    const float stem =
        stroke(x - 0.25F * (y + 0.5F) * (y + 0.5F), 0.022F) * ramp(-0.98F, -0.94F, y);
    return std::max(ramp(0, 2 * texel, half_width - std::abs(x)), y < -0.4F ? stem : 0);
}

float leaf_shade(float x, float y) {
    const float veins = bell(std::remainder(y - 0.9F * std::abs(x), 0.27F), 0.022F);
    return (x < 0 ? 1 : 0.86F) - 0.3F * std::max(bell(x, 0.028F), 0.6F * veins);
}

float bubble(float x, float y) {
    const float r = std::hypot(x, y);
    const float gleam = bell(std::hypot(x + 0.38F, y - 0.45F), 0.16F) +
                        0.35F * bell(std::hypot(x - 0.42F, y + 0.5F), 0.22F);
    return (0.06F + 0.85F * std::pow(r, 7.0F) + gleam) * ramp(0.97F, 0.92F, r);
}

float runes(float x, float y) {
    const float r = std::hypot(x, y);
    const float circles =
        stroke(r - 0.95F, 0.008F) + stroke(r - 0.76F, 0.005F) + stroke(r - 0.3F, 0.005F);
    const float triangles = stroke(nearest_arm(x, y, 3).along - 0.38F, 0.004F) +
                            stroke(nearest_arm(x, -y, 3).along - 0.38F, 0.004F);
    const ArmPlace mark = nearest_arm(x, y, 12);
    const float diamonds =
        stroke(std::abs(mark.along - 0.855F) + mark.across * 0.7F - 0.05F, 0.003F);
    const float dots = stroke(std::hypot(mark.along - 0.826F, mark.across - 0.221F), 0.016F);
    return circles + (r < 0.76F ? triangles : 0) + diamonds + dots +
           0.12F * ramp(0.2F, 0.95F, r) * ramp(1, 0.95F, r);
}

} // namespace motes::detail::design
