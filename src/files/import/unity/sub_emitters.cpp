#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

/// Unity plays a child's own emission at each parent particle. Here the parent's rules do.
class RuleWriter {
public:
    RuleWriter(System& parent, const System& child, const SubEmitter& link)
        : parent_(parent), child_(child), link_(link), emission_(read_emission(child)),
          delay_(std::max(read_curve(child.data["startDelay"]).mean(), 0.0)),
          parent_life_(read_curve(parent.initial["startLifetime"], 5).most()) {}

    void write() {
        plain_ = {.spawn = child_.emitter.name,
                  .inherit_velocity = inherited_velocity(),
                  .inherit_color = inherits(SubEmitter::color),
                  .inherit_size = inherits(SubEmitter::size),
                  .along_normal = child_.axes.follows_heading};
        report_inheritance();
        if (link_.probability < 1)
            chance_ = link_.event == SubEmitter::Event::collision
                          ? fmt::format("random_at(age) < {}", tidy(link_.probability))
                          : parent_.attribute(
                                "emits", fmt::format("random() < {}", tidy(link_.probability)));
        if (link_.event == SubEmitter::Event::birth) add_flow();
        for (const BurstEntry& burst : emission_.bursts)
            link_.event == SubEmitter::Event::birth ? add_along_life(burst) : add_at_event(burst);
    }

private:
    [[nodiscard]] bool inherits(std::uint64_t what) const { return (link_.inherits & what) != 0; }

    void report(Topic topic, std::string_view message) const {
        child_.report(link_.place, topic, message);
    }

    [[nodiscard]] Value inherited_velocity() const {
        const Node& module = child_.module("InheritVelocityModule");
        const CurveRange share =
            read_curve(module["m_Curve"].or_else(child_.initial["inheritVelocity"]));
        if (share.is(0) || child_.emitter.space == Space::local) return 0;
        if (share.is_curve() || module["m_Mode"].flag())
            child_.report(module, Topic::motion,
                          "it inherits the mean share of its parent's velocity, once, at birth");
        return share.is_curve() ? Value(tidy(share.mean())) : share.to_value();
    }

    void report_inheritance() const {
        if (inherits(SubEmitter::rotation))
            report(Topic::looks, "it does not inherit its parent's rotation");
        const bool is_at_birth = link_.event == SubEmitter::Event::birth && emission_.rate.is(0) &&
                                 emission_.per_distance.is(0);
        if (inherits(SubEmitter::lifetime) && !is_at_birth)
            report(Topic::emission, "it does not inherit its parent's lifetime");
        const OverLife& changes = parent_.emitter.over_life;
        if ((inherits(SubEmitter::size) && changes.size != Value(1)) ||
            (inherits(SubEmitter::color) && parent_.module("ColorModule")))
            report(Topic::looks,
                   "it inherits the size or the colour that its parent was born with");
    }

    /// The child's own time, which starts with its parent's life.
    [[nodiscard]] std::string clock() const {
        return delay_ == 0 ? "age" : fmt::format("(age - {})", tidy(delay_));
    }
    [[nodiscard]] std::string period() const {
        return inherits(SubEmitter::duration) ? "life" : fmt::format("{}", tidy(child_.duration));
    }
    [[nodiscard]] bool is_outlived() const {
        return !inherits(SubEmitter::duration) && parent_life_ > delay_ + child_.duration;
    }

    [[nodiscard]] Value over_period(const CurveRange& amount) const {
        const std::string share = clock() + " / " + period();
        return amount.to_value(child_.loops && is_outlived() ? "fract(" + share + ")" : share);
    }

    Value only_if(const std::string& condition, const Value& amount) {
        if (condition.empty() || amount == Value(0)) return amount;
        return fmt::format("{} ? {} : 0", condition, parent_.in_flight(amount, "births"));
    }

    void add_flow() {
        if (emission_.rate.is(0) && emission_.per_distance.is(0)) return;
        std::string active = chance_;
        const auto add = [&](const std::string& condition) {
            active += (active.empty() ? "" : " && ") + condition;
        };
        if (delay_ > 0) add(clock() + " > 0");
        if (!child_.loops && is_outlived()) add(fmt::format("{} <= {}", clock(), period()));
        Rule rule = plain_;
        rule.event = Trigger::flight;
        rule.rate = only_if(active, over_period(emission_.rate));
        rule.per_distance = only_if(active, over_period(emission_.per_distance));
        parent_.emitter.on.push_back(std::move(rule));
    }

    [[nodiscard]] Value count_of(const BurstEntry& burst) const {
        const double share = burst.time / child_.duration;
        return CurveRange{Spline::steady(burst.count.low.at(share)),
                          Spline::steady(burst.count.high.at(share))}
            .within(0)
            .to_value();
    }

    Value if_it_fires(const BurstEntry& burst, const Value& count) {
        const std::string own = burst.probability < 1
                                    ? fmt::format("random_at(age) < {}", tidy(burst.probability))
                                    : "";
        return only_if(own.empty() || chance_.empty() ? own + chance_ : own + " && " + chance_,
                       count);
    }

