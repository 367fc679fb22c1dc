#pragma once

#include "collide/body_set.hpp"
#include "draw/painter.hpp"
#include "effect/no_memory.hpp"
#include "gpu/accelerator.hpp"
#include "snapshot/fingerprints.hpp"
#include "world/errands.hpp"
#include "world/roster.hpp"
#include "world/simulator.hpp"
#include "world/troupe.hpp"

#include <motes/world.hpp>

#include <cstdint>
#include <exception>
#include <vector>

namespace motes {

struct World::State {
    State(WorldSettings chosen, const detail::Kernels& kernels)
        : settings(std::move(chosen)), bodies(detail::collide_kernels(kernels.name), busy),
          simulator(kernels, settings, bodies) {}

    /// Marks a call that may run the host's code, which must then not call back into the world. If
    /// an exception ends the call, the world recovers.
    class Busy {
    public:
        explicit Busy(State& state) : state_(state) { state_.busy = true; }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() {
            if (std::uncaught_exceptions() > exceptions_) state_.recover();
            state_.busy = false;
        }

    private:
        State& state_;
        int exceptions_ = std::uncaught_exceptions();
    };

    /// Drops the work that was under way, and the particles that it was moving. It takes no memory.
    /// So the code that steps and draws need not itself be ready for an allocation to fail.
    void recover() noexcept;

    /// Null for a stale handle, and for any while the world is busy.
    [[nodiscard]] detail::InstanceState* find(Instance handle) {
        return busy ? nullptr : roster.find(handle);
    }

    /// Likewise, and for an emitter that there is not.
    [[nodiscard]] detail::EmitterState* find(Instance handle, std::size_t emitter) {
        detail::InstanceState* found = find(handle);
        return found != nullptr && emitter < found->emitters.size() ? &found->emitters[emitter]
                                                                    : nullptr;
    }

    /// Likewise, with all of the instance's particles in its stores until its next step.
    [[nodiscard]] detail::EmitterState* find_on_cpu(Instance handle, std::size_t emitter) {
        detail::EmitterState* found = find(handle, emitter);
        if (found != nullptr && found->on_gpu) accelerator.recall(*find(handle));
        return found;
    }

    /// Lets a frame pass that is `length` steps long and in which `whole` of the world's steps
    /// fall. `skipped` is the share of the host's frame that came before it and is left out.
    void run_frame(double length, std::uint32_t whole, double skipped);

    /// One of the world's steps in a frame, or with `last` the part of the frame after those.
    struct Turn {
        bool first;
        bool last;
        double rest_of_frame; ///< After the world's step.
        double length;
        double skipped;
    };

    /// Ends a frame that an exception has cut short. The rest of its time is lost.
    void abandon_frame() noexcept;

    void take_turns(const Turn& turn);
    void take_turns_together(const Turn& turn);

    /// Lets the instance's time pass, and returns how many of its steps are due.
    std::uint32_t let_time_pass(detail::InstanceState& instance, const Turn& turn) const;

    /// Counts the instance's next step as taken, and returns it.
    detail::Simulator::Opening open_step(detail::InstanceState& instance, const Turn& turn,
                                         detail::BodyView view) const;

    /// Takes that step, and then the others that are due.
    void catch_up(detail::InstanceState& instance, const Turn& turn, std::uint32_t due,
                  detail::Simulator::Opening opening,
                  std::span<const detail::Simulator::Moves> moved = {});

    void end_if_over(detail::InstanceState& instance);

    /// Changes all of them, or none.
    Status swap_effect(std::span<detail::InstanceState* const> instances,
                       const CompiledEffect& effect);

    /// Why a call cannot have the world, or the instance that it names.
    [[nodiscard]] Error refusal() const {
        return {busy ? "the world cannot be used inside a callback or a sweeper"
                     : "the instance's handle is stale: it has ended, or is not of this world"};
    }
    [[nodiscard]] static Error no_memory() { return {std::string(detail::no_memory_message)}; }

    /// The world's time at the instance's last step.
    [[nodiscard]] detail::Moment moment_of(const detail::InstanceState& instance) const;

    void end(detail::InstanceState& instance, bool by_kill);

    WorldSettings settings;
    bool busy = false;
    detail::BodySet bodies;
    detail::Simulator simulator;
    detail::Roster roster;
    detail::Painter painter;
    detail::Accelerator accelerator{settings.gpu, simulator};
    detail::Troupe troupe;
    detail::Errands errands;
    detail::Fingerprints fingerprints;

    std::uint64_t steps = 0;
    double remainder = 0; ///< The steps since the last. It may be just below 0.
    double time_scale = 1;
    std::uint64_t unseeded = 0; ///< Instances played without a seed.
    std::vector<Ended> ended;
    std::vector<Ended> unreported;
    std::vector<std::pair<std::uint64_t, std::size_t>> wishes; ///< Scratch, for finding by id.
    std::vector<std::size_t> rows;
};

} // namespace motes
