#pragma once

#include "collide/body_set.hpp"
#include "draw/painter.hpp"
#include "gpu/accelerator.hpp"
#include "world/roster.hpp"
#include "world/simulator.hpp"

#include <motes/world.hpp>

#include <cstdint>
#include <vector>

namespace motes {

struct World::State {
    State(WorldSettings chosen, const detail::Kernels& kernels)
        : settings(std::move(chosen)), bodies(detail::collide_kernels(kernels.name), busy),
          simulator(kernels, settings, bodies) {}

    /// Marks a call that may run the host's code, which must then not call back into the world.
    class Busy {
    public:
        explicit Busy(State& state) : flag_(state.busy) { flag_ = true; }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { flag_ = false; }

    private:
        bool& flag_;
    };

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

    /// Takes the instance's steps that are due at the world's last step, or if `last` by the end of
    /// the frame, which is `rest_of_frame` after that step.
    void catch_up(detail::InstanceState& instance, bool last, double rest_of_frame, double length);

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
