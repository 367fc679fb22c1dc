#include "core/compile/population.hpp"

#include "core/compile/scopes.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/program/trace_value.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

/// Gives constants, so that a traced value folds to a number.
class SampleScope final : public Scope {
public:
    /// `share` is how much has gone by of the `seconds` over which the value is used.
    SampleScope(Tracer& tracer, const EffectProgram& effect, std::size_t nest, float share,
                float seconds)
        : Scope(tracer), effect_(effect), nest_(nest), share_(share), seconds_(seconds) {}

    std::optional<Parts> variable(std::string_view name) override {
        if (const Value* declared = find_value(effect_.effect_of(nest_).parameters, name)) {
            const Nest& nest = effect_.nests[nest_];
            const Value* given = find_value(nest.entry.parameters, name);
            SampleScope outer(tracer(), effect_, nest.outer, share_, seconds_);
            return trace_value(
                given != nullptr ? *given : *declared,
                {.type = declared->parts.size() == 2 ? FieldType::vector : FieldType::any}, {},
                outer);
        }
        if (name == "time" || name == "age") return Real(share_ * seconds_);
        if (name == "life") return Real(seconds_);
        if (name == "detail") return Real(1);
        if (name == "pi") return Real(pi);
        return std::nullopt;
    }
    Real curve_time() override { return share_; }
    Real key() override { return share_; }

private:
    const EffectProgram& effect_;
    std::size_t nest_;
    float share_;
    float seconds_;
};

/// What an emitter's values come to on average.
class Averages {
public:
    Averages(const EffectProgram& effect, std::size_t emitter)
        : effect_(effect), emitter_(effect.expanded.emitters[emitter]),
          traits_(effect.traits[emitter]) {}

    /// Of a number's size or a vector's length. 0 if it reads a particle's state.
    [[nodiscard]] double of(const Value& value, const Field& field, double seconds = 1) const {
        if (value.form == Value::Form::number) return std::abs(value.number);
        constexpr int samples = 8;
        constexpr double longest_sampled = 60;
        double sum = 0;
        for (int i = 0; i < samples; ++i) {
            std::size_t operations = 0;
            Tracer tracer(effect_.effect_of(traits_.nest).dimensions == 2, &operations);
            SampleScope scope(tracer, effect_, traits_.nest,
                              (static_cast<float>(i) + 0.5F) / samples,
                              static_cast<float>(std::min(seconds, longest_sampled)));
            const Real size = length(trace_value(value, field, {}, scope).vector());
            if (tracer.fault()) return 0;
            if (std::isfinite(size.constant())) sum += size.constant();
        }
        return sum / samples;
    }

    /// A particle that a module can end early is taken to last a few seconds at most.
    [[nodiscard]] double life() const {
        constexpr double brief = 5;
        const bool may_end_early = find_module("kill") != nullptr ||
                                   find_module("callback") != nullptr || response() == "kill" ||
                                   text_of(find_module("set"), "attribute") == "life";
        return std::min(of(emitter_.start.life, fields::start_life),
                        may_end_early ? brief : without_end);
    }

    /// The births of its own emission in so many seconds, if its instance moves at this speed.
    [[nodiscard]] double emitted(double seconds, double speed = 0) const {
        const Emit& emit = emitter_.emit;
        const double cycle = emitter_.duration.is_set()
                                 ? std::max(of(emitter_.duration, fields::duration), 1e-3)
                                 : seconds;
        const double active = emitter_.loop ? seconds : std::min(cycle, seconds);
        double births = (of(emit.rate, fields::emit_rate, cycle) +
                         of(emit.per_distance, fields::emit_per_distance, cycle) * speed) *
                        active;
        for (const Burst& burst : emit.bursts) {
            const double times = !burst.every ? 1
                                              : std::min<double>(burst.times.value_or(~0U),
                                                                 active / *burst.every + 1);
            const double share = burst.duration > seconds ? seconds / burst.duration : 1;
            births += of(burst.count, fields::burst_count, cycle) * times * share *
                      (emitter_.loop ? std::max(seconds / cycle, 1.0) : 1);
        }
        return births;
    }

