#pragma once

#include "world/births.hpp"
#include "world/event_log.hpp"
#include "world/instance.hpp"
#include "world/interludes.hpp"
#include "world/machine.hpp"
#include "world/nursery.hpp"
#include "world/obstacles.hpp"
#include "world/witness.hpp"

#include <motes/world.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// Steps instances, and keeps the counts of the whole world.
class Simulator {
public:
    Simulator(const Kernels& kernels, const WorldSettings& settings, BodySet& bodies);

    /// Turns the machine to a span of an instance, in which it has this view of the bodies.
    void enter(const InstanceState& instance, const Span& span, BodyView view);

    /// Puts an instance that has no particles at its beginning, and runs its prewarm.
    void start(InstanceState& instance);

    /// Takes one step, at the end of which the instance has this pose. With no moment for that
    /// end, it reports no events.
    void step(InstanceState& instance, const Transform& pose, BodyView view,
              std::optional<Moment> end);

    /// Ends all of an instance's particles.
    void clear(InstanceState& instance);

    /// Returns how many were born.
    std::size_t add(InstanceState& instance, EmitterState& emitter,
                    std::span<const NewParticle> particles, Moment now);

    /// Ends the particles in these rows, which rise.
    void remove(EmitterState& emitter, std::span<const std::size_t> rows);

    /// Fills `scratch` with the births of the machine's span, at most `room`, and changes nothing
    /// else. They are the first of those that the next step will give, and for a ribbon its head.
    /// Returns how many were born, with those that died at once.
    std::uint64_t preview_births(const EmitterState& emitter, std::uint64_t room, Store& scratch);

    /// Adds a change to the counts of the emitter and of the world.
    void count(EmitterState& emitter, const Counts& change);

    [[nodiscard]] Machine& machine() { return machine_; }
    [[nodiscard]] Obstacles& obstacles() { return obstacles_; }
    [[nodiscard]] EventLog& events() { return events_; }
    [[nodiscard]] Callbacks& callbacks() { return interludes_.callbacks(); }
    [[nodiscard]] const Counts& counts() const { return counts_; }

    /// For how many more particles the world has room. Late counts from the GPU can pass its limit.
    [[nodiscard]] std::uint64_t room() const {
        return max_particles_ - std::min(counts_.live, max_particles_);
    }
    [[nodiscard]] std::uint64_t max_particles() const { return max_particles_; }

private:
    /// Enters a span in which the instance changes.
    void open(const InstanceState& instance, const Span& span, BodyView view,
              std::optional<Moment> end);

    [[nodiscard]] std::uint64_t births_left() const {
        return std::min(room(), last_birth_ - counts_.spawned);
    }

    /// Those of the last chunk whose fate is to die.
    std::span<const std::uint16_t> find_dead(std::size_t skip, std::size_t count, Counts& change);

    void update(EmitterState& emitter);

    /// Asks for `wanted` births; `prepare` fills the birth arrays for each chunk of them.
    template <class Prepare>
    Counts give_birth(const EmitterState& emitter, const Program& program, std::uint64_t wanted,
                      std::uint64_t room, Store& store, Prepare prepare);

    /// Shows newborns to the host and to the rules, before they move.
    void greet(const Run& newborns);

    void give_birth_to_children(InstanceState& instance);
    Counts spawn(const EmitterState& emitter, Schedule& schedule, std::uint64_t room, Store& store);

    Obstacles obstacles_;
    Machine machine_;
    Interludes interludes_;
    EventLog events_;
    Nursery nursery_;
    Witness witness_;
    const InstanceState* instance_ = nullptr; ///< The one that is open.
    std::uint64_t last_birth_ = 0;            ///< Of its span, as `Counts::spawned` counts.
    std::vector<std::uint64_t> children_;     ///< Born in that span, by emitter.
    BirthQueue queue_;
    std::array<std::uint16_t, chunk_size + 2> dead_{};
    std::uint64_t max_particles_;
    Counts counts_;
};

/// Adds a change, whose `live` is ignored: that follows from its births and deaths.
void accumulate(Counts& counts, const Counts& change);

} // namespace motes::detail
