#pragma once

#include "contender.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace motes::bench {

struct Entry {
    std::string_view name; ///< For --only.
    std::string_view label;
    std::unique_ptr<Contender> (*make)(const Setup&);
    std::size_t max_live = SIZE_MAX;
};

/// The rows of the table, in order.
inline constexpr std::array lineup{
    Entry{"motes", "motes", make_motes},
    Entry{"osg", "osgParticle", make_osg_particle},
    Entry{"irrlicht", "Irrlicht", make_irrlicht},
    Entry{"pool", "A plain pool of structs", make_pool},
    Entry{"tuned-pool", "The pool, with half floats by a bit trick", make_tuned_pool},
    Entry{"fused", "A hand-fused SIMD loop", make_fused_loop},
    Entry{"fused-nt", "The loop, with non-temporal stores", make_fused_loop_non_temporal},
    Entry{"limit", "The streaming limit", make_streaming_limit},
    Entry{"limit-nt", "The limit, with non-temporal stores", make_streaming_limit_non_temporal},
    Entry{"alpha", "motes, alpha blending (keeps order)", make_motes_alpha},
    Entry{"between", "motes, drawn between steps", make_motes_between_steps},
    Entry{"instances", "motes, in instances of 50", make_motes_instances, 100'000},
};

} // namespace motes::bench