    /// The children that one particle has by the rule.
    [[nodiscard]] double children(const Rule& rule, double life) const {
        // A root particle has two rules for each emitter.
        if (traits_.spawns)
            return Averages(effect_, index_of(effect_.expanded, rule.spawn)).emitted(life) / 2;
        if (rule.event == Trigger::flight) {
            return of(rule.rate, fields::rule_rate, life) * life +
                   of(rule.per_distance, fields::rule_per_distance, life) * distance(life);
        }
        const bool bounces = response() != "kill" && response() != "stick";
        const double events = rule.event == Trigger::hit && bounces ? 2 : 1;
        return of(rule.count, fields::rule_count, life) * events;
    }

private:
    [[nodiscard]] const Module* find_module(std::string_view type) const {
        const auto found = std::ranges::find_if(
            emitter_.update, [&](const Module& each) { return each.enabled && each.type == type; });
        return found == emitter_.update.end() ? nullptr : &*found;
    }

    static const Value* setting_of(const Module* module, std::string_view name) {
        return module != nullptr ? find_value(module->settings, name) : nullptr;
    }

    static std::string_view text_of(const Module* module, std::string_view name) {
        const Value* value = setting_of(module, name);
        return value != nullptr ? value->text : std::string_view();
    }

    [[nodiscard]] std::string_view response() const {
        return text_of(find_module("collide"), "response");
    }

    /// That a particle flies, by its first speed, gravity and drag.
    [[nodiscard]] double distance(double life) const {
        const Value* drag = setting_of(find_module("drag"), "rate");
        const double coasting = life / (1 + life * (drag != nullptr ? of(*drag, {}) : 0));
        const double speed = of(emitter_.start.speed, fields::start_speed) +
                             of(emitter_.start.velocity, fields::start_velocity);
        const Module* gravity = find_module("gravity");
        if (gravity == nullptr || find_module("collide") != nullptr) return speed * coasting;
        const Value* pull = setting_of(gravity, "acceleration");
        const double weight = pull != nullptr ? of(*pull, fields::start_velocity) : 9.81;
        return std::max(speed, weight * life / 2) * coasting;
    }

    const EffectProgram& effect_;
    const Emitter& emitter_;
    const EmitterTraits& traits_;
};

/// The births of one generation in one emitter.
struct Births {
    double rate = 0;
    double total = 0;
    double first = without_end; ///< When they begin.

    void add(const Births& more) {
        if (more.total <= 0) return;
        rate = std::min(rate + more.rate, without_end);
        total = std::min(total + more.total, without_end);
        first = std::min(first, more.first);
    }
};

/// Follows births from one generation to the next.
class Census {
public:
    Census(const EffectProgram& effect, double seconds) : effect_(effect), seconds_(seconds) {
        for (const Emitter& emitter : effect.expanded.emitters) {
            const bool is_spawned =
                effect.nests[effect.traits[lives_.size()].nest].root.has_value();
            const Averages averages(effect, lives_.size());
            const double life = lives_.emplace_back(averages.life());
            std::vector<double>& children = children_.emplace_back();
            for (const Rule& rule : emitter.on) children.push_back(averages.children(rule, life));
            add_emission(is_spawned ? Emitter{} : emitter, averages);
        }
    }

    [[nodiscard]] std::vector<double> population() const {
        std::vector<double> live(lives_.size());
        follow(endless_, true, live);
        follow(streams_, false, live);
        follow(bursts_, false, live);
        for (std::size_t i = 0; i < live.size(); ++i) live[i] = std::min(live[i], capacity(i));
        return live;
    }

private:
    [[nodiscard]] double capacity(std::size_t emitter) const {
        const std::optional<std::uint32_t> given = effect_.expanded.emitters[emitter].capacity;
        return given ? *given : without_end;
    }

