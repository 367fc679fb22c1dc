#include "core/modules/center.hpp"

namespace motes::detail::center {
namespace {

Vector offset(const Step& step, const Settings& settings) {
    const Frame& frame = anchor_frame(step, settings);
    Vector away =
        frame.unstretched(step.particle.position() - frame.point(settings.vector(position)));
    if (settings.flat()) away.z = 0.0F;
    return away;
}

} // namespace

const Frame& anchor_frame(const Step& step, const Settings& settings) {
    const std::string_view word = settings.text(anchor);
    if (word == "birth") return step.birth;
    return word == "world" ? step.world : step.instance;
}

const Frame& anchor_axes(const Step& step, const Settings& settings) {
    return settings.text(anchor) == "world" ? step.axes : anchor_frame(step, settings);
}

Bearing from_point(const Step& step, const Settings& settings) {
    return {polar(offset(step, settings)), {}, anchor_frame(step, settings)};
}

Bearing from_axis(const Step& step, const Settings& settings) {
    const Frame& frame = anchor_frame(step, settings);
    const Vector given = settings.vector(axis);
    const Vector up =
        settings.flat() ? Vector{0.0F, 0.0F, 1.0F} : frame.direction(polar(given).direction);
    const Vector away = offset(step, settings);
    return {polar(multiply_add(up, -dot(away, up), away)), up, frame};
}

Real weaken(Real strength, const Bearing& bearing, const Settings& settings) {
    const Real nearest = max(settings.number(radius), 1e-6F);
    const Real distance = max(nearest, bearing.away.length * (1.0F / bearing.frame.scale));
    return strength * bearing.frame.scale * pow(distance, -settings.number(falloff));
}

} // namespace motes::detail::center
