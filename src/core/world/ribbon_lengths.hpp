#pragma once

#include "core/memory/array.hpp"
#include "core/world/worker.hpp"

#include <cstdint>
#include <utility>

namespace motes::detail {

/// Tells each new particle of a ribbon how long that is up to it, so that its texture can stay on
/// the ground.
class RibbonLengths {
public:
    /// Fills in `slot::travelled`, for the emitters whose styles ask for it.
    void measure(InstanceState& instance, Worker& worker);

private:
    void measure(InstanceState& instance, EmitterState& emitter, Worker& worker);

    Array<std::pair<std::uint32_t, std::uint32_t>> rows_; ///< Each after its strand.
};

} // namespace motes::detail
