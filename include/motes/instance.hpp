#pragma once

#include <cstdint>

namespace motes {

/// Names one playing of an effect, in the world that made it. It is stale once the instance has
/// ended, and every call then refuses it. A default one is always stale.
struct Instance {
    /// Opaque, and never used twice by a world unless it is restored. The same calls give the same
    /// ids in any world.
    std::uint64_t id = 0;
    /// Tells the world that gave it from others, which refuse it. Any world takes 0 as its own, so
    /// `Instance{id}` is the handle of an id that was stored. One that has been restored takes any,
    /// as a snapshot does not say which world saved it.
    std::uint64_t world = 0;

    /// False for a default handle. `World::is_playing` tells whether it is stale.
    explicit operator bool() const { return id != 0; }
    /// By id alone, so that a handle is still equal after a restore into another world.
    bool operator==(const Instance& other) const { return id == other.id; }
};

} // namespace motes
