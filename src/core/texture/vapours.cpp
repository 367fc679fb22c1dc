#include "core/texture/designs.hpp"
#include "core/texture/value_noise.hpp"

#include <numbers>

namespace motes::detail::design {
namespace {

/// A heap of round lumps, large and small, seen from the front: how far it stands out.
float cloud_relief(float x, float y) {
    const float dome = 0.62F - 1.25F * (x * x + y * y) +
                       0.8F * (fractal_noise(1.6F * x + 2.6F, 1.6F * y + 6.4F) - 0.5F);
    return dome + 0.3F * lump_noise(2.1F * x + 5.3F, 2.1F * y + 1.7F) +
           0.12F * lump_noise(4.7F * x + 11.9F, 4.7F * y + 8.2F) +
           0.1F * fractal_noise(6 * x + 3.3F, 6 * y + 17.4F) - 0.17F;
}

/// Likewise, as its lumps roll outward and the heap comes apart.
float billow_relief(float x, float y, float t) {
    const float zoom = 1 - 0.35F * t;
    const float u =
        zoom * x + 0.3F * (fractal_noise(1.5F * x + 4.2F, 1.5F * y + 9.1F, 1.2F * t) - 0.5F);
    const float v =
        zoom * y + 0.3F * (fractal_noise(1.5F * x + 14.7F, 1.5F * y + 2.3F, 1.2F * t) - 0.5F);
    return cloud_relief(u / 0.9F, v / 0.9F) + 0.9F * (x * x + y * y) * (zoom * zoom - 1) +
           (0.25F + 0.9F * t) * (fractal_noise(3 * u + 7.7F, 3 * v + 5.5F, 1.5F * t) - 0.58F);
}

} // namespace

float smoke(float x, float y) {
    const float billow = fractal_noise(2.3F * x + 7.1F, 2.3F * y + 3.4F);
    const float grain = fractal_noise(3.1F * x + 21.7F, 3.1F * y + 11.2F);
    const float r = std::hypot(x, y);
    return ramp(0.9F, 0.1F, r + 0.65F * (0.5F - billow)) * ramp(1, 0.75F, r) *
           (0.4F + 0.8F * grain);
}

float cloud(float x, float y) {
    return ramp(-0.25F, 0.75F, cloud_relief(x, y)) * ramp(1, 0.8F, std::hypot(x, y));
}

float cloud_shade(float x, float y) {
    constexpr float reach = 0.07F;
    const float fall = (cloud_relief(x, y - reach) - cloud_relief(x, y + reach)) / (2 * reach);
    return 0.68F + 0.32F * std::tanh(0.6F * fall);
}

Slope cloud_slope(float x, float y) {
    constexpr float reach = 0.08F;
    return {(cloud_relief(x - reach, y) - cloud_relief(x + reach, y)) * (0.22F / reach),
            (cloud_relief(x, y - reach) - cloud_relief(x, y + reach)) * (0.22F / reach)};
}

// By the next frame, in fiftieths of a frame, as its lumps roll outward.
Slope billow_motion(float x, float y, float t) {
    constexpr float frame = 1.0F / 16;
    const float growth = 0.35F * frame / (1 - 0.35F * (t + frame));
    return {25 * growth * x, 25 * growth * y};
}

float flame(float x, float y) {
    const float height = (y + 1) / 2;
    const float across = x + 0.16F * height * std::sin(8.5F * height);
    const float half_width = 0.02F + 1.75F * std::sqrt(height) * std::pow(1 - height, 1.1F);
    const float tongues = fractal_noise(2.8F * across + 13.3F, 0.7F * y + 2.8F);
    const float depth = 1 - std::abs(across) / half_width + 3 * height * (tongues - 0.6F);
    // A flame is a thin sheet, and so is brightest where it is seen edge on.
    const float sheet = 0.45F + 0.55F * bell(depth - 0.3F, 0.22F);
    return ramp(0, 0.38F, depth) * sheet * ramp(0, 0.5F, height) * ramp(1, 0.7F, height);
}

float swirl(float x, float y) {
    const float r = std::hypot(x, y);
    const float angle = std::atan2(y, x) + 2.6F * std::log(r + 0.12F);
    const float arms =
        fractal_noise(2.1F * std::cos(angle) + 5, 2.1F * std::sin(angle) + 5, 1.4F * r);
    return 1.25F * ramp(0.3F, 0.8F, arms) * ramp(1, 0.55F, r) * ramp(0, 0.5F, r);
}

float splash(float x, float y) {
    const float r = std::hypot(x, y);
    const float angle = std::atan2(y, x);
    const float spikes = fractal_noise(7 * std::cos(angle) + 9, 7 * std::sin(angle) + 3, 1.5F * r);
    const float blotches = fractal_noise(5 * x + 2.4F, 5 * y + 7.9F);
    return (0.8F + 0.6F * blotches) * ramp(0.3F + 0.9F * spikes, 0, r) * ramp(1, 0.8F, r);
}

float billow(float x, float y, float t) {
    return ramp(-0.2F, 0.7F, billow_relief(x, y, t)) * ramp(1, 0.78F, std::hypot(x, y));
}

float billow_shade(float x, float y, float t) {
    constexpr float reach = 0.06F;
    const float fall =
        (billow_relief(x, y - reach, t) - billow_relief(x, y + reach, t)) / (2 * reach);
    return 0.7F + 0.3F * std::tanh(0.6F * fall);
}

// The noise rises through the flame. Two copies, a cycle apart, fade into each other, so that the
// last frame leads into the first.
float blaze(float x, float y, float t) {
    const auto rising = [&](float across, float up, float offset) {
        const auto at = [&](float time) {
            return fractal_noise(across * x + offset, up * (y - 1.6F * time), 1.1F * time) - 0.5F;
        };
        return std::lerp(at(t), at(t - 1), t) / std::hypot(t, 1 - t);
    };
    const float height = (y + 1) / 2;
    const float across = x + 1.3F * height * rising(1.3F, 1.2F, 3.3F);
    const float half_width = 0.03F + 1.7F * std::sqrt(height) * (1 - height);
    const float depth = 1 - std::abs(across) / half_width +
                        (0.5F + 3.4F * height) * rising(3.2F, 1.5F, 17.1F) - 0.45F * height;
    const float sheet = 0.55F + 0.45F * std::max(bell(depth - 0.3F, 0.2F), ramp(0.5F, 1.2F, depth));
    return ramp(0, 0.3F, depth) * sheet * ramp(0, 0.35F, height) * ramp(1, 0.8F, height) *
           ramp(1, 0.8F, std::abs(x));
}

} // namespace motes::detail::design
