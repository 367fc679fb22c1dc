#include "core/modules/center.hpp"

namespace motes::detail::velocity_module {
namespace {

constexpr Field linear{.name = "linear",
                       .type = FieldType::vector,
                       .unit = "units a second",
                       .help = "Along the axes of the `anchor`."};
constexpr Field radial{.name = "radial",
                       .unit = "units a second",
                       .help = "Away from the centre; a negative one goes in, and stops there."};
constexpr std::array table{&linear, &radial, &center::position, &center::anchor};

/// The mean of the values at the two ends of a step, which is exact along a straight line.
Vector velocity_between(const Step& step, const Settings& first, const Settings& last) {
    const Vector along = (first.vector(linear) + last.vector(linear)) * 0.5F;
    const Vector carried = center::anchor_axes(step, last).offset(along);
    const Real out = (first.number(radial) + last.number(radial)) * 0.5F;
    if (out.is(0)) return carried;
    const auto [away, axis, frame] = center::from_point(step, last);
    const Real to_center = away.length * -inverse_or_zero(step.dt);
    return carried + frame.stretched(away.direction * max(out * frame.scale, to_center));
}

void act(Step& step, const Settings& settings) {
    const Vector carried = velocity_between(step, settings.in(*step.before), settings);
    step.particle.set(slot::position, multiply_add(carried, step.dt, step.particle.position()));
}

Vector velocity(const Step& step, const Settings& settings) {
    return velocity_between(step, settings.in(*step.before), settings.in(*step.after));
}

} // namespace

extern const ModuleType type{
    {"velocity",
     "Carries particles at a velocity, on top of their own. Unlike a force, it does not build up.",
     table},
    Stage::displace,
    act,
    nullptr,
    velocity};

} // namespace motes::detail::velocity_module
