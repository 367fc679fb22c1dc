#include "modules/center.hpp"

namespace motes::detail::attractor_module {
namespace {

constexpr Field strength{.name = "strength",
                         .initial = {1},
                         .unit = "units a second²",
                         .help = "Toward the centre; a negative one repels."};
constexpr std::array table{&center::position, &strength, &center::falloff, &center::radius,
                           &center::anchor};

void act(Step& step, const Settings& settings) {
    const center::Bearing bearing = center::from_point(step, settings);
    step.accelerate(bearing.frame.stretched(bearing.away.direction) *
                    center::weaken(-settings.number(strength), bearing, settings));
}

} // namespace

extern const ModuleType type{
    {"attractor", "Accelerates particles toward a point.", table}, Stage::force, act};

} // namespace motes::detail::attractor_module
