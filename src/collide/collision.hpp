#pragma once

#include "collide/flights.hpp"

#include <span>
#include <string_view>

namespace motes::detail {

/// Sweeps particles' flights and bends them round what is in the way.
class Collision {
public:
    /// `simd` is the name of one of `supported_kernels()`. All give the same bits.
    explicit Collision(std::string_view simd);

    /// Corrects the flights' ends. With `Response::kill`, a particle has at most one impact, and is
    /// left there with the velocity at which it came. No particle's result depends on the others.
    /// The impacts are valid until the next call.
    std::span<const Impact> run(const Flights& flights, const Obstacles& obstacles);
};

} // namespace motes::detail
