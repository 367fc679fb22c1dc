#pragma once

#include <motes/math.hpp>

#include <cstdint>

namespace motes::detail {

/// A particle's meeting with a body. Resting and sliding make none.
struct Impact {
    std::uint32_t index = 0; ///< Its row in the chunk.
    std::uint32_t round = 0; ///< How many things it has met before in this swept path.
    float steps = 0;         ///< Into the swept path.
    float clearance = 0;     ///< What starts this far out from `point` is sure to be outside.
    std::uint64_t body_id = 0;
    Vec3 point{};    ///< On the body's surface.
    Vec3 normal{};   ///< Out of the body.
    Vec3 velocity{}; ///< The particle's, as it arrives.
};

} // namespace motes::detail
