#include "core/modules/turning.hpp"

namespace motes::detail {

Quaternion turning_about(const Vector& about, Real degrees) {
    if (degrees.is(0)) return {};
    const SinCos half = sin_cos(degrees * (radians_per_degree / 2));
    return {about * half.sin, half.cos};
}

Quaternion turning_by(const Vector& degrees) {
    return turning_about({0.0F, 0.0F, 1.0F}, degrees.z) *
           turning_about({0.0F, 1.0F, 0.0F}, degrees.y) *
           turning_about({1.0F, 0.0F, 0.0F}, degrees.x);
}

} // namespace motes::detail
