#include "core/compile/step_groups.hpp"

#include "core/compile/trace_modules.hpp"
#include "core/compile/traits.hpp"
#include "core/effect/kinds.hpp"
#include "core/program/names_read.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace motes::detail {
namespace {

/// Whether it reads what changes while a particle lives, or while an instance stands still. `age`
/// counts only if asked for.
bool changes_in_flight(const Value& value, bool by_age = true) {
    return std::ranges::any_of(names_read(value), [by_age](std::string_view name) {
        constexpr std::array<std::string_view, 6> changing{"time",     "dt",    "position",
                                                           "velocity", "speed", "rotation"};
        return name == "age" ? by_age : std::ranges::count(changing, name) != 0;
    });
}

bool any_changes(std::initializer_list<const Value*> values) {
    return std::ranges::any_of(values, [](const Value* it) { return changes_in_flight(*it); });
}

/// Whether it is a curve over life, whose keys do not change.
bool is_curve_over_life(const Value& value) {
    return value.form == Value::Form::curve && value.text.empty() && value.ease != Ease::step &&
           std::ranges::none_of(value.parts, [](const Value& it) { return changes_in_flight(it); });
}

/// Of a number that is a constant, a range or a choice. Nothing for any other form.
std::optional<std::pair<double, double>> extremes_of(const Value& value) {
    if (value.form == Value::Form::number)
        return {{std::abs(value.number), std::abs(value.number)}};
    if (value.form != Value::Form::range && value.form != Value::Form::choice) return std::nullopt;
    std::optional<std::pair<double, double>> all = extremes_of(value.parts[0]);
    for (const Value& part : value.parts) {
        const auto own = extremes_of(part);
        if (!own || !all) return std::nullopt;
        all = {std::min(all->first, own->first), std::max(all->second, own->second)};
    }
    return all;
}

/// The greatest size of a module's setting, or infinity if that is not known.
double greatest_setting(const Module& module, std::string_view name) {
    const Value* given = find_value(module.settings, name);
    if (given == nullptr) return std::abs(find_setting(type_of(module).kind, name)->initial[0]);
    const auto extremes = extremes_of(*given);
    return extremes ? extremes->second : std::numeric_limits<double>::infinity();
}

/// The limits of one emitter, in its own time. Whatever is not known to bear long steps gets none.
class StepLimits {
public:
    StepLimits(const EffectProgram& effect, std::size_t index)
        : effect_(effect), emitter_(effect.expanded.emitters[index]),
          program_(effect.emitters[index]), traits_(effect.traits[index]) {}

    StepGroup find() && {
        found_.has_capacity = emitter_.capacity.has_value();
        found_.may_skip = !has_modules(emitter_, Stage::change);
        // A life that is short and a step that is long would make many particles only to end them.
        limit(std::clamp(program_.longest_life, StepGroup::smooth_step, 1.0));
        if (found_.has_capacity) limit(StepGroup::smooth_step);
        add_placing();
        for (const Module& module : emitter_.update) {
            if (module.enabled) add_module(module);
        }
        add_rules();
        add_looks();
        found_.longest_step /= program_.time_scale;
        found_.trail_seconds /= program_.time_scale;
        found_.swirl_frequency *= program_.time_scale;
        found_.swirl_rate *= program_.time_scale;
        return found_;
    }

private:
    void limit(double seconds) { found_.longest_step = std::min(found_.longest_step, seconds); }

    /// A step takes a curve's value at its middle, so each span between keys needs several.
    void add_rate(const Value& value) {
        constexpr double steps_of_a_span = 8;
        if (!changes_in_flight(value)) return;
        limit(is_curve_over_life(value) ? StepGroup::smooth_step : 0);
        for (std::size_t key = 1; key < value.times.size(); ++key) {
            const double share = value.times[key] - value.times[key - 1];
            limit(share > 0 ? share * program_.longest_life / steps_of_a_span : 0);
        }
    }

    void add_transform(const Emitter& entry) {
        const auto& [position, rotation, scale] = entry.transform;
        is_scaled_ = is_scaled_ || scale != EmitterTransform{}.scale;
        if (any_changes({&position, &rotation, &scale})) limit(0);
        for (const NamedValue& given : entry.parameters) {
            if (changes_in_flight(given.value)) found_.has_steady_flow = false;
        }
    }

    void add_placing() {
        found_.has_steady_flow = !changes_in_flight(emitter_.emit.rate);
        add_transform(emitter_);
        for (std::size_t nest = traits_.nest; nest != 0; nest = effect_.nests[nest].outer)
            add_transform(effect_.nests[nest].entry);
        if (!found_.has_steady_flow || traits_.attachment != Attachment::instance) limit(0);
    }

