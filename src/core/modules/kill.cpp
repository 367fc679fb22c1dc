#include "core/modules/module.hpp"

namespace motes::detail::kill_module {
namespace {

constexpr Field when{.name = "when",
                     .required = true,
                     .help = "A condition, such as `\"position.y < 0\"`; any value but 0 is true."};
constexpr std::array table{&when};

void act(Step& step, const Settings& settings) {
    const Real condition = settings.number(when);
    step.is_killed =
        step.is_killed.is(0) ? condition : if_equal(condition, 0.0F, step.is_killed, 1.0F);
}

} // namespace

extern const ModuleType type{
    {"kill", "Ends particles that meet a condition at the end of a step.", table},
    Stage::kill,
    act};

} // namespace motes::detail::kill_module
