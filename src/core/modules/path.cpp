#include "core/modules/module.hpp"

namespace motes::detail::path_module {
namespace {

constexpr Field offset{.name = "offset",
                       .type = FieldType::vector,
                       .required = true,
                       .unit = "units",
                       .help = "A curve, or an expression of `age`. It is turned and scaled as the "
                               "instance was at the particle's birth."};
constexpr std::array table{&offset};

void act(Step& step, const Settings& settings) {
    const Vector now = settings.vector(offset);
    const Vector change = step.newborn ? now : now - settings.in(*step.before).vector(offset);
    step.particle.set(slot::position, step.particle.position() + step.birth.offset(change));
}

Vector velocity(const Step& step, const Settings& settings) {
    const Vector change =
        settings.in(*step.after).vector(offset) - settings.in(*step.before).vector(offset);
    return step.birth.offset(change * (1.0F / step.dt));
}

} // namespace

extern const ModuleType type{
    {"path", "Carries particles along an exact path, on top of their own velocity.", table},
    Stage::displace,
    act,
    nullptr,
    velocity};

} // namespace motes::detail::path_module
