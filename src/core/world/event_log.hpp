#pragma once

#include "core/memory/array.hpp"

#include <motes/effect.hpp>
#include <motes/events.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace motes::detail {

/// Births, deaths and hits.
struct EventLists {
    std::array<Array<ParticleEvent>, 3> lists{};

    [[nodiscard]] Array<ParticleEvent>& of(Trigger kind) {
        return lists[static_cast<std::size_t>(kind)];
    }
};

/// The events that the host is to read. Those of the last frame stay as they are while the next
/// frame's gather.
class EventLog {
public:
    /// Moves here those that a worker has gathered.
    void take(EventLists& events);

    /// Puts those since the last call in order, and merges them by time with the frame's earlier
    /// ones. Sorting each step, and not each frame, keeps the frame rate out of the order of ties.
    void close_step();

    /// If it throws, none that were gathered are lost.
    void publish();

    /// Leaves none published, and keeps those that were gathered for the next frame.
    void withdraw();

    /// Forgets all, and starts again with these gathered. It takes no memory.
    void reset(EventLists& gathered);

    /// Moves those that are not yet published.
    void shift(Vec3 offset);

    /// Frees its spare memory. The published ones may move.
    void shrink();

    [[nodiscard]] EventLists& gathered() { return gathered_; }
    [[nodiscard]] std::span<ParticleEvent> published(Trigger kind) { return published_.of(kind); }

private:
    EventLists gathered_;
    std::array<std::size_t, 3> sorted_{};
    EventLists published_;
    Array<ParticleEvent> scratch_;
};

} // namespace motes::detail
