#include "core/effect/suggest.hpp"
#include "core/modules/module.hpp"

#include <fmt/format.h>

namespace motes::detail::share_module {
namespace {

constexpr std::array<std::string_view, 4> targets{"life", "size", "rotation", "spin"};
constexpr Field attribute{.name = "attribute",
                          .type = FieldType::name,
                          .required = true,
                          .help = "One that is a number: `life`, `size`, `rotation`, `spin` or one "
                                  "of the emitter's own.",
                          .suggestions = targets};
constexpr Field value{.name = "value",
                      .required = true,
                      .help = "What it becomes. It may read the attributes, as `start` gave them."};
constexpr Field every{.name = "every",
                      .min = 0,
                      .unit = "seconds",
                      .help =
                          "How often new random values are picked. With 0, once for the instance."};
constexpr Field from{
    .name = "from", .unit = "seconds", .help = "The instance's age at which a period starts."};
constexpr std::array table{&attribute, &value, &every, &from};

/// A newborn's attributes, with draws that depend on the instance and the period alone.
class PeriodScope : public Scope {
public:
    PeriodScope(const Step& step, Real period)
        : Scope(step.instance_scope->tracer()), step_(step), period_(period) {}

    std::optional<Parts> variable(std::string_view name) override {
        const Attribute* found = step_.particle.find(name);
        if (found == nullptr) return step_.instance_scope->variable(name);
        return as_authored(step_.authored, name, step_.particle.get(found->slot, found->size));
    }
    [[nodiscard]] std::vector<std::string_view> known_names() const override {
        return step_.instance_scope->known_names();
    }
    [[nodiscard]] std::optional<std::string> why_unknown(std::string_view name) const override {
        return step_.instance_scope->why_unknown(name);
    }
    Real curve_time() override { return 0.0F; }
    Real key() override { return hash(period_, step_.instance_scope->key()); }

private:
    const Step& step_;
    Real period_;
};

/// Counts from 1, since 0 and -0 would hash apart.
Real period_of(Real time, const Settings& settings) {
    // A burst at the start of a period belongs to it, however its time was rounded.
    constexpr float grace = 1e-3F;
    const Real length = settings.number(every);
    const Real passed = floor((time - settings.number(from) + grace) / length);
    return if_less(0.0F, length, passed + 1.0F, 1.0F);
}

void act(Step& step, const Settings& settings) {
    const std::string_view name = settings.text(attribute);
    const Attribute* target = step.particle.find(name);
    if (target == nullptr || target->size != 1) {
        return settings.fail(attribute, fmt::format("{} is not an attribute that is a number, "
                                                    "such as 'life' or 'size'",
                                                    quote(name)));
    }
    Real& slot = step.particle.slots[target->slot];
    if (!step.newborn) {
        // A constant of `start` is stored only if a whole step may change it. This one never does.
        slot = if_less(step.dt, 0.0F, step.dt, slot);
        return;
    }
    PeriodScope scope(step, period_of(step.time, settings.in(*step.instance_scope)));
    slot = max(target->field->min, settings.in(scope).number(value));
    if (name == "size") slot = slot * step.scale_of(settings, value);
}

} // namespace

extern const ModuleType type{
    {"share",
     "Sets an attribute at birth, with random values that all the particles born in one period "
     "share: one size for each volley, or one life for each cycle.",
     table},
    Stage::change,
    act};

} // namespace motes::detail::share_module
