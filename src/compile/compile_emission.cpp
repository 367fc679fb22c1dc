#include "compile/compile_emission.hpp"

#include "compile/trace_texture_motion.hpp"
#include "effect/fields.hpp"
#include "program/lower.hpp"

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
        return number(section, field, value) * trace_.thinning(trace_.source().emitter.emit);
    }

    /// From a number for each of the instance's units to one for each of the world's.
    Real per_unit(Real density) { return density * (1.0F / trace_.instance_scale()); }

    Program scroll() {
        const Value& value = trace_.source().emitter.draw.scroll;
        const Parts speed = scope_.field(".draw", fields::draw_scroll, value);
        return program({speed.at[0], speed.at[1]});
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
    return {.time = as_written(burst.time),
            .every = as_written(burst.every.value_or(0)),
            .times = !burst.every  ? 1
                     : burst.times ? *burst.times
                                   : endless,
            .count = tracer.program({tracer.births(section, fields::burst_count, burst.count)})};
}

} // namespace

std::optional<Fault> compile_emission(const EmitterSource& source, EmissionProgram& emission) {
    const Emitter& emitter = source.emitter;
    EmissionTracer tracer(source);
    emission.delay = tracer.program({tracer.number("", fields::delay, emitter.delay)});
    if (emitter.duration.is_set()) {
        emission.duration = tracer.program({tracer.number("", fields::duration, emitter.duration)});
    }
    const Real rate = tracer.births(".emit", fields::emit_rate, emitter.emit.rate);
    const Real density =
        tracer.births(".emit", fields::emit_per_distance, emitter.emit.per_distance);
    if (!rate.is(0) || !density.is(0))
        emission.flow = tracer.program({rate, tracer.per_unit(density)});
    for (const Burst& burst : emitter.emit.bursts) {
        emission.bursts.push_back(compile_burst(burst, emission.bursts.size(), tracer));
    }
    if (scrolls_as_one(source)) emission.scroll = tracer.scroll();
    emission.prewarm = as_written(emitter.prewarm);
    emission.loop = emitter.loop;
    return tracer.fault();
}

} // namespace motes::detail
