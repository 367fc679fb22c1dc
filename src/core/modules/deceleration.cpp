#include "core/modules/braking.hpp"

namespace motes::detail::deceleration_module {
namespace {

constexpr Field rate{.name = "rate",
                     .initial = {1},
                     .min = 0,
                     .unit = "units a second²",
                     .help = "The speed that is lost in each second."};
constexpr std::array table{&rate, &braking::whole};

/// Where a particle comes to rest in the step, if it has `loss` of its speed to lose.
Vector place_of_rest(const Step& step, Real loss) {
    const Vector first = step.unmoved->velocity();
    const Polar start = polar(first);
    const Real slowing = loss + start.length - dot(step.particle.velocity(), start.direction);
    const Real share = min(start.length * inverse_or_zero(max(slowing, 0.0F)), 1.0F);
    return multiply_add(first, share * (step.dt * 0.5F), step.unmoved->position());
}

void act(Step& step, const Settings& settings) {
    const Real strength = settings.number(rate) * step.instance.scale;
    const auto [decay, once, twice] = step.drag_terms();
    const Polar now = polar(step.particle.velocity());
    const Real loss = strength * once;
    // The margin keeps rounding from taking a speed just past 0.
    const Real stopping = loss * 1.0001F;
    const Vector against = braking::mean_heading(step, now, loss) * -strength;
    const Vector position = if_less(now.length, stopping, place_of_rest(step, loss),
                                    multiply_add(against, twice, step.particle.position()));
    const Vector velocity = if_less(now.length, stopping, Vector{},
                                    multiply_add(against, once, step.particle.velocity()));
    step.particle.set(slot::position, position);
    step.particle.set(slot::velocity, velocity);
}

} // namespace

extern const ModuleType type{
    {"deceleration",
     "Slows particles evenly until they stop, and never reverses them. Like friction, it holds "
     "them at rest against any weaker force. Godot calls it damping.",
     table},
    Stage::brake,
    act};

} // namespace motes::detail::deceleration_module
