#include "core/compile/warnings.hpp"

#include "core/compile/population.hpp"
#include "core/compile/traits.hpp"
#include "core/effect/suggest.hpp"
#include "core/program/names_read.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

/// Finds the emitters that have no capacity and would fill much of a world.
class UnboundedEmitters {
public:
    explicit UnboundedEmitters(const EffectProgram& effect)
        : effect_(effect), live_(estimate_population(effect, without_end)),
          explained_(live_.size()) {}

    void add_warnings(std::vector<Fault>& warnings) {
        for (std::size_t i = 0; i < live_.size(); ++i) {
            if (Finding found = runs_away(i) ? find_cycle(i) : Finding()) warn(i, *found, warnings);
        }
        // Emitters that give birth by themselves come first, as they explain their children.
        for (const bool emits : {true, false}) {
            for (std::size_t i = 0; i < live_.size(); ++i) {
                if (runs_away(i) && effect_.emitters[i].emission.emits() == emits)
                    warn(i, crowding(i), warnings);
            }
        }
    }

private:
    [[nodiscard]] bool runs_away(std::size_t emitter) const {
        constexpr double too_many = 4e6;
        return live_[emitter] > too_many && !effect_.expanded.emitters[emitter].capacity &&
               !explained_[emitter];
    }

    [[nodiscard]] std::string name(std::size_t emitter) const {
        return quote(effect_.emitters[emitter].name);
    }

    /// Marks the emitter and its descendants, as far as they have no capacity.
    void mark_family(std::size_t emitter, std::vector<bool>& marks) const {
        if (marks[emitter] || effect_.expanded.emitters[emitter].capacity) return;
        marks[emitter] = true;
        for (const RuleProgram& rule : effect_.emitters[emitter].rules)
            mark_family(rule.children, marks);
    }

    void warn(std::size_t emitter, const Fault& warning, std::vector<Fault>& warnings) {
        warnings.push_back(warning);
        mark_family(emitter, explained_);
    }

    [[nodiscard]] Finding find_cycle(std::size_t emitter) const {
        const std::vector<RuleProgram>& rules = effect_.emitters[emitter].rules;
        for (std::size_t i = 0; i < rules.size(); ++i) {
            std::vector<bool> family(live_.size());
            mark_family(rules[i].children, family);
            if (!family[emitter]) continue;
            const std::string through =
                rules[i].children == emitter ? "" : " through " + name(rules[i].children);
            return Fault{
                fmt::format("emitters[{}].on[{}]", emitter, i),
                fmt::format("the emitter {} will grow without bound: it spawns itself{}, faster "
                            "than it dies out; give it a 'capacity', or fewer children",
                            name(emitter), through)};
        }
        return {};
    }

    [[nodiscard]] Fault crowding(std::size_t emitter) const {
        constexpr double beyond_counting = 1e9;
        const std::string count = live_[emitter] < beyond_counting
                                      ? fmt::format("about {:.0f} million", live_[emitter] / 1e6)
                                      : "billions of";
        return {
            fmt::format("emitters[{}].emit", emitter),
            fmt::format(
                "the emitter {} will grow without bound: it asks for {} live particles; give it "
                "a 'capacity', fewer births or a shorter 'life'",
                name(emitter), count)};
    }

    const EffectProgram& effect_;
    std::vector<double> live_;
    std::vector<bool> explained_; ///< By a warning about it or an ancestor.
};

bool is_cone_with_no_fan(const Emitter& emitter) {
    if (emitter.shape.type != "cone") return false;
    const Start plain;
    const auto is_shut = [](const NamedValue& it) { return it == NamedValue{"angle", 0}; };
    return emitter.start.speed != plain.speed && emitter.start.direction == plain.direction &&
           emitter.start.spread == plain.spread &&
           std::ranges::none_of(emitter.shape.settings, is_shut);
}

bool loses_prewarm(const EffectProgram& effect, std::size_t nest) {
    for (std::size_t i = 0; i < effect.traits.size(); ++i) {
        const EmitterTraits& traits = effect.traits[i];
        const Emitter& emitter = effect.expanded.emitters[i];
        if (traits.nest == nest && emitter.enabled &&
            emitter.prewarm < effect.effect_of(nest).emitters[traits.entry_index].prewarm)
            return true;
    }
    return false;
}

bool differs_by_play(const Value* value) {
    return reads_name(*value, random_draw_name) || reads_name(*value, "time");
}

