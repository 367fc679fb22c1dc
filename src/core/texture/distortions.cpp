#include "core/texture/designs.hpp"
#include "core/texture/value_noise.hpp"

namespace motes::detail::design {

Slope haze(float x, float y) {
    return {3.5F * (fractal_noise(2.2F * x + 3.7F, 2.2F * y + 8.9F) - 0.5F),
            3.5F * (fractal_noise(2.2F * x + 31.3F, 2.2F * y + 15.1F) - 0.5F)};
}

Slope outward(float x, float y) {
    const float r = std::hypot(x, y);
    return {x / r, y / r};
}

float wave(float x, float y) {
    const float r = std::hypot(x, y);
    return bell(r - 0.76F, 0.13F) * ramp(1, 0.9F, r);
}

} // namespace motes::detail::design
