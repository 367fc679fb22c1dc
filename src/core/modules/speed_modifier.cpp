#include "core/modules/module.hpp"

namespace motes::detail::speed_modifier_module {
namespace {

constexpr Field factor{
    .name = "factor", .initial = {1}, .help = "With 0 it stands still, and keeps its velocity."};
constexpr std::array table{&factor};

Real gain_between(const Settings& first, const Settings& last) {
    return (first.number(factor) + last.number(factor)) * 0.5F - 1.0F;
}

void act(Step& step, const Settings& settings) {
    const Vector now = step.particle.position();
    const Real gain = gain_between(settings.in(*step.before), settings);
    step.particle.set(slot::position, multiply_add(now - step.unmoved->position(), gain, now));
}

Vector velocity(const Step& step, const Settings& settings) {
    return (step.particle.velocity() + step.carried) *
           gain_between(settings.in(*step.before), settings.in(*step.after));
}

} // namespace

extern const ModuleType type{{"speed_modifier",
                              "Multiplies how far a particle moves, by its own velocity and by "
                              "the modules listed before this that carry it.",
                              table},
                             Stage::displace,
                             act,
                             nullptr,
                             velocity};

} // namespace motes::detail::speed_modifier_module
