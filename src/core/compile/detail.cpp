#include "core/compile/detail.hpp"

#include "core/compile/population.hpp"
#include "core/compile/traits.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/program/names_read.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// By default an emitter keeps about so many live particles, or so many for each parent.
constexpr float fewest_kept = 8;
constexpr float min_share = 0.05F;
/// No single burst is thinned to fewer than this by default, whatever else the emitter does.
constexpr float fewest_in_burst = 3;

/// Whether its particles make a pattern, which would have gaps.
bool is_patterned(const Emitter& emitter) {
    const auto counts = [](const NamedValue& each) { return reads_name(each.value, "id"); };
    const Value* order = find_value(emitter.shape.settings, "order");
    const Start& start = emitter.start;
    return (order != nullptr && order->text != "random") || reads_name(start.position, "id") ||
           reads_name(start.direction, "id") || reads_name(start.velocity, "id") ||
           reads_name(start.rotation, "id") || std::ranges::any_of(start.attributes, counts) ||
           std::ranges::any_of(emitter.shape.settings, counts) ||
           std::ranges::any_of(emitter.update, [&](const Module& module) {
               return std::ranges::any_of(module.settings, counts);
           });
}

bool reads_detail(const Emit& emit) {
    return reads_name(emit.rate, "detail") || reads_name(emit.per_distance, "detail") ||
           std::ranges::any_of(emit.bursts,
                               [](const Burst& it) { return reads_name(it.count, "detail"); });
}

bool can_be_thinned(const Emitter& emitter) {
    constexpr std::array populations{DrawType::billboard, DrawType::disc, DrawType::mesh,
                                     DrawType::trail, DrawType::none};
    return std::ranges::count(populations, emitter.draw.type) != 0 && !is_patterned(emitter) &&
           !reads_detail(emitter.emit) && !has_module(emitter, "contacts");
}

/// The emitters that the game knows of, and all that they descend from.
std::vector<bool> find_needed_by_game(const Effect& effect) {
    std::vector<bool> needed;
    needed.reserve(effect.emitters.size());
    std::vector<std::pair<std::size_t, std::size_t>> families;
    for (const Emitter& emitter : effect.emitters) {
        for (const Rule& rule : emitter.on)
            families.emplace_back(needed.size(), index_of(effect, rule.spawn));
        needed.push_back(is_known_to_game(emitter));
    }
    for (bool is_settled = false; !std::exchange(is_settled, true);) {
        for (const auto& [parent, child] : families) {
            if (needed[parent] || !needed[child]) continue;
            needed[parent] = true;
            is_settled = false;
        }
    }
    return needed;
}

} // namespace

void choose_least_detail(EffectProgram& effect) {
    const std::vector<bool> needed = find_needed_by_game(effect.expanded);
    const std::vector<double> populations = estimate_crowds(effect);
    for (std::size_t i = 0; i < effect.traits.size(); ++i) {
        const Emitter& emitter = effect.expanded.emitters[i];
        EmitterTraits& traits = effect.traits[i];
        traits.is_thinned_by_default = !emitter.emit.min_detail && populations[i] > fewest_kept &&
                                       !needed[i] && can_be_thinned(emitter);
        traits.least_detail =
            traits.is_thinned_by_default
                ? std::max(static_cast<float>(fewest_kept / populations[i]), min_share)
                : emitter.emit.min_detail.value_or(1);
    }
}

Real thinned_count(Trace& trace, const EmitterTraits& traits, Real count) {
    const Real left = count * trace.thinning(traits);
    return traits.is_thinned_by_default ? max(left, min(count, fewest_in_burst)) : left;
}

} // namespace motes::detail