    void add_count(Trigger event, const BurstEntry& burst, double times) {
        Rule rule = plain_;
        rule.event = event;
        rule.count = if_it_fires(burst, scaled(count_of(burst), times));
        parent_.emitter.on.push_back(std::move(rule));
    }

    [[nodiscard]] double times_in_cycle(const BurstEntry& burst) const {
        if (burst.cycles == 1) return 1;
        const double room =
            std::max(std::ceil((child_.duration - burst.time) / burst.interval), 1.0);
        return burst.cycles == 0 ? room : std::min(static_cast<double>(burst.cycles), room);
    }

    /// How often the burst has fired when the child's clock is `since` behind.
    [[nodiscard]] std::string fired(const BurstEntry& burst, std::string_view since) const {
        // No step ends this near a burst's time, where rounding could count it twice.
        const std::string time = fmt::format("({}{} + 0.0003)", clock(), since);
        const bool repeats = child_.loops && is_outlived();
        const std::string within = repeats ? fmt::format("mod({}, {})", time, period()) : time;
        const float times = tidy(times_in_cycle(burst));
        const std::string now = times == 1
                                    ? fmt::format("step({}, {})", tidy(burst.time), within)
                                    : fmt::format("clamp(floor(({} - {}) / {}) + 1, 0, {})", within,
                                                  tidy(burst.time), tidy(burst.interval), times);
        return repeats ? fmt::format("max(floor({} / {}) * {} + {}, 0)", time, period(), times, now)
                       : now;
    }

    void add_along_life(const BurstEntry& burst) {
        const bool is_at_birth = delay_ + burst.time <= 0.0003;
        if (is_at_birth) add_count(Trigger::birth, burst, 1);
        if (is_at_birth && times_in_cycle(burst) == 1 && !(child_.loops && is_outlived())) return;
        // A rate for one step gives the whole of a later burst.
        Rule rule = plain_;
        rule.event = Trigger::flight;
        const std::string count = fmt::format("round({})", parent_.at_birth(count_of(burst), {}));
        rule.rate = if_it_fires(burst, fmt::format("{} * ({} - {}) / dt", count, fired(burst, ""),
                                                   fired(burst, " - dt")));
        parent_.emitter.on.push_back(std::move(rule));
    }

    void add_at_event(const BurstEntry& burst) {
        const bool is_hit = link_.event == SubEmitter::Event::collision;
        if (is_hit && !has_module(parent_.emitter, "collide")) return;
        if (burst.time > 0 || times_in_cycle(burst) > 1)
            report(Topic::emission, "all its bursts fire at the moment of the event");
        add_count(is_hit ? Trigger::hit : Trigger::death, burst, times_in_cycle(burst));
    }

    System& parent_;
    const System& child_;
    const SubEmitter& link_;
    Emission emission_;
    double delay_;
    double parent_life_;
    Rule plain_;
    std::string chance_; ///< The condition on which a parent emits at all.
};

} // namespace

std::vector<SubEmitter> read_sub_emitters(const System& system) {
    using Event = SubEmitter::Event;
    const Node& module = system.module("SubModule");
    std::vector<SubEmitter> all;
    for (const Node& entry : module["subEmitters"].items(limits::attributes / 2)) {
        const auto event =
            static_cast<Event>(std::clamp<std::int64_t>(entry["type"].whole(), 0, 3));
        all.push_back({entry, entry["emitter"].reference().id, event,
                       static_cast<std::uint64_t>(entry["properties"].whole()),
                       entry["emitProbability"].number(1)});
    }
    for (const auto& [name, event] : {std::pair{"Birth", Event::birth},
                                      {"Collision", Event::collision},
                                      {"Death", Event::death}}) {
        for (const char* suffix : {"", "1"}) {
            const Node& old = module[fmt::format("subEmitter{}{}", name, suffix)];
            all.push_back({old, old.reference().id, event});
        }
    }
    std::erase_if(all,
                  [&](const SubEmitter& it) { return it.child == 0 || it.child == system.id; });
    return all;
}

void set_sub_emitters(System& system, std::span<const System> all) {
    std::vector<Rule>& rules = system.emitter.on;
    for (const SubEmitter& link : read_sub_emitters(system)) {
        const auto child = std::ranges::find(all, link.child, &System::id);
        if (child == all.end()) {
            system.report(link.place, Topic::emission,
                          "a sub-emitter is not in the prefab, and is left out");
        } else if (link.event == SubEmitter::Event::other) {
            child->report(
                link.place, Topic::emission,
                "a trigger or a script emits it; it has no particles until the game adds some");
        } else if (link.probability > 0) {
            RuleWriter(system, *child, link).write();
        }
        if (rules.size() <= limits::rules) continue;
        rules.resize(limits::rules);
        return system.report(
            link.place, Topic::emission,
            fmt::format("sub-emitters' bursts past the limit of {} are left out", limits::rules));
    }
}

} // namespace motes::detail::unity
