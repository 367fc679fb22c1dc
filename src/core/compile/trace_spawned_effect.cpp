#include "core/compile/trace_spawned_effect.hpp"

#include "core/compile/detail.hpp"
#include "core/compile/inputs.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/validate_rules.hpp"
#include "core/program/trace_value.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

constexpr float forever = 1e30F;
/// In seconds. A burst is due this much before its time, however that was rounded.
constexpr float burst_grace = 2e-5F;

/// The emission of one emitter of a spawned effect. Times are in its own seconds, from its delay's
/// end.
class SpawnedEmission {
public:
    SpawnedEmission(Trace& trace, std::size_t index)
        : trace_(trace), emitter_(trace.source().effect.expanded.emitters[index]),
          traits_(trace.source().effect.traits[index]),
          place_(shared_place(trace.source().effect, index)),
          delay_(number("", fields::delay, emitter_.delay, std::nullopt)),
          duration_(!emitter_.duration.is_set()
                        ? Real(forever)
                        : max(number("", fields::duration, emitter_.duration, std::nullopt),
                              emitter_.loop ? fields::shortest_period : 0.0F)) {}

    /// From the seconds since the effect was spawned.
    Real time_at(Real seconds) {
        return trace_.time_in(traits_.nest, seconds) * emitter_.time_scale - delay_;
    }

    /// The share of the cycle, from the emitter's own `time`.
    Real progress_at(Real own_time) const { return progress(own_time - delay_); }

    [[nodiscard]] bool has_end() const { return !length().is(forever); }

    /// In the seconds since the effect was spawned.
    Real end() {
        return trace_.seconds_at(traits_.nest, (delay_ + length()) / emitter_.time_scale);
    }

    /// The births that are owed for a stretch of time, and a distance flown in it.
    Real flow(Real from, Real to, Real distance) {
        const Real last = emitter_.loop ? Real(forever) : duration_;
        const Real begin = clamp(from, 0.0F, last);
        const Real active = clamp(to, 0.0F, last) - begin;
        const Real middle = multiply_add(active, 0.5F, begin);
        const Real rate = number(".emit", fields::emit_rate, emitter_.emit.rate, middle);
        const Real density =
            number(".emit", fields::emit_per_distance, emitter_.emit.per_distance, middle);
        return (rate * active + density * if_less(0.0F, active, distance, 0.0F)) *
               trace_.thinning(traits_);
    }

    struct BurstTotal {
        Real count{};
        Real time{}; ///< Of its latest burst.
    };

    /// The bursts after `from`, or from the start, up to `to`.
    BurstTotal bursts(std::optional<Real> from, Real to) {
        BurstTotal all{0.0F, -forever};
        for (std::size_t i = 0; i < emitter_.emit.bursts.size(); ++i) {
            const Burst& burst = emitter_.emit.bursts[i];
            if (burst.duration > 0) {
                const Real born = spread_by(i, to + burst_grace) -
                                  (from ? spread_by(i, *from + burst_grace) : 0.0F);
                all = {all.count + born, if_less(0.0F, born, to, all.time)};
                continue;
            }
            const BurstTotal now = fired_by(burst, to + burst_grace);
            const Real fired =
                now.count - (from ? fired_by(burst, *from + burst_grace).count : 0.0F);
            const Real asked = number(fmt::format(".emit.bursts[{}]", i), fields::burst_count,
                                      burst.count, now.time, now.count);
            all.count = all.count + fired * floor(thinned_count(trace_, traits_, asked) + 0.5F);
            all.time = if_less(0.0F, fired, max(now.time, all.time), all.time);
        }
        return all;
    }

private:
    /// With no time, it is as the effect starts.
    Real number(std::string_view section, const Field& field, const Value& value,
                std::optional<Real> time, Real salt = 0.0F) {
        SharedScope scope(trace_, traits_.nest, time ? *time + delay_ : Real(0),
                          emitter_.time_scale);
        if (time) scope.progress = progress(*time);
        scope.salt = salt;
        const Place place = place_.inner(fmt::format("{}.{}", section, field.name));
        return trace_value(value, field, place, scope).at[0];
    }

    Real progress(Real time) const {
        const Real cycles = max(time, 0.0F) * inverse_or_zero(duration_);
        return emitter_.loop ? cycles - floor(cycles) : min(cycles, 1.0F);
    }

    Real length() const {
        const Emit& emit = emitter_.emit;
        if (emitter_.loop) return forever;
        if (emit.rate != Emit{}.rate || emit.per_distance != Emit{}.per_distance) return duration_;
        float last = 0;
        for (const Burst& burst : emit.bursts) {
            if (burst.every && !burst.times) return duration_;
            const auto repeats = static_cast<float>(burst.times.value_or(1) - 1);
            last = std::max(last, burst.time + burst.every.value_or(0) * repeats + burst.duration);
        }
        return min(duration_, last);
    }

    /// How often it has fired within one cycle. One that repeats without end leaves the cycle's
    /// last moment to the next.
    Real fired_in_cycle(const Burst& burst, Real time) const {
        const bool is_endless = burst.every && !burst.times;
        const Real last = max(duration_ + (is_endless ? -burst_grace : burst_grace), 0.0F);
        const Real since = min(time, last) - burst.time;
        const Real count = !burst.every
                               ? Real(1)
                               : min(floor(since / *burst.every) + 1.0F,
                                     burst.times ? static_cast<float>(*burst.times) : forever);
        return if_less(since, 0.0F, 0.0F, count);
    }

