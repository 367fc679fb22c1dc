#pragma once

#include "core/collide/sweeps.hpp"
#include "core/collide/swept_paths.hpp"

#include <array>
#include <cstddef>

namespace motes::detail {

/// The planes that particles rest or slide on, as they are at the end of the paths.
struct Supports {
    Chosen holds = 0;
    Rows normal;
    Rows point;
    Rows velocity;
};

/// A batch of paths, each on the leg from its last bounce to its end.
struct Legs {
    std::size_t first = 0; ///< Among the paths.
    std::size_t count = 0;
    Sweeps sweeps;
    Rows from_velocity;
    Rows to_velocity;
    Row steps; ///< That are left.
    Chosen touched = 0;
    Chosen crushed = 0;
    std::array<Supports, 2> supports;     ///< The newer is first.
    std::array<Row, anchor_words> anchor; ///< Only for `Response::stick`.
    Rows heading;                         ///< Only for that too.

    Chosen struck = 0; ///< Of the last hits, those that are impacts and not mere touches.
    Rows arrival;      ///< Their velocity.
};

} // namespace motes::detail
