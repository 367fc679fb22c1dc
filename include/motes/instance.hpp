#pragma once

#include <cstdint>

namespace motes {

/// Names one playing of an effect, in the world that made it. The handle is stale once the instance
/// has ended, and every call then refuses it. A default handle is always stale.
struct Instance {
    /// Opaque. A world never uses an id twice, unless it is restored. The same calls give the same
    /// ids in any world.
    std::uint64_t id = 0;
    /// Identifies the world that made the instance; other worlds refuse the handle. Every world
    /// accepts 0, so `Instance{id}` rebuilds a handle from a stored id. A world that has been
    /// restored accepts any value, as a snapshot does not say which world saved it.
    std::uint64_t world = 0;

    /// False for a default handle. `World::is_playing` tells whether a handle is stale.
    explicit operator bool() const { return id != 0; }
    /// Compares `id` alone, so that handles stay equal after a restore into another world.
    bool operator==(const Instance& other) const { return id == other.id; }
};

} // namespace motes
