#include "core/modules/module.hpp"

namespace motes::detail::drag_module {
namespace {

constexpr Field rate{.name = "rate",
                     .initial = {1},
                     .min = 0,
                     .unit = "a second",
                     .help = "Speed decays as e^(−rate·t)."};
constexpr std::array table{&rate};

void act(Step& step, const Settings& settings) {
    step.drag = step.drag + settings.number(rate);
}

} // namespace

extern const ModuleType type{
    {"drag", "Slows particles, and never reverses them.", table}, Stage::force, act};

} // namespace motes::detail::drag_module
