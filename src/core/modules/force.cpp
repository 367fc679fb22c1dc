#include "core/modules/center.hpp"

namespace motes::detail::force_module {
namespace {

constexpr Field acceleration{.name = "acceleration",
                             .type = FieldType::vector,
                             .initial = {0, 1, 0},
                             .unit = "units a second²",
                             .help = "Along the axes of the `anchor`."};
constexpr std::array table{&acceleration, &center::anchor};

void act(Step& step, const Settings& settings) {
    step.accelerate(center::anchor_axes(step, settings).offset(settings.vector(acceleration)));
}

} // namespace

extern const ModuleType type{
    {"force", "Accelerates particles along axes that turn with the emitter, as a thrust does.",
     table},
    Stage::force,
    act};

} // namespace motes::detail::force_module
