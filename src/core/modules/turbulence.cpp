#include "core/modules/module.hpp"

namespace motes::detail::turbulence_module {
namespace {

constexpr Field rate{.name = "rate",
                     .initial = {3},
                     .min = 0,
                     .unit = "a second",
                     .help = "The difference from the velocity along the swirl decays as "
                             "e^(−rate·t)."};
constexpr Field gain{.name = "gain",
                     .initial = {1},
                     .min = 0,
                     .max = 2,
                     .help = "The speed along the swirl, as a multiple of the particle's. A turn "
                             "costs speed, which a gain above 1 makes up for."};
constexpr Field frequency{.name = "frequency",
                          .initial = {1},
                          .min = 0,
                          .unit = "swirls a unit",
                          .help = "Higher makes smaller swirls."};
constexpr Field speed{.name = "speed",
                      .initial = {0.5F},
                      .unit = "changes a second",
                      .help = "How fast the swirls change; with 0 they stand still."};
constexpr std::array table{&rate, &gain, &frequency, &speed};

/// Each instance, and each module of it, takes another part of the pattern.
Vector swirl_at(Step& step, const Settings& settings) {
    constexpr float reach = 64;
    const Settings shared = settings.in(*step.instance_scope);
    const Vector p = multiply_add(step.particle.position() - step.home,
                                  settings.number(frequency) / step.instance.scale,
                                  Vector{shared.draw(0), shared.draw(1), shared.draw(2)} * reach);
    const Real phase = step.phase(settings, speed);
    if (settings.flat()) {
        const auto [x, y] = apply<Op::curl_2d>(p.x, p.y, phase);
        return {x, y, 0.0F};
    }
    const auto [x, y, z] = apply<Op::curl_3d>(p.x, p.y, p.z, phase);
    return {x, y, z};
}

void act(Step& step, const Settings& settings) {
    const Real pull = settings.number(rate);
    const Real wanted = length(step.particle.velocity()) * settings.number(gain);
    step.accelerate(polar(swirl_at(step, settings)).direction * (wanted * pull));
    step.drag = step.drag + pull;
}

} // namespace

extern const ModuleType type{
    {"turbulence",
     "Turns particles along the swirls of curl noise. Unlike `noise`, it "
     "works with the speed that they have, and moves none that is at rest.",
     table},
    Stage::force,
    act};

} // namespace motes::detail::turbulence_module
