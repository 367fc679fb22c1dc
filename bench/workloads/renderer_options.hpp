#pragma once

#include <motes/world.hpp>

namespace motes::bench {

/// Asks for the draw data that the renderers of this revision use.
inline DrawListOptions renderer_options() {
    return {};
}

} // namespace motes::bench
