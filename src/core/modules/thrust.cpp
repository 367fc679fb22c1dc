#include "core/modules/module.hpp"

namespace motes::detail::thrust_module {
namespace {

constexpr Field strength{.name = "strength",
                         .initial = {1},
                         .unit = "units a second²",
                         .help = "The speed that is gained in each second. To bring particles to "
                                 "rest, use `deceleration`."};
constexpr std::array table{&strength};

void act(Step& step, const Settings& settings) {
    step.accelerate(polar(step.particle.velocity()).direction *
                    (settings.number(strength) * step.instance.scale));
}

} // namespace

extern const ModuleType type{
    {"thrust", "Accelerates particles along their velocity. It does not affect a particle at rest.",
     table},
    Stage::force,
    act};

} // namespace motes::detail::thrust_module
