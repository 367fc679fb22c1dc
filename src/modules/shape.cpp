#include "modules/shape.hpp"

namespace motes::detail {

Vector any_bearing(const Settings& settings) {
    const SinCos turn = sin_cos(settings.draw(0) * (2 * pi));
    return settings.flat() ? Vector{turn.cos, turn.sin, 0.0F} : Vector{turn.cos, 0.0F, turn.sin};
}

Vector any_direction(const Settings& settings) {
    if (settings.flat()) return any_bearing(settings);
    return lean({0.0F, 1.0F, 0.0F}, settings.draw(1) * 2.0F, settings.draw(0));
}

} // namespace motes::detail