/// Whether a spawned entry may read what differs between the plays further out than the two that
/// `Trace::play_of` knows.
bool reads_distant_play(const EffectProgram& effect, std::size_t nest) {
    const auto reads_names = [](const Value* value) {
        return std::ranges::any_of(names_read(*value),
                                   [](auto name) { return name != random_draw_name; });
    };
    const Nest& own = effect.nests[nest];
    if (!own.is_spawned || own.spawn_depth < 3 ||
        std::ranges::none_of(shared_values(own.entry), reads_names))
        return false;
    for (std::size_t i = own.outer; effect.nests[i].root; i = effect.nests[i].outer) {
        if (std::ranges::any_of(shared_values(effect.nests[i].entry), differs_by_play)) return true;
    }
    return false;
}

/// Whether a spawned effect's colliders may differ between plays. They are computed once for all.
bool colliders_differ_by_play(const EffectProgram& effect, std::size_t nest) {
    std::vector<const Value*> values;
    for (const Collider& collider : effect.effect_of(nest).colliders) {
        for (const NamedValue& setting : collider.settings) values.push_back(&setting.value);
    }
    for (std::size_t i = nest; effect.nests[i].root; i = effect.nests[i].outer) {
        const Emitter& entry = effect.nests[i].entry;
        for (const Value* value : shared_values(entry)) {
            if (value != &entry.delay && value != &entry.duration) values.push_back(value);
        }
    }
    return std::ranges::any_of(values, differs_by_play);
}

/// Whether particles meet a spawned effect's colliders, and have another frame than its play's.
bool collides_in_other_frame(const EffectProgram& effect, std::size_t nest) {
    const std::optional<std::size_t>& root = effect.nests[nest].root;
    bool collides = false;
    bool has_followers = false;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const EmitterProgram& emitter = effect.emitters[i];
        const bool is_of_play = effect.nests[effect.traits[i].nest].root == root;
        has_followers = has_followers || (is_of_play && emitter.is_followed);
        const auto met =
            std::span(effect.colliders).subspan(emitter.first_collider, emitter.collider_count);
        if (!emitter.collides || std::ranges::count(met, root, &ColliderProgram::root) == 0)
            continue;
        if (!is_of_play) return true;
        collides = true;
    }
    return collides && has_followers;
}

/// Of what an effect does alone, and not as this entry plays it.
void warn_of_nest(const EffectProgram& effect, std::size_t index, std::vector<Fault>& warnings) {
    const Nest& nest = effect.nests[index];
    const auto warn = [&](std::string_view message) {
        warnings.push_back({fmt::format("nests[{}].effect", index),
                            fmt::format("{} {}", quote(nest.entry.effect), message)});
    };
    if (nest.root && !effect.effect_of(index).colliders.empty()) {
        if (colliders_differ_by_play(effect, index)) {
            warn("is spawned by a rule, and its own colliders do not get each play's 'time' and "
                 "random draws; give them and this entry fixed values");
        }
        if (collides_in_other_frame(effect, index)) {
            warn("is spawned by a rule, and its followers and the effects that it spawns do not "
                 "meet its own colliders at the play; list those in the outermost effect");
        }
    }
    if (loses_prewarm(effect, index)) {
        warn(nest.root ? "is spawned by a rule, so each play starts empty, without its 'prewarm'; "
                         "a burst at time 0 starts full"
                       : "has a 'delay' and tells the game of its particles, so it starts empty, "
                         "without its 'prewarm'");
    }
    if (reads_distant_play(effect, index)) {
        warn("is spawned inside two other spawned effects, and its entry does not see their random "
             "draws and 'time' as they do; give it or them fixed values");
    }
}

} // namespace

std::vector<Fault> find_warnings(const EffectProgram& effect, const SourceText& text) {
    std::vector<Fault> warnings;
    UnboundedEmitters(effect).add_warnings(warnings);
    for (std::size_t i = 1; i < effect.nests.size(); ++i) warn_of_nest(effect, i, warnings);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        if (!is_cone_with_no_fan(effect.expanded.emitters[i]) || effect.traits[i].nest != 0 ||
            text.has(fmt::format("emitters[{}].start.direction", effect.traits[i].entry_index)))
            continue;
        warnings.push_back(
            {fmt::format("emitters[{}].shape", i),
             fmt::format("all particles of the emitter {} fly straight along +y, as a shape only "
                         R"(places them; for a fan, add "direction": "outward" to its 'start')",
                         quote(effect.emitters[i].name))});
    }
    return warnings;
}

} // namespace motes::detail
