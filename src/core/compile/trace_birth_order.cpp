#include "core/compile/trace_birth_order.hpp"

#include "core/effect/fields.hpp"

#include <algorithm>

namespace motes::detail {

bool spreads_bursts(const Shape& shape) {
    return std::ranges::count(shape.settings, NamedValue{"order", "burst"}) != 0;
}

BirthOrder trace_birth_order(Trace& trace, Origin origin) {
    const auto read = [&](std::size_t index) { return trace.birth_input(index); };
    const Emitter& emitter = trace.source().emitter;
    InstanceScope played(trace, 0.0F, trace.input(input::step_seconds), integer(0));
    BirthOrder order{apply<Op::count_of>(read(birth::id))[0],
                     birth_time(trace) - played.field("", fields::delay, emitter.delay).at[0]};
    if (origin != Origin::host && spreads_bursts(emitter.shape)) {
        order.burst_index = read(birth::burst_index);
        order.burst_size = read(birth::burst_size);
    }
    return order;
}

} // namespace motes::detail
