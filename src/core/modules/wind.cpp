#include "core/modules/module.hpp"

namespace motes::detail::wind_module {
namespace {

constexpr Field velocity{.name = "velocity",
                         .type = FieldType::vector,
                         .initial = {1, 0, 0},
                         .unit = "units a second",
                         .help = "The velocity of the air, along the world's axes."};
constexpr Field rate{.name = "rate",
                     .initial = {1},
                     .min = 0,
                     .unit = "a second",
                     .help = "The difference from the air's velocity decays as e^(−rate·t)."};
constexpr std::array table{&velocity, &rate};

void act(Step& step, const Settings& settings) {
    const Real grip = settings.number(rate);
    step.drag = step.drag + grip;
    step.accelerate(step.axes.offset(settings.vector(velocity)) * grip);
}

} // namespace

extern const ModuleType type{
    {"wind", "Drags particles toward the velocity of the air.", table}, Stage::force, act};

} // namespace motes::detail::wind_module
