#include "core/modules/module.hpp"

namespace motes::detail::contacts_module {
namespace {

constexpr Field radius{.name = "radius",
                       .formula = "size / 2",
                       .min = 0,
                       .unit = "units",
                       .help = "The radius of each particle."};
constexpr Field stiffness{.name = "stiffness",
                          .initial = {600},
                          .min = 0,
                          .unit = "a second²",
                          .help =
                              "The acceleration of each of two particles for each unit by which "
                              "they overlap. Above the step rate squared, they jitter."};
constexpr Field damping{.name = "damping",
                        .initial = {3},
                        .min = 0,
                        .unit = "a second",
                        .help = "After the push, speed decays as e^(−damping·t) for each contact."};
constexpr std::array table{&radius, &stiffness, &damping};

Pause pause(const Step& step, const Settings& settings) {
    return {.kind = Pause::Kind::contacts,
            .radius = settings.number(radius) * step.scale_of(settings, radius)};
}

// Damping by all its contacts would freeze a pile, so a particle at the limit feels a share of
// each.
void act(Step& step, const Settings& settings) {
    constexpr float share_at_limit = 0.125F;
    const Real dt = step.dt * if_less(step.touches, float{limits::contacts}, 1.0F, share_at_limit);
    const Vector pushed =
        multiply_add(step.push, settings.number(stiffness) * dt, step.particle.velocity());
    step.particle.set(slot::velocity,
                      pushed * exp(step.touches * -(settings.number(damping) * dt)));
}

} // namespace

extern const ModuleType type{
    {"contacts",
     "Makes the particles of this emitter and instance push each other apart, as balls or in 2D as "
     "discs.",
     table},
    Stage::change,
    act,
    pause};

} // namespace motes::detail::contacts_module
