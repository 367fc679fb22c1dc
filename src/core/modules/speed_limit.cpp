#include "core/effect/condition.hpp"
#include "core/modules/braking.hpp"

#include <algorithm>

namespace motes::detail::speed_limit_module {
namespace {

constexpr Condition softly{[](const Surroundings& at) { return at.has("soft", true); },
                           R"("soft": true)"};

constexpr Field limit{.name = "max",
                      .required = true,
                      .min = 0,
                      .unit = "units a second",
                      .help = "The greatest speed with which a step begins, unless it is `soft`."};
constexpr Field rate{.name = "rate",
                     .initial = {10},
                     .min = 0,
                     .unit = "a second",
                     .help = "Of a soft limit: the speed above `max` decays as e^(−rate·t).",
                     .when = &softly};
constexpr Field soft{.name = "soft",
                     .type = FieldType::flag,
                     .help = "Particles may pass `max`, and are eased back to it at the `rate`."};
constexpr std::array table{&limit, &soft, &rate, &braking::whole};

void cap(Step& step, const Settings& settings) {
    if (settings.flag(braking::whole))
        settings.fail(braking::whole, R"('whole' needs "soft": true)");
    if (settings.find(rate) != nullptr) settings.fail(rate, R"('rate' needs "soft": true)");
    const Real most = settings.number(limit) * step.instance.scale;
    const Vector velocity = step.particle.velocity();
    const Real speed = length(velocity);
    step.particle.set(slot::velocity, velocity * if_less(most, speed, most / speed, 1.0F));
}

struct Loss {
    Real speed;
    Real distance;
};

/// The exact solution for an excess of speed that would go evenly from `first` to `last` in the
/// step. Either is negative below the limit.
Loss loss_of_excess(const Step& step, Real first, Real last, Real decay_rate) {
    const Real start = max(first, 0.0F);
    const Real rise = max(last, 0.0F) - start;
    const Real share =
        if_less(min(first, last), 0.0F, abs(rise) * inverse_or_zero(abs(last - first)), 1.0F);
    const Real seconds = share * step.dt;
    const auto [decay, once, twice] = apply<Op::drag_terms>(decay_rate * seconds, 1.0F);
    // Drag would have taken some of what is lost anyway.
    const Real kept =
        step.drag.is(0) ? Real(1) : apply<Op::drag_terms>(step.drag * step.dt, 1.0F)[1];
    return {(start * (1.0F - decay) + rise * (1.0F - once)) * kept,
            (start * (1.0F - once) + rise * (0.5F - twice)) * seconds};
}

void ease(Step& step, const Settings& settings) {
    const Real most = settings.number(limit) * step.instance.scale;
    const Vector velocity = step.particle.velocity();
    const Polar now = polar(velocity);
    const Loss loss = loss_of_excess(step, length(step.unmoved->velocity()) - most,
                                     now.length - most, settings.number(rate));
    const Real lost = min(loss.speed, now.length);
    const Vector heading = braking::mean_heading(step, now, lost);
    const Vector way = direction_or(multiply_add(heading, -lost, velocity), now.direction);
    step.particle.set(slot::velocity, if_less(0.0F, lost, way * (now.length - lost), velocity));
    step.particle.set(slot::position,
                      multiply_add(heading, -loss.distance, step.particle.position()));
}

constexpr Kind kind{"speed_limit", "Slows particles that are too fast, keeping their direction.",
                    table};
constexpr ModuleType soft_type{kind, Stage::brake, ease};

const ModuleType* variant(std::span<const NamedValue> settings) {
    return std::ranges::count(settings, NamedValue{"soft", true}) != 0 ? &soft_type : nullptr;
}

} // namespace

extern const ModuleType type{.kind = kind, .stage = Stage::change, .body = cap, .variant = variant};

} // namespace motes::detail::speed_limit_module