    BurstTotal fired_by(const Burst& burst, Real time) const {
        const Real cycles = emitter_.loop ? max(floor(time / duration_), 0.0F) : Real(0);
        const Real start = cycles * duration_;
        const Real within = fired_in_cycle(burst, time - start);
        return {cycles * fired_in_cycle(burst, forever) + within,
                start + burst.time + max(within - 1.0F, 0.0F) * burst.every.value_or(0)};
    }

    /// The births so far of a burst that has a `duration`. All its cycles have one count.
    Real spread_by(std::size_t index, Real time) {
        const Burst& burst = emitter_.emit.bursts[index];
        const Real asked = number(fmt::format(".emit.bursts[{}]", index), fields::burst_count,
                                  burst.count, Real(burst.time));
        const Real count = floor(thinned_count(trace_, traits_, asked) + 0.5F);
        const Real cycles = emitter_.loop ? max(floor(time / duration_), 0.0F) : Real(0);
        const auto born_by = [&](Real moment, float jitter) {
            const Real gaps = (min(moment, duration_) - burst.time) * count / burst.duration;
            const Real late = jitter * random(hash(floor(gaps) + 1.0F, cycles + 1.0F), 0x3c6ef372U);
            return clamp(floor(gaps - late) + 1.0F, 0.0F, count);
        };
        return cycles * born_by(duration_, 0) + born_by(time - cycles * duration_, burst.jitter);
    }

    Trace& trace_;
    const Emitter& emitter_;
    const EmitterTraits& traits_;
    Place place_;
    Real delay_;
    Real duration_;
};

/// The emissions of the effect that the traced root particle stands for.
std::vector<SpawnedEmission> emissions_of_root(Trace& trace) {
    std::vector<SpawnedEmission> all;
    const EmitterSource& source = trace.source();
    for (std::size_t rule = 0; rule < source.emitter.on.size(); rule += 2)
        all.emplace_back(trace, source.children_of(source.emitter.on[rule]));
    return all;
}

const Emitter& entry_of_root(Trace& trace) {
    return trace.source().effect.nests[*trace.source().traits.spawns].entry;
}

} // namespace

Real life_of_root(Trace& trace) {
    const EmitterSource& source = trace.source();
    Real life = 0.0F;
    for (SpawnedEmission& emission : emissions_of_root(trace))
        life = max(life, emission.has_end() ? emission.end() * source.traits.time_scale : forever);
    const Value& duration = entry_of_root(trace).duration;
    if (!duration.is_set()) return life;
    const std::size_t nest = *source.traits.spawns;
    SharedScope scope = SharedScope::of_entry(trace, nest, trace.time_of_entry(nest));
    const Place place = place_of_nest(source.effect, nest).inner(".duration");
    return min(life,
               trace.delay_of(nest) + trace_value(duration, fields::duration, place, scope).at[0]);
}

Real has_ended_its_effect(Trace& trace, const ParticleState& root) {
    if (entry_of_root(trace).duration.is_set() ||
        std::ranges::all_of(emissions_of_root(trace), &SpawnedEmission::has_end))
        return 0.0F;
    const Real has_lost_parent =
        if_less(root.slots[slot::frame + attached::rule], 0.0F, 1.0F, 0.0F);
    return if_less(trace.input(input::stopped_for), 0.0F, has_lost_parent, 1.0F);
}

std::array<Real, 3> trace_emission_rule(Trace& trace, Step& step, std::size_t rule, Real distance) {
    const EmitterSource& source = trace.source();
    SpawnedEmission emission(trace, source.children_of(source.emitter.on[rule]));
    const auto time_of = [&](const ParticleState& root) {
        return emission.time_at(root.slots[slot::age] * trace.raw_input(input::step_seconds));
    };
    const Real from = time_of(*step.unmoved);
    const Real to = time_of(step.particle);
    if (rule % 2 == 1) {
        const auto [count, time] =
            emission.bursts(step.newborn ? std::nullopt : std::optional(from), to);
        // Births this close together are at one moment.
        constexpr float crowd = 0x1p40F;
        const Real share = min(max((time - from) * inverse_or_zero(to - from), 0.0F), 1.0F);
        return {min(max(count, 0.0F), max_children), 1.0F - share * crowd, crowd};
    }
    // A root particle has no attributes of its own, so their slots hold what each emitter is owed.
    static_assert(limits::emitters <= 4 * limits::attributes);
    Real& carry = step.particle.slots[slot::custom + rule / 2];
    const Real owed = carry;
    const Real amount = min(max(emission.flow(from, to, distance), 0.0F), max_children);
    const Real count =
        min(floor((owed + amount) + static_cast<float>(step_tolerance)), max_children);
    carry = (owed + amount) - count;
    return {count, owed, amount};
}

std::optional<Real> progress_in_spawned_effect(Trace& trace, Real time) {
    const EmitterSource& source = trace.source();
    if (!source.effect.nests[source.traits.nest].root) return std::nullopt;
    return SpawnedEmission(trace, index_of(source.effect.expanded, source.emitter.name))
        .progress_at(time);
}

} // namespace motes::detail
