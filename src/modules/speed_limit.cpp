#include "modules/module.hpp"

namespace motes::detail::speed_limit_module {
namespace {

constexpr Field limit{.name = "max",
                      .required = true,
                      .min = 0,
                      .unit = "units a second",
                      .help = "The greatest speed with which a step begins."};
constexpr std::array table{&limit};

void act(Step& step, const Settings& settings) {
    const Real most = settings.number(limit) * step.instance.scale;
    const Vector velocity = step.particle.velocity();
    const Real speed = length(velocity);
    step.particle.set(slot::velocity, velocity * if_less(most, speed, most / speed, 1.0F));
}

} // namespace

extern const ModuleType type{
    {"speed_limit", "Slows particles that are too fast, keeping their direction.", table},
    Stage::change,
    act};

} // namespace motes::detail::speed_limit_module
