#pragma once

#include <cstdint>

namespace motes {

/// Names one playing of an effect, in the world that made it. It is stale once the instance has
/// ended, and every call then refuses it. A default one is always stale.
struct Instance {
    std::uint64_t id = 0; ///< Opaque, and never used twice by a world unless it is restored.

    /// False for a default handle. `World::is_playing` tells whether it is stale.
    explicit operator bool() const { return id != 0; }
    bool operator==(const Instance&) const = default;
};

} // namespace motes
