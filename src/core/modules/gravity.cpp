#include "core/modules/module.hpp"

namespace motes::detail::gravity_module {
namespace {

constexpr Field acceleration{.name = "acceleration",
                             .type = FieldType::vector,
                             .initial = {0, -9.81F, 0},
                             .unit = "units a second²",
                             .help = "Along the world's axes, however the instance is turned."};
constexpr std::array table{&acceleration};

void act(Step& step, const Settings& settings) {
    step.pull(settings.vector(acceleration));
}

} // namespace

extern const ModuleType type{
    {"gravity", "Accelerates particles. With an expression it is any force.", table},
    Stage::force,
    act};

} // namespace motes::detail::gravity_module
