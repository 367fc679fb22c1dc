#pragma once

#include <motes/effect.hpp>
#include <motes/events.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace motes::detail {

/// A moment in an instance, by the world's clock.
struct Moment {
    double steps = 0;    ///< The world's.
    double per_step = 1; ///< Of those, in one of the instance's.
};

/// The births, deaths and hits that the host is to read. Those of the last frame stay as they are
/// while the next frame's gather.
class EventLog {
public:
    explicit EventLog(double step_rate) : step_rate_(step_rate) {}

    /// Adds an event that happened some of its instance's steps before a moment.
    void add(Trigger kind, ParticleEvent event, Moment moment, double steps_before);

    /// Puts those since the last call in order. Doing that for each step, and not for each frame,
    /// keeps the frame rate out of it.
    void close_step();

    /// If it throws, none that were gathered are lost.
    void publish();

    /// Leaves none published, and keeps those that were gathered for the next frame.
    void withdraw();

    /// Moves here those that another has gathered.
    void take(EventLog& other);

    /// Those that are not yet published.
    [[nodiscard]] const std::vector<ParticleEvent>& gathered(Trigger kind) const {
        return lists_[static_cast<std::size_t>(kind)].gathered;
    }

    /// After this, `reset` takes no memory for so many.
    void reserve(Trigger kind, std::size_t count) {
        lists_[static_cast<std::size_t>(kind)].gathered.reserve(count);
    }

    /// Forgets all of a kind, and starts again with these gathered.
    void reset(Trigger kind, std::span<const ParticleEvent> gathered);

    /// Moves those that are not yet published.
    void shift(Vec3 offset);

    [[nodiscard]] std::span<const ParticleEvent> published(Trigger kind) const {
        return lists_[static_cast<std::size_t>(kind)].published;
    }

private:
    struct List {
        std::vector<ParticleEvent> gathered{};
        std::size_t sorted = 0;
        std::vector<ParticleEvent> published{};
    };

    double step_rate_;
    std::array<List, 3> lists_;
};

} // namespace motes::detail
