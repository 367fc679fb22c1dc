#include "core/modules/module.hpp"

namespace motes::detail::steer_module {
namespace {

constexpr Field speed{.name = "speed", .unit = "units a second", .help = "Along the heading."};
constexpr Field direction{.name = "direction",
                          .type = FieldType::vector,
                          .initial = {1, 0, 0},
                          .help = "The heading at an `angle` of 0. Its length does not matter."};
constexpr Field angle{
    .name = "angle", .unit = "degrees", .help = "Turns the heading anticlockwise about +z."};
constexpr Field drift{.name = "drift",
                      .type = FieldType::vector,
                      .unit = "units a second",
                      .help = "Added, whatever the heading."};
constexpr std::array table{&speed, &direction, &angle, &drift};

Vector wanted_velocity(const Settings& settings) {
    const Vector way = direction_or(settings.vector(direction), {1.0F, 0.0F, 0.0F});
    const SinCos turn = sin_cos(settings.number(angle) * radians_per_degree);
    const Vector heading{way.x * turn.cos - way.y * turn.sin, way.x * turn.sin + way.y * turn.cos,
                         way.z};
    return multiply_add(heading, settings.number(speed), settings.vector(drift));
}

void act(Step& step, const Settings& settings) {
    // Read at the middle of a whole step, a speed that changes evenly gives the exact distance.
    Real& age_in_steps = step.particle.slots[slot::age];
    const Real at_start = age_in_steps;
    if (!step.newborn) age_in_steps = at_start + 0.5F;
    const Vector velocity = wanted_velocity(settings);
    age_in_steps = at_start;
    step.particle.set(slot::velocity, step.birth.offset(velocity));
}

} // namespace

extern const ModuleType type{
    {"steer",
     "Replaces the velocity as each step begins, for a speed and a heading that follow curves. It "
     "is turned and scaled as the instance was at the particle's birth.",
     table},
    Stage::change,
    act};

} // namespace motes::detail::steer_module
