#include "core/modules/center.hpp"

namespace motes::detail::attractor_module {
namespace {

constexpr Field strength{.name = "strength",
                         .initial = {1},
                         .unit = "units a second²",
                         .help = "Toward the centre; a negative one repels."};
constexpr Field range{.name = "range",
                      .min = 0,
                      .unit = "units",
                      .help = "It fades out toward this distance, and does nothing beyond. With 0 "
                              "it has no end."};
constexpr Field fade{
    .name = "fade",
    .initial = {1},
    .min = 0,
    .max = 16,
    .help = "With a `range`, `strength` is multiplied by (1 − distance / `range`) to this power."};
constexpr std::array table{&center::position, &strength, &center::falloff,
                           &center::radius,   &range,    &fade,
                           &center::anchor};

void act(Step& step, const Settings& settings) {
    const center::Bearing bearing = center::from_point(step, settings);
    Real pull = center::weaken(-settings.number(strength), bearing, settings);
    if (const Real reach = settings.number(range); !reach.is(0)) {
        const Real left = 1.0F - bearing.away.length * inverse_or_zero(reach * bearing.frame.scale);
        pull = if_less(0.0F, left, pull * pow(max(left, 1e-6F), settings.number(fade)), 0.0F);
    }
    step.accelerate(bearing.frame.stretched(bearing.away.direction) * pull);
}

} // namespace

extern const ModuleType type{
    {"attractor", "Accelerates particles toward a point.", table}, Stage::force, act};

} // namespace motes::detail::attractor_module
