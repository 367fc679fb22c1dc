#include "core/effect/condition.hpp"
#include "core/modules/module.hpp"

#include <algorithm>

namespace motes::detail::collide_module {
namespace {

constexpr Condition bouncing{
    [](const Surroundings& at) { return !at.gives("response") || at.has("response", "bounce"); },
    R"("response": "bounce")"};

constexpr std::array<std::string_view, 1> radii{"size / 2"};
constexpr std::array<std::string_view, 3> responses{"bounce", "kill", "stick"};
constexpr Field response{.name = "response",
                         .type = FieldType::word,
                         .words = responses,
                         .help =
                             "A particle that sticks moves with the body, until that is removed."};
constexpr Field bounce{
    .name = "bounce",
    .initial = {0.5F},
    .min = 0,
    .max = 1,
    .help =
        "Restitution: the fraction of its speed toward the surface with which a particle rebounds.",
    .when = &bouncing};
constexpr Field friction{
    .name = "friction",
    .min = 0,
    .help = "The coefficient of friction. At 1, a particle holds on a slope of 45 degrees.",
    .when = &bouncing};
constexpr Field radius{
    .name = "radius",
    .min = 0,
    .unit = "units",
    .help = "The particle's collision radius. `\"size / 2\"` fits it to the particle.",
    .suggestions = radii};
constexpr Field layers{.name = "layers",
                       .initial = {swept_path::every_layer},
                       .min = 0,
                       .max = swept_path::every_layer,
                       .help =
                           "It meets the world's bodies whose layers share a bit with this. The "
                           "default stands for all of them.",
                       .group = "With the game",
                       .bits = 24};
constexpr Field report{.name = "report",
                       .type = FieldType::flag,
                       .help = "Tells the game of each hit. Resting and sliding are no hits.",
                       .group = "With the game"};
constexpr Field damping{.name = "damping",
                        .min = 0,
                        .max = 1,
                        .help = "The share of its whole speed that it loses in each step in which "
                                "it touches something, after the bounce.",
                        .group = "Losses",
                        .when = &bouncing};
constexpr Field life_loss{.name = "life_loss",
                          .min = 0,
                          .max = 1,
                          .help = "The share of its `life` by which it ages in each such step.",
                          .group = "Losses",
                          .when = &bouncing};
constexpr Field min_speed{.name = "min_speed",
                          .min = 0,
                          .unit = "units a second",
                          .help = "It dies if a touch leaves it slower than this.",
                          .group = "Losses",
                          .when = &bouncing};
constexpr Field max_speed{.name = "max_speed",
                          .min = 0,
                          .unit = "units a second",
                          .help = "It dies if a touch leaves it faster than this. 0 sets no limit.",
                          .group = "Losses",
                          .when = &bouncing};
constexpr std::array table{&response, &bounce,  &friction,  &radius,    &layers,
                           &report,   &damping, &life_loss, &min_speed, &max_speed};

void act(Step& step, const Settings& settings) {
    if (step.collision) {
        return settings.fail("an emitter takes only one 'collide' module; remove this one");
    }
    const auto chosen = std::ranges::find(responses, settings.text(response)) - responses.begin();
    step.collision = {static_cast<Response>(chosen),
                      settings.number(bounce),
                      settings.number(friction),
                      settings.number(radius) * step.scale_of(settings, radius),
                      settings.number(layers),
                      settings.flag(report),
                      settings.number(damping),
                      settings.number(life_loss),
                      settings.number(min_speed) * step.instance.scale,
                      settings.number(max_speed) * step.instance.scale};
    if (step.collision->layers.varies()) {
        settings.fail(layers,
                      "'layers' must be the same for all particles; give a number or a parameter");
    }
}

} // namespace

extern const ModuleType type{
    {"collide",
     "Sweeps each particle's path against the effect's colliders and the world's bodies.", table},
    Stage::collide,
    act};

} // namespace motes::detail::collide_module
