#include "core/texture/designs.hpp"
#include "core/texture/value_noise.hpp"

#include <numbers>

namespace motes::detail::design {
namespace {

/// Long streaks from left to right.
float grain(float x, float y, float along, float across) {
    const float angle = std::numbers::pi_v<float> * x;
    return fractal_noise(along * std::cos(angle) + 6.5F, across * y + 20,
                         along * std::sin(angle) + 2.5F);
}

} // namespace

float beam(float /*x*/, float y) {
    return (0.65F * bell(y, 0.2F) + 0.4F * bell(y, 0.6F)) * ramp(0.98F, 0.6F, std::abs(y));
}

float wisps(float x, float y) {
    const float bent = y + 0.35F * (grain(x, y + 9, 0.9F, 0.8F) - 0.5F);
    return 1.1F * ramp(0.3F, 0.78F, grain(x, bent, 0.6F, 4.5F)) * ramp(0.98F, 0.35F, std::abs(y));
}

float edge(float x, float y) {
    const float height = (y + 1) / 1.86F;
    const float streaks = 0.25F + 1.1F * ramp(0.25F, 0.8F, grain(x, y, 0.35F, 7));
    return (0.75F * height * height * streaks + 0.8F * bell(y - 0.86F, 0.06F)) *
           ramp(0.98F, 0.88F, y);
}

} // namespace motes::detail::design
