#include "core/compile/traits.hpp"

#include "core/compile/trace_modules.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/program/names_read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

namespace motes::detail {
namespace {

/// The capacity of an emitter in a spawned effect serves so many playings of that at once.
constexpr std::uint64_t spawns_at_once = 64;

bool has_emission(const Emitter& emitter) {
    const Emit& emit = emitter.emit;
    return emit.rate != Emit{}.rate || emit.per_distance != Emit{}.per_distance ||
           !emit.bursts.empty();
}

std::vector<RuleName> following_rules(const Effect& effect, std::size_t emitter) {
    std::vector<RuleName> found;
    for (std::size_t parent = 0; parent < effect.emitters.size(); ++parent) {
        const std::vector<Rule>& rules = effect.emitters[parent].on;
        for (std::size_t i = 0; i < rules.size(); ++i) {
            if (rules[i].follow && rules[i].spawn == effect.emitters[emitter].name)
                found.push_back({parent, i});
        }
    }
    return found;
}

/// A rule keeps its place, on which the random draws of the others depend.
void silence_rules_for_disabled(Effect& effect) {
    for (Emitter& parent : effect.emitters) {
        for (Rule& rule : parent.on) {
            if (!effect.emitters[index_of(effect, rule.spawn)].enabled)
                rule = {.event = rule.event, .spawn = rule.spawn, .count = 0};
        }
    }
}

bool is_within(const EffectProgram& effect, std::size_t inner, std::size_t nest) {
    while (inner > nest) inner = effect.nests[inner].outer;
    return inner == nest;
}

/// Whether the game would hear of a nest's particles.
bool is_nest_known_to_game(const EffectProgram& effect, std::size_t nest) {
    for (std::size_t i = 0; i < effect.traits.size(); ++i) {
        if (is_within(effect, effect.traits[i].nest, nest) &&
            is_known_to_game(effect.expanded.emitters[i]))
            return true;
    }
    return false;
}

/// A delayed effect prewarms unseen, unless the game would hear of that. A spawned one cannot.
void place_prewarm(EffectProgram& effect, std::size_t index) {
    EmitterTraits& traits = effect.traits[index];
    std::size_t nest = traits.nest;
    while (effect.nests[nest].root) nest = effect.nests[nest].outer;
    bool is_delayed = false;
    for (std::size_t i = nest; i != 0; i = effect.nests[i].outer)
        is_delayed = is_delayed || effect.nests[i].entry.delay != Value(0);
    const auto prewarms = [](const Emitter& emitter) { return emitter.prewarm > 0; };
    const bool waits = is_delayed && std::ranges::any_of(effect.effect_of(nest).emitters, prewarms);
    const bool is_heard = waits && is_nest_known_to_game(effect, nest);
    if (nest != traits.nest || is_heard) effect.expanded.emitters[index].prewarm = 0;
    if (waits && !is_heard) traits.waits_for = nest;
}

bool has_shared_draws(const Emitter& emitter) {
    return std::ranges::any_of(shared_values(emitter), [](const Value* value) {
        return reads_name(*value, random_draw_name);
    });
}

void join_spawned_effect(EffectProgram& effect, std::size_t index) {
    Emitter& emitter = effect.expanded.emitters[index];
    const Nest& nest = effect.nests[effect.traits[index].nest];
    if (!nest.root) return;
    effect.spawns_with_draws = effect.spawns_with_draws || has_shared_draws(emitter);
    if (emitter.capacity) {
        emitter.capacity = static_cast<std::uint32_t>(std::min<std::uint64_t>(
            *emitter.capacity * spawns_at_once, std::numeric_limits<std::uint32_t>::max()));
    }
    if (!has_emission(emitter)) return;
    const Rule rule{.event = Trigger::flight, .spawn = emitter.name, .inherit_velocity = 1};
    std::vector<Rule>& rules = effect.expanded.emitters[*nest.root].on;
    rules.insert(rules.end(), 2, rule);
}

float default_external_forces(const Emitter& emitter) {
    static const Start plain;
    const bool moves = has_modules(emitter, Stage::force) || emitter.start.speed != plain.speed ||
                       emitter.start.velocity != plain.velocity;
    const bool reports_hits = has_module(emitter, "collide", NamedValue{"report", true});
    return emitter.space == Space::world && moves && !reports_hits ? 1 : 0;
}

void derive(EffectProgram& effect, std::size_t index) {
    Emitter& emitter = effect.expanded.emitters[index];
    EmitterTraits& traits = effect.traits[index];
    const Nest& nest = effect.nests[traits.nest];
    if (traits.spawns || !following_rules(effect.expanded, index).empty()) {
        traits.attachment = Attachment::parent;
        emitter.space = Space::local;
    } else if (nest.root) {
        traits.attachment = Attachment::spawn;
    }
    traits.is_local = emitter.space == Space::local;
    traits.has_own_frame = traits.attachment != Attachment::instance || nest.is_placed ||
                           emitter.transform != EmitterTransform{};
    traits.time_scale = nest.time_scale * emitter.time_scale;
    traits.external_forces = emitter.external_forces.value_or(default_external_forces(emitter));
    for (const Rule& rule : emitter.on) {
        if (rule.inherit_color && effect.traits[index_of(effect.expanded, rule.spawn)].spawns)
            effect.spawns_with_color = true;
    }
}

/// Lists the emitters that follow, each after all that it follows.
Finding order_followers(EffectProgram& effect) {
    std::map<std::size_t, std::vector<RuleName>> waiting;
    for (std::size_t i = 0; i < effect.traits.size(); ++i) {
        if (auto rules = rules_followed_by(effect, i); !rules.empty()) waiting[i] = rules;
    }
    const auto is_waiting = [&](const RuleName& rule) { return waiting.contains(rule.emitter); };
    while (!waiting.empty()) {
        const auto next = std::ranges::find_if(waiting, [&](const auto& each) {
            return std::ranges::none_of(each.second, is_waiting);
        });
        if (next == waiting.end()) break;
        effect.followers.push_back(next->first);
        waiting.erase(next);
    }
    if (waiting.empty()) return {};
    RuleName rule{waiting.begin()->first};
    for (std::size_t i = 0; i < waiting.size(); ++i)
        rule = *std::ranges::find_if(waiting[rule.emitter], is_waiting);
    return Fault{fmt::format("emitters[{}].on[{}].follow", rule.emitter, rule.rule),
                 fmt::format("by this rule the emitter {} follows itself; leave out 'follow', or "
                             "give each generation an emitter",
                             quote(effect.expanded.emitters[rule.emitter].name))};
}

} // namespace

bool has_module(const Emitter& emitter, std::string_view type,
                const std::optional<NamedValue>& setting) {
    return std::ranges::any_of(emitter.update, [&](const Module& module) {
        return module.enabled && module.type == type &&
               (!setting || std::ranges::count(module.settings, *setting) != 0);
    });
}

std::vector<const Value*> shared_values(const Emitter& emitter) {
    std::vector values{&emitter.delay,
                       &emitter.duration,
                       &emitter.emit.rate,
                       &emitter.emit.per_distance,
                       &emitter.transform.position,
                       &emitter.transform.rotation,
                       &emitter.transform.scale};
    for (const Burst& burst : emitter.emit.bursts) values.push_back(&burst.count);
    for (const NamedValue& given : emitter.parameters) values.push_back(&given.value);
    return values;
}

bool is_known_to_game(const Emitter& emitter) {
    return emitter.report != Report{} || has_module(emitter, "callback") ||
           has_module(emitter, "collide", NamedValue{"report", true});
}

std::vector<RuleName> rules_followed_by(const EffectProgram& effect, std::size_t emitter) {
    std::vector<RuleName> rules = following_rules(effect.expanded, emitter);
    const EmitterTraits& traits = effect.traits[emitter];
    const std::optional<std::size_t> root = effect.nests[traits.nest].root;
    if (root && !traits.spawns)
        std::ranges::copy(following_rules(effect.expanded, *root), std::back_inserter(rules));
    return rules;
}

Finding derive_traits(EffectProgram& effect) {
    silence_rules_for_disabled(effect.expanded);
    effect.spawns_with_draws = std::ranges::any_of(
        effect.nests, [](const Nest& nest) { return nest.root && has_shared_draws(nest.entry); });
    for (std::size_t i = 0; i < effect.traits.size(); ++i) {
        place_prewarm(effect, i);
        join_spawned_effect(effect, i);
        derive(effect, i);
    }
    return order_followers(effect);
}

} // namespace motes::detail
