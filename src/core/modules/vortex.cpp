#include "core/modules/center.hpp"

namespace motes::detail::vortex_module {
namespace {

constexpr Field strength{.name = "strength",
                         .initial = {1},
                         .unit = "units a second²",
                         .help = "Anticlockwise when the axis points at the viewer."};
constexpr std::array table{&center::position, &center::axis,   &strength,
                           &center::falloff,  &center::radius, &center::anchor};

void act(Step& step, const Settings& settings) {
    const center::Bearing bearing = center::from_axis(step, settings);
    step.accelerate(bearing.frame.stretched(cross(bearing.axis, bearing.away.direction)) *
                    center::weaken(settings.number(strength), bearing, settings));
}

} // namespace

extern const ModuleType type{
    {"vortex",
     "Accelerates particles round an axis. They fly outward unless an attractor holds them.",
     table},
    Stage::force,
    act};

} // namespace motes::detail::vortex_module
