#pragma once

#include "world/births.hpp"
#include "world/instance.hpp"
#include "world/machine.hpp"

#include <motes/world.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// Steps instances, and keeps the counts of the whole world.
class Simulator {
public:
    Simulator(const Kernels& kernels, const WorldSettings& settings)
        : machine_(kernels, settings.step_rate), max_particles_(settings.max_particles) {}

    /// Puts an instance that has no particles at its beginning, and runs its prewarm.
    void start(InstanceState& instance);

    /// Takes one step, at the end of which the instance has this pose.
    void step(InstanceState& instance, const Transform& pose);

    /// Ends all of an instance's particles.
    void clear(InstanceState& instance);

    /// Returns how many were born.
    std::size_t add(InstanceState& instance, EmitterState& emitter,
                    std::span<const NewParticle> particles);

    /// Fills `scratch` with the births of the machine's span, at most `room`, and changes nothing
    /// else. They are the first of those that the next step will give. Returns how many were
    /// born, with those that died at once.
    std::uint64_t preview_births(const EmitterState& emitter, std::uint64_t room, Store& scratch);

    [[nodiscard]] Machine& machine() { return machine_; }
    [[nodiscard]] const Counts& counts() const { return counts_; }

    /// For how many more particles the world has room.
    [[nodiscard]] std::uint64_t room() const { return max_particles_ - counts_.live; }

private:
    /// Those of the last chunk whose fate is to die.
    std::span<const std::uint16_t> find_dead(std::size_t skip, std::size_t count, Counts& change);

    void update(EmitterState& emitter);

    /// Asks for `wanted` births; `prepare` fills the birth arrays for each chunk of them.
    template <class Prepare>
    Counts give_birth(const EmitterState& emitter, const Program& program, std::uint64_t wanted,
                      std::uint64_t room, Store& store, Prepare prepare);

    Counts spawn(const EmitterState& emitter, Schedule& schedule, std::uint64_t room, Store& store);
    void count(EmitterState& emitter, const Counts& change);

    Machine machine_;
    BirthQueue queue_;
    std::array<std::uint16_t, chunk_size + 2> dead_{};
    std::uint64_t max_particles_;
    Counts counts_;
};

/// Adds a change, whose `live` is ignored: that follows from its births and deaths.
void accumulate(Counts& counts, const Counts& change);

} // namespace motes::detail
