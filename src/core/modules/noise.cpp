#include "core/modules/curl_noise.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail::noise_module {
namespace {

using curl_noise::frequency;
using curl_noise::speed;

constexpr Field strength{.name = "strength",
                         .initial = {1},
                         .unit = "units a second²",
                         .help =
                             "The root mean square of the acceleration. In the `mode` `velocity`, "
                             "it is that of the added velocity, in units a second."};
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

Vector swirl_at(const Step& step, const Settings& settings, Real phase) {
    const Vector swirl = curl_noise::sample(step, settings, phase);
    const Vector by = settings.vector(axes) * (settings.number(strength) * step.instance.scale);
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