    void add_module(const Module& module) {
        constexpr double max_degrees = 15;
        constexpr double share_of_size = 0.05;
        const std::string_view type = module.type;
        for (const auto& [name, value] : module.settings) {
            if (type != "path") add_rate(value);
            if (type == "path" && changes_in_flight(value, false)) limit(0);
        }
        if (type == "gravity" || type == "force" || type == "drag" || type == "wind") return;
        if (type == "path") return;
        if (type == "orbit") {
            limit(
                std::min(max_degrees / greatest_setting(module, "speed"), StepGroup::smooth_step));
        } else if (type == "attractor" && greatest_setting(module, "falloff") == 0) {
            // Its pull is bounded, and so a step's error stays well inside the particle.
            const double size = extremes_of(emitter_.start.size).value_or(std::pair(0, 0)).first;
            const double square =
                share_of_size * size / (greatest_setting(module, "strength") + 1e-9);
            limit(std::min(std::sqrt(square), StepGroup::smooth_step));
        } else if (type == "noise" && type_of(module).stage == Stage::force && !is_scaled_) {
            limit(StepGroup::smooth_step);
            found_.swirl_frequency =
                std::max(found_.swirl_frequency, greatest_setting(module, "frequency"));
            found_.swirl_rate = std::max(found_.swirl_rate, greatest_setting(module, "speed"));
            if (std::isinf(found_.swirl_frequency + found_.swirl_rate)) limit(0);
        } else if (type != "collide" || !ends_straight_paths()) {
            limit(0);
        }
    }

    /// A sweep is of a straight line, and finds its first hit however long that is.
    [[nodiscard]] bool ends_straight_paths() const {
        return has_module(emitter_, "collide", NamedValue{"response", "kill"}) &&
               std::ranges::count(emitter_.update, true, &Module::enabled) == 1 &&
               !effect_.colliders_change;
    }

    void add_rules() {
        for (const Rule& rule : emitter_.on) {
            if (rule.follow ||
                any_changes({&rule.count, &rule.rate, &rule.per_distance, &rule.inherit_velocity}))
                limit(0);
            found_.emits_in_flight = found_.emits_in_flight || rule.event == Trigger::flight;
        }
    }

    void add_looks() {
        const Draw& draw = emitter_.draw;
        add_rate(emitter_.over_life.spin);
        if (draw.type == DrawType::trail) {
            const auto points = static_cast<double>(draw.ribbon.points);
            found_.trail_seconds = draw.ribbon.seconds * points / (points - 1);
        }
        // Those are sums over the steps, of rates that change or of distances.
        if (std::ranges::any_of(program_.lean.layout.stored, [](std::uint32_t stored) {
                return stored >= slot::scroll && stored != slot::dead_for;
            }))
            limit(0);
    }

    const EffectProgram& effect_;
    const Emitter& emitter_;
    const EmitterProgram& program_;
    const EmitterTraits& traits_;
    bool is_scaled_ = false;
    StepGroup found_;
};

/// The first takes on the limits of the second.
void join(StepGroup& group, const StepGroup& other) {
    group.longest_step = std::min(group.longest_step, other.longest_step);
    group.trail_seconds = std::max(group.trail_seconds, other.trail_seconds);
    group.swirl_frequency = std::max(group.swirl_frequency, other.swirl_frequency);
    group.swirl_rate = std::max(group.swirl_rate, other.swirl_rate);
    group.emits_in_flight = group.emits_in_flight || other.emits_in_flight;
    group.has_capacity = group.has_capacity || other.has_capacity;
    group.has_steady_flow = group.has_steady_flow && other.has_steady_flow;
    group.may_skip = group.may_skip && other.may_skip;
}

/// For each emitter, the first of those that rules join it to.
std::vector<std::size_t> families_of(const EffectProgram& effect) {
    std::vector<std::size_t> family(effect.emitters.size());
    std::iota(family.begin(), family.end(), std::size_t{0});
    for (std::size_t parent = 0; parent < family.size(); ++parent) {
        for (const RuleProgram& rule : effect.emitters[parent].rules) {
            const auto [first, other] = std::minmax({family[parent], family[rule.children]});
            std::ranges::replace(family, other, first);
        }
    }
    return family;
}

/// Families of one kind share a group, so that an effect of any size has only a few.
int kind_of(const StepGroup& group) {
    if (group.longest_step == 0) return 0;
    return (group.longest_step <= StepGroup::smooth_step ? 1 : 2) +
           (group.trail_seconds > 0 ? 2 : 0) + (group.emits_in_flight ? 4 : 0);
}

} // namespace

void choose_step_groups(EffectProgram& effect) {
    const std::vector<std::size_t> family = families_of(effect);
    std::vector<StepGroup> of_family(family.size());
    for (std::size_t i = 0; i < family.size(); ++i)
        join(of_family[family[i]], StepLimits(effect, i).find());
    std::vector<StepGroup>& groups = effect.step_groups;
    for (std::size_t i = 0; i < family.size(); ++i) {
        const StepGroup& own = of_family[family[i]];
        auto group = std::ranges::find(groups, kind_of(own), kind_of);
        if (group == groups.end()) group = groups.insert(group, own);
        join(*group, own);
        effect.emitters[i].step_group = static_cast<std::uint8_t>(group - groups.begin());
    }
}

} // namespace motes::detail