    void add_emission(const Emitter& emitter, const Averages& averages) {
        const double cycle = emitter.duration.is_set()
                                 ? std::max(averages.of(emitter.duration, fields::duration),
                                            double{fields::shortest_period})
                                 : without_end;
        double rate = averages.of(emitter.emit.rate, fields::emit_rate, cycle);
        double at_once = 0;
        Births stream;
        for (const Burst& burst : emitter.emit.bursts) {
            const double count = averages.of(burst.count, fields::burst_count, cycle);
            if (burst.every && !burst.times) {
                rate += count / *burst.every;
                continue;
            }
            const double total = count * (burst.every ? *burst.times : 1);
            if (emitter.loop) rate += total / cycle;
            if (burst.every) stream.add({count / *burst.every, total, 0});
            if (burst.duration > 0) stream.add({count / burst.duration, total, 0});
            if (!burst.every && burst.duration == 0) at_once += count;
        }
        Births endless;
        const bool ends = emitter.duration.is_set() && !emitter.loop;
        (ends ? stream : endless)
            .add({rate, rate * std::min(ends ? cycle : seconds_, seconds_), 0});
        endless_.push_back(endless);
        streams_.push_back(stream);
        // The game may add a particle to any emitter, or move one that emits by distance.
        bursts_.push_back({without_end, std::max(at_once, 1.0), 0});
    }

    /// Where births go on without end, all generations are alive at once. Otherwise they take
    /// turns.
    void follow(std::vector<Births> births, bool overlap, std::vector<double>& sum) const {
        constexpr int generations = 1024;
        std::vector<double> live(births.size());
        std::vector<Births> next;
        const auto are_due = [&](const Births& each) { return each.first < seconds_; };
        for (int i = 0; i < generations && std::ranges::any_of(births, are_due); ++i) {
            next.assign(births.size(), {});
            for (std::size_t emitter = 0; emitter < births.size(); ++emitter) {
                const Births& own = births[emitter];
                const double asked = std::min(own.rate * lives_[emitter], own.total);
                const double room = capacity(emitter) - (overlap ? live[emitter] : 0);
                if (!are_due(own) || room <= 0) continue;
                const double share = asked > room ? room / asked : 1;
                live[emitter] = overlap ? live[emitter] + asked * share
                                        : std::max(live[emitter], asked * share);
                add_children(emitter, {own.rate * share, own.total * share, own.first}, next);
            }
            births.swap(next);
        }
        for (std::size_t i = 0; i < live.size(); ++i) sum[i] += live[i];
    }

    void add_children(std::size_t emitter, const Births& parents, std::vector<Births>& next) const {
        const double life = lives_[emitter];
        const std::vector<RuleProgram>& rules = effect_.emitters[emitter].rules;
        for (std::size_t i = 0; i < rules.size(); ++i) {
            const Trigger event = rules[i].event;
            const bool is_spread = event == Trigger::flight && life > 0;
            const double rate =
                is_spread ? std::min(parents.rate, parents.total / life) : parents.rate;
            const double wait = event == Trigger::birth ? 0 : event == Trigger::death ? 1 : 0.5;
            const double each = children_[emitter][i];
            next[rules[i].children].add(
                {rate * each, parents.total * each, parents.first + wait * life});
        }
    }

    const EffectProgram& effect_;
    double seconds_;
    std::vector<double> lives_;
    std::vector<std::vector<double>> children_; ///< Of one particle, by emitter and rule.
    std::vector<Births> endless_;
    std::vector<Births> streams_;
    std::vector<Births> bursts_;
};

} // namespace

std::vector<double> estimate_crowds(const EffectProgram& effect) {
    constexpr double usual_speed = 5;
    constexpr double longest_life = 60;
    std::vector<double> lives;
    std::vector<double> populations;
    for (std::size_t i = 0; i < effect.traits.size(); ++i) {
        const Averages averages(effect, i);
        lives.push_back(std::min(averages.life(), longest_life));
        populations.push_back(averages.emitted(lives[i], usual_speed));
    }
    for (std::size_t i = 0; i < effect.traits.size(); ++i) {
        for (const Rule& rule : effect.expanded.emitters[i].on) {
            if (effect.traits[i].spawns) break;
            const std::size_t child = index_of(effect.expanded, rule.spawn);
            const bool outlasts = rule.event == Trigger::flight && lives[child] < lives[i];
            populations[child] =
                std::max(populations[child], Averages(effect, i).children(rule, lives[i]) *
                                                 (outlasts ? lives[child] / lives[i] : 1));
        }
    }
    return populations;
}

std::vector<double> estimate_population(const EffectProgram& effect, double seconds) {
    return Census(effect, seconds).population();
}

} // namespace motes::detail
