#include "core/modules/center.hpp"

namespace motes::detail::orbit_module {
namespace {

constexpr Field speed{.name = "speed",
                      .initial = {90},
                      .unit = "degrees a second",
                      .help = "Anticlockwise when the axis points at the viewer."};
constexpr Field radial{.name = "radial",
                       .unit = "units a second",
                       .help = "Away from the axis; a negative one spirals in, and stops there."};
constexpr std::array table{&center::position, &center::axis, &speed, &radial, &center::anchor};

void act(Step& step, const Settings& settings) {
    const auto [away, axis, frame] = center::from_axis(step, settings);
    const Real has_axis = if_less(dot(axis, axis), 0.5F, 0.0F, 1.0F);
    const Real degrees = settings.number(speed) * (step.dt * has_axis);
    const SinCos turn = sin_cos(degrees * radians_per_degree);
    const Real distance =
        max(0.0F, away.length + settings.number(radial) * (step.dt * frame.scale));
    const Vector outward = away.direction * (distance * turn.cos - away.length);
    const Vector shift = multiply_add(cross(axis, away.direction), distance * turn.sin, outward);
    step.particle.set(slot::position, step.particle.position() + frame.stretched(shift));
}

Vector velocity(const Step& step, const Settings& settings) {
    const auto [away, axis, frame] = center::from_axis(step, settings);
    const Real round = away.length * (settings.number(speed) * radians_per_degree);
    const Real out = settings.number(radial) * frame.scale;
    const Vector outward =
        out.is(0) ? Vector{} : away.direction * max(out, away.length * (-1.0F / step.dt));
    return frame.stretched(multiply_add(cross(axis, away.direction), round, outward));
}

} // namespace

extern const ModuleType type{
    {"orbit", "Carries particles round an axis, on top of their own velocity.", table},
    Stage::displace,
    act,
    nullptr,
    velocity};

} // namespace motes::detail::orbit_module
