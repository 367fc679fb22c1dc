#include "core/modules/curl_noise.hpp"

namespace motes::detail::turbulence_module {
namespace {

using curl_noise::frequency;
using curl_noise::speed;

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
constexpr std::array table{&rate, &gain, &frequency, &speed};

void act(Step& step, const Settings& settings) {
    const Real pull = settings.number(rate);
    const Real wanted = length(step.particle.velocity()) * settings.number(gain);
    const Vector swirl = curl_noise::sample(step, settings, step.phase(settings, speed));
    step.accelerate(polar(swirl).direction * (wanted * pull));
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
