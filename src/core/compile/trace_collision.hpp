#pragma once

#include "core/compile/scopes.hpp"
#include "core/modules/module.hpp"

namespace motes::detail {

/// A particle's way through a step, in the emitter's space. It ends where the particle now is.
struct SweptPath {
    Vector from{};
    Vector from_velocity{};
    Vector acceleration{};
    Vector shift{}; ///< By the modules that displace it.
    Real began{};   ///< In steps before the span's end.
    Real steps{};   ///< Fewer than that if it dies on the way.
};

/// Bends the path by the step's `collide` module, and shortens one that is killed.
void trace_collision(Trace& trace, Step& step, SweptPath& path);

} // namespace motes::detail
