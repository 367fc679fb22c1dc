#include "core/modules/module.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail::noise_module {
namespace {

constexpr Field strength{.name = "strength",
                         .initial = {1},
                         .unit = "units a second²",
                         .help =
                             "The root mean square of the acceleration. In the `mode` `velocity`, "
                             "it is that of the added velocity, in units a second."};
constexpr Field frequency{.name = "frequency",
                          .initial = {1},
                          .min = 0,
                          .unit = "swirls a unit",
                          .help = "Higher makes smaller swirls."};
constexpr Field speed{.name = "speed",
                      .initial = {0.5F},
                      .unit = "changes a second",
                      .help = "How fast the swirls change; with 0 they stand still."};
constexpr std::array<std::string_view, 2> modes{"force", "velocity"};
constexpr Field mode{
    .name = "mode",
    .type = FieldType::word,
    .words = modes,
    .help = "As a `velocity`, it carries particles on top of their own, and does not build up."};
constexpr Field axes{.name = "axes",
                     .type = FieldType::vector,
                     .initial = {1, 1, 1},
                     .help = "Multiplies `strength` along each axis of the emitter's `space`."};
constexpr std::array table{&strength, &frequency, &speed, &mode, &axes};

/// Each instance, and each module of it, takes another part of the pattern.
Vector pattern_offset(const Step& step, const Settings& settings) {
    constexpr float reach = 64;
    const Settings shared = settings.in(*step.instance_scope);
    return Vector{shared.draw(0), shared.draw(1), shared.draw(2)} * reach;
}

Vector swirl_at(const Step& step, const Settings& settings, Real phase) {
    const Real scale = step.instance.scale;
    const Vector p =
        multiply_add(step.particle.position() - step.home, settings.number(frequency) / scale,
                     pattern_offset(step, settings));
    Vector swirl{};
    if (settings.flat()) {
        const auto [x, y] = apply<Op::curl_2d>(p.x, p.y, phase);
        swirl = {x, y, 0.0F};
    } else {
        const auto [x, y, z] = apply<Op::curl_3d>(p.x, p.y, p.z, phase);
        swirl = {x, y, z};
    }
    const Vector by = settings.vector(axes) * (settings.number(strength) * scale);
    return {swirl.x * by.x, swirl.y * by.y, swirl.z * by.z};
}

void push(Step& step, const Settings& settings) {
    step.accelerate(swirl_at(step, settings, step.phase(settings, speed)));
}

void carry(Step& step, const Settings& settings) {
    const Real end = std::exchange(step.time, step.time - step.dt * 0.5F);
    const Vector swirl = swirl_at(step, settings, step.phase(settings, speed));
    step.time = end;
    step.particle.set(slot::position, multiply_add(swirl, step.dt, step.particle.position()));
}

Vector velocity(const Step& step, const Settings& settings) {
    Step now = step;
    now.dt = 0.0F;
    return swirl_at(step, settings, now.phase(settings, speed));
}

constexpr Kind kind{"noise", "Curl noise: turbulence that swirls particles without bunching them.",
                    table};
constexpr ModuleType carrying_type{kind, Stage::displace, carry, nullptr, velocity};

const ModuleType* variant(std::span<const NamedValue> settings) {
    return std::ranges::count(settings, NamedValue{"mode", "velocity"}) != 0 ? &carrying_type
                                                                             : nullptr;
}

} // namespace

extern const ModuleType type{.kind = kind, .stage = Stage::force, .body = push, .variant = variant};

} // namespace motes::detail::noise_module
