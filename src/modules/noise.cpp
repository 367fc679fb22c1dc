#include "modules/module.hpp"

namespace motes::detail::noise_module {
namespace {

constexpr Field strength{.name = "strength",
                         .initial = {1},
                         .unit = "units a second²",
                         .help = "The root mean square of the acceleration."};
constexpr Field frequency{.name = "frequency",
                          .initial = {1},
                          .min = 0,
                          .unit = "swirls a unit",
                          .help = "Higher makes smaller swirls."};
constexpr Field speed{.name = "speed",
                      .initial = {0.5F},
                      .unit = "changes a second",
                      .help = "How fast the swirls change; with 0 they stand still."};
constexpr std::array table{&strength, &frequency, &speed};

/// Each instance, and each module of it, takes another part of the pattern.
Vector pattern_offset(const Step& step, const Settings& settings) {
    constexpr float reach = 64;
    const Settings shared = settings.in(*step.instance_scope);
    return Vector{shared.draw(0), shared.draw(1), shared.draw(2)} * reach;
}

void act(Step& step, const Settings& settings) {
    const Real scale = step.instance.scale;
    const Vector p =
        multiply_add(step.particle.position() - step.home, settings.number(frequency) / scale,
                     pattern_offset(step, settings));
    const Real phase = step.phase(settings, speed);
    Vector swirl{};
    if (settings.flat()) {
        const auto [x, y] = apply<Op::curl_2d>(p.x, p.y, phase);
        swirl = {x, y, 0.0F};
    } else {
        const auto [x, y, z] = apply<Op::curl_3d>(p.x, p.y, p.z, phase);
        swirl = {x, y, z};
    }
    step.accelerate(swirl * (settings.number(strength) * scale));
}

} // namespace

extern const ModuleType type{
    {"noise", "Curl noise: turbulence that swirls particles without bunching them.", table},
    Stage::force,
    act};

} // namespace motes::detail::noise_module
