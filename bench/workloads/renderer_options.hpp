#pragma once

#include <motes/world.hpp>

namespace motes::bench {

/// Asks for the draw data that the renderers of this revision use.
template <class Options = DrawListOptions>
Options renderer_options() {
    Options options;
    if constexpr (requires { options.compact; }) options.compact = true;
    return options;
}

} // namespace motes::bench
