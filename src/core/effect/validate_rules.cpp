#include "core/effect/validate_rules.hpp"

#include "core/effect/fields.hpp"
#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

Finding validate_amount(const Rule& rule) {
    const Rule plain;
    const bool timed = rule.rate != plain.rate;
    const bool spaced = rule.per_distance != plain.per_distance;
    Finding found;
    if (rule.count != plain.count) found = validate_use(fields::rule_count, rule.event);
    if (!found && timed) found = validate_use(fields::rule_rate, rule.event);
    if (!found && spaced) found = validate_use(fields::rule_per_distance, rule.event);
    if (found || rule.event != Trigger::flight || timed || spaced) return found;
    return within("event", refuse("'flight' needs a 'rate' or a 'per_distance' above 0"));
}

Finding validate_rule(const Rule& rule, const Emitter& parent,
                      std::span<const std::string_view> names) {
    if (auto found = validate_amount(rule)) return found;
    if (rule.event == Trigger::hit &&
        std::ranges::find(parent.update, "collide", &Module::type) == parent.update.end()) {
        return within("event", refuse("these particles hit nothing; add a 'collide' module to the "
                                      "emitter's 'update'"));
    }
    if (std::ranges::find(names, rule.spawn) != names.end()) return {};
    return within("spawn", refuse(unknown_name("emitter", rule.spawn, names)));
}

} // namespace

std::string name_of(const Effect& effect, std::size_t emitter) {
    const std::string& name = effect.emitters[emitter].name;
    return name.empty() ? std::to_string(emitter) : name;
}

std::size_t index_of(const Effect& effect, std::string_view emitter) {
    std::size_t index = 0;
    while (name_of(effect, index) != emitter) ++index;
    return index;
}

Finding validate_use(const Field& given, Trigger event) {
    if (event == Trigger::flight) {
        if (&given != &fields::rule_count) return {};
        return refuse_name(given.name,
                           "'flight' has no 'count'; give a 'rate' or a 'per_distance'");
    }
    if (&given != &fields::rule_rate && &given != &fields::rule_per_distance) return {};
    return refuse_name(given.name,
                       fmt::format("{} is only for the event 'flight'; for {}, give a 'count'",
                                   quote(given.name),
                                   quote(fields::triggers[static_cast<std::size_t>(event)])));
}

Finding validate_rules(const Effect& effect) {
    std::vector<std::string> owned;
    owned.reserve(effect.emitters.size());
    for (std::size_t e = 0; e < effect.emitters.size(); ++e) owned.push_back(name_of(effect, e));
    const std::vector<std::string_view> names(owned.begin(), owned.end());
    for (std::size_t e = 0; e < effect.emitters.size(); ++e) {
        const Emitter& emitter = effect.emitters[e];
        for (std::size_t r = 0; r < emitter.on.size(); ++r) {
            if (auto found = validate_rule(emitter.on[r], emitter, names)) {
                return within(fmt::format("emitters[{}].on[{}]", e, r), std::move(found));
            }
        }
    }
    return {};
}

} // namespace motes::detail
