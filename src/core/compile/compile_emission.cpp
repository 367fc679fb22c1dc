#include "core/compile/compile_emission.hpp"

#include "core/compile/detail.hpp"
#include "core/compile/trace_texture_motion.hpp"
#include "core/effect/fields.hpp"
#include "core/program/lower.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace motes::detail {
namespace {

/// Traces all of an emitter's emission in one graph, so that it has one budget of operations.
class EmissionTracer {
public:
    explicit EmissionTracer(const EmitterSource& source)
        : trace_(source), scope_(trace_, trace_.input(input::moment),
                                 trace_.input(input::step_seconds), trace_.input(input::key)) {}

    Real number(std::string_view section, const Field& field, const Value& value) {
        return scope_.field(section, field, value).at[0];
    }

    Real births(std::string_view section, const Field& field, const Value& value) {
        return number(section, field, value) * trace_.thinning(trace_.source().traits);
    }

    Real burst(std::string_view section, const Value& count) {
        return thinned_count(trace_, trace_.source().traits,
                             number(section, fields::burst_count, count));
    }

    /// The instance's age at which the emitter's delay ends.
    Real start() {
        const EmitterSource& source = trace_.source();
        const Real delay = number("", fields::delay, source.emitter.delay);
        return trace_.seconds_at(source.traits.nest, delay / source.emitter.time_scale);
    }

    /// How fast the emitter's time runs against the instance's, in which the programs count.
    [[nodiscard]] float pace() const { return trace_.source().traits.time_scale; }

    /// From a number for each of the instance's units to one for each of the world's.
    Real per_unit(Real density) { return density * (1.0F / trace_.instance_scale()); }

    /// Of the emitter's origin through the world, in the instance's time. It is never quite 0, so
    /// that a ribbon goes on after a rest.
    Real speed_of_origin() {
        const Vector way = trace_.pose_along(1.0F).origin - trace_.pose_along(0.0F).origin;
        const Real per_step = length(way) * inverse_or_zero(trace_.raw_input(input::span));
        return max(per_step * trace_.raw_input(input::step_rate), 1e-20F);
    }

    Program scroll() {
        const Value& value = trace_.source().emitter.draw.scroll;
        const Parts speed = scope_.field(".draw", fields::draw_scroll, value);
        return program({speed.at[0] * pace(), speed.at[1] * pace()});
    }

    Program program(std::initializer_list<Real> results) {
        return fault() ? Program{} : lower(trace_.graph(), {}, results);
    }

    [[nodiscard]] const std::optional<Fault>& fault() const { return trace_.fault(); }

private:
    Trace trace_;
    InstanceScope scope_;
};

BurstProgram compile_burst(const Burst& burst, std::size_t index, EmissionTracer& tracer) {
    const std::string section = fmt::format(".emit.bursts[{}]", index);
    const double endless = std::numeric_limits<double>::infinity();
    return {.time = as_written(burst.time) / as_written(tracer.pace()),
            .every = as_written(burst.every.value_or(0)) / as_written(tracer.pace()),
            .times = !burst.every  ? 1
                     : burst.times ? *burst.times
                                   : endless,
            .duration = as_written(burst.duration) / as_written(tracer.pace()),
            .jitter = burst.jitter,
            .count = tracer.program({tracer.burst(section, burst.count)})};
}

} // namespace

std::optional<Fault> compile_emission(const EmitterSource& source, EmissionProgram& emission) {
    const Emitter& emitter = source.emitter;
    // A transform gives an emitter a path of its own, which a mirror or a stretch changes.
    const bool has_own_path = source.traits.has_own_frame &&
                              source.traits.attachment == Attachment::instance &&
                              emitter.emit.per_distance != Emit{}.per_distance;
    EmitterSource placed = source;
    placed.features.mirrored = placed.features.stretched = has_own_path;
    EmissionTracer tracer(placed);
    emission.delay = tracer.program({tracer.start()});
    if (emitter.duration.is_set()) {
        emission.duration =
            tracer.program({tracer.number("", fields::duration, emitter.duration) / tracer.pace()});
    }
    const Real rate = tracer.births(".emit", fields::emit_rate, emitter.emit.rate);
    const Real density =
        tracer.births(".emit", fields::emit_per_distance, emitter.emit.per_distance);
    if (has_own_path) {
        const Real by_distance = max(tracer.per_unit(density), 0.0F) * tracer.speed_of_origin();
        emission.flow = tracer.program({rate * tracer.pace() + by_distance, 0.0F});
    } else if (!rate.is(0) || !density.is(0)) {
        emission.flow = tracer.program({rate * tracer.pace(), tracer.per_unit(density)});
    }
    for (const Burst& burst : emitter.emit.bursts) {
        emission.bursts.push_back(compile_burst(burst, emission.bursts.size(), tracer));
    }
    if (scrolls_as_one(source)) emission.scroll = tracer.scroll();
    emission.prewarm = as_written(emitter.prewarm) / as_written(tracer.pace());
    emission.loop = emitter.loop;
    if (source.effect.nests[source.traits.nest].root) {
        // Its root particles give its births.
        emission.flow.reset();
        emission.bursts.clear();
    }
    return tracer.fault();
}

} // namespace motes::detail
