#pragma once

#include <motes/compiled_effect.hpp>

#include <cstddef>
#include <cstdint>

namespace motes {

/// Tells the host's profiler what a world is doing. Give both functions, or neither. Zones nest,
/// and each ends on the thread on which it began, which may be one of the `Jobs`.
struct Profiler {
    /// Begins a zone. `zone` is a string literal, such as "motes::move". `effect` is the name of
    /// the effect that the zone works on, or "" for many effects, and is valid until the zone ends.
    void (*begin)(void* user, const char* zone, const char* effect) = nullptr;
    /// Ends the zone that this thread began last.
    void (*end)(void* user) = nullptr;
    void* user = nullptr;
};

/// What the instances of one effect, and of any that is equal to it, cost a world.
struct EffectCost {
    CompiledEffect effect;
    std::size_t instances = 0;
    std::size_t asleep = 0; ///< How many of the instances sleep.
    std::uint64_t particles = 0;
    std::size_t particle_bytes = 0;
    /// The time in steps and prewarms since the last `World::take_costs`, summed over the threads.
    double step_seconds = 0;
    /// The time in draw lists since the last `World::take_costs`, summed over the threads.
    double draw_seconds = 0;
};

} // namespace motes
