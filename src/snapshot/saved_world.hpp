#pragma once

#include "snapshot/bytes.hpp"
#include "world/event_log.hpp"

#include <motes/world.hpp>

#include <cstdint>
#include <vector>

namespace motes::detail {

/// What a world has besides its instances and bodies. The events are those not yet reported.
struct SavedWorld {
    std::uint64_t steps = 0;
    double remainder = 0;
    double lost_steps = 0;
    double time_scale = 1;
    float detail = 1;
    std::uint64_t unseeded = 0;
    Counts counts{};
    std::vector<Ended> ended{};
    EventLists events{};
};

void write_world(ByteWriter& out, const SavedWorld& saved);

/// Reads and checks it. `world` is the `Instance::world` that its handles get.
void read_world(ByteReader& in, std::uint64_t world, SavedWorld& saved);

} // namespace motes::detail
