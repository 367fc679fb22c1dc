#pragma once

#include "core/memory/array.hpp"
#include "core/snapshot/bytes.hpp"
#include "core/world/event_log.hpp"
#include "core/world/external_forces.hpp"

#include <motes/world.hpp>

#include <cstdint>

namespace motes::detail {

/// A world's time, and what else it counts from frame to frame.
struct WorldClock {
    double remainder = 0;  ///< The steps since the last. It may be just below 0.
    double lost_steps = 0; ///< That frames which were too long have left out since then.
    double time_scale = 1;
    std::uint64_t unseeded = 0; ///< Instances played without a seed.
    std::uint64_t played = 0;   ///< Above each instance's `DrawSettings::serial`.
};

/// What a world has besides its instances and bodies. The events are those not yet reported.
struct SavedWorld : WorldClock {
    std::uint64_t steps = 0;
    float detail = 1;
    ExternalForces forces{};
    Counts counts{};
    Array<Camera> viewers{};
    Array<Ended> ended{};
    EventLists events{};
};

void write_world(ByteWriter& out, const SavedWorld& saved);

/// Reads and checks it. `world` is the `Instance::world` that its handles get.
void read_world(ByteReader& in, std::uint64_t world, SavedWorld& saved);

} // namespace motes::detail
