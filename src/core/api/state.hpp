#pragma once

#include "core/api/accelerator.hpp"
#include "core/api/budgets.hpp"
#include "core/api/frame_slice.hpp"
#include "core/collide/body_set.hpp"
#include "core/conventions/converter.hpp"
#include "core/draw/draw_list_builder.hpp"
#include "core/effect/no_memory.hpp"
#include "core/memory/array.hpp"
#include "core/memory/finally.hpp"
#include "core/program/call_scope.hpp"
#include "core/snapshot/saved_bodies.hpp"
#include "core/snapshot/saved_instances.hpp"
#include "core/snapshot/saved_world.hpp"
#include "core/world/instances.hpp"
#include "core/world/simulation.hpp"

#include <motes/world.hpp>

#include <cstdint>
#include <exception>
#include <memory>

namespace motes {

struct World::State : detail::WorldClock {
    State(detail::Heap::Owner own, WorldSettings chosen, const detail::Kernels& kernels);

    static void* operator new(std::size_t bytes) {
        return detail::Heap::allocate(bytes, alignof(State));
    }
    static void operator delete(void* state) {
        detail::Heap::free(state, sizeof(State), alignof(State));
    }

    /// Each call that computes or takes memory keeps the result while it runs.
    [[nodiscard]] detail::CallScope enter() const { return detail::CallScope(heap.get()); }

    /// A point or a pose of the host's, as it is inside, for a call that does not `enter`.
    [[nodiscard]] auto inner(const auto& of_host) const {
        if (conventions.in.is_identity()) return of_host;
        const detail::StandardFloatMode mode;
        return conventions.in(of_host);
    }

    /// Its result marks a call that may run the host's code, which must then not call back into the
    /// world. If an exception ends the call, the world recovers.
    [[nodiscard]] auto mark_busy() {
        busy = true;
        return detail::Finally([this, exceptions = std::uncaught_exceptions()] {
            if (std::uncaught_exceptions() > exceptions) recover();
            busy = false;
        });
    }

    /// While the result lives, the lists of an instance's emitters on the GPU have copies of their
    /// particles.
    [[nodiscard]] auto read_back(detail::InstanceState& instance,
                                 std::optional<std::size_t> only = {}) {
        accelerator->copy_back(instance, only);
        return detail::Finally([&] {
            for (detail::EmitterState& emitter : instance.emitters) {
                if (emitter.on_gpu) emitter.list.clear(simulation.pool());
            }
        });
    }

    /// Drops the work that was under way, and the particles that it was moving. It takes no memory.
    /// So the code that steps and draws need not itself be ready for an allocation to fail.
    void recover() noexcept;

    /// Null for a stale handle, and for any while the world is busy.
    [[nodiscard]] detail::InstanceState* find(Instance handle) const {
        return busy ? nullptr : instances.find(handle);
    }

    /// Also null for an emitter that there is not.
    [[nodiscard]] detail::EmitterState* find(Instance handle, std::size_t emitter) const {
        detail::InstanceState* found = find(handle);
        return found != nullptr && emitter < found->emitters.size() ? &found->emitters[emitter]
                                                                    : nullptr;
    }

    /// The same, with all of the instance's particles in its lists until its next step.
    [[nodiscard]] detail::EmitterState* find_on_cpu(Instance handle, std::size_t emitter) const {
        detail::EmitterState* found = find(handle, emitter);
        if (found != nullptr && found->on_gpu) accelerator->move_to_cpu(*find(handle));
        return found;
    }

    /// Lets an instance that is asleep catch up, before a change that is to act from now on.
    void catch_up_if_asleep(detail::InstanceState& instance) {
        if (!instance.asleep) return;
        const auto call = enter();
        const auto stepping = mark_busy();
        budgets.catch_up(instance);
    }

    /// In metres. Nothing if it is out of range.
    static std::optional<Budget> checked(Budget budget, const detail::Mapping& in);

    // In play.cpp. The second takes options that are valid, and for which there is room.
    [[nodiscard]] bool has_room_for(const detail::EffectProgram& effect,
                                    const PlayOptions& options);
    Result<Instance> play(const CompiledEffect& effect, const PlayOptions& options);

    // A frame, in frame.cpp.

    /// Lets a frame pass that is `length` steps long and in which `whole` of the world's steps
    /// fall. `skipped` is the share of the host's frame that came before it and is left out.
    void run_frame(double length, std::uint32_t whole, double skipped);
    void take_steps(double length, std::uint32_t whole, double skipped);

    /// After a throw. The rest of the frame's time is lost.
    void abandon_frame();

    /// True if all the instances stand still and keep the world's pace or are paused. The part of
    /// the frame after its last step then holds nothing for them.
    bool step_instances(detail::FrameSlice slice);

    /// Lets the slice's time pass for an instance that is not on the world's steps, and lists it if
    /// it has work. While bodies move, one that collides works only at the world's steps.
    void schedule(detail::InstanceState& instance, const detail::FrameSlice& slice,
                  bool bodies_move);

    /// Takes the `due` instances through all of their steps in this slice.
    void step_due(detail::FrameSlice slice);

    /// Runs the spans that they have begun.
    void simulate_due();

    /// Ends the instance if it is over, and says so.
    bool end_if_over(detail::InstanceState& instance) {
        const bool is_over = instance.is_over() && !accelerator->may_have_particles(instance);
        if (is_over) end(instance, false);
        return is_over;
    }

    /// Tells the simulation how much of the host's time lies in so many steps after the last.
    void set_time_lapse(double steps);

    void end(detail::InstanceState& instance, bool by_kill);

    /// Brings the `unaligned` instances to the world's step. In partial_steps.cpp.
    void step_in_parts(const detail::FrameSlice& slice);

    // In trim.cpp.

    /// Follows a frame. Once a spike is over, it gives back the memory that the spike took.
    void watch_memory(std::uint64_t births);
    void trim();

    /// Gives the instance the host's modifiers, unless they are not valid. In modifiers.cpp.
    bool modify(detail::InstanceState& instance, Modifiers modifiers);

    /// Changes all of them, or none.
    Status swap_effect(std::span<detail::InstanceState* const> swapped,
                       const CompiledEffect& effect);

    /// Why a call cannot have the world, or the instance that it names.
    [[nodiscard]] Error unusable_error() const {
        return {busy ? "the world cannot be used inside a callback or a sweeper"
                     : "the instance's handle is stale: it has ended, or is not of this world"};
    }

    /// Frees the blocks of an instance that the world's counts do not have, or are not to.
    void release_blocks(detail::InstanceState& instance) {
        for (detail::EmitterState& emitter : instance.emitters)
            emitter.list.clear(simulation.pool());
    }

    detail::Heap::Owner heap;
    WorldSettings settings;
    const detail::Converter conventions{settings.axes, settings.units_per_meter,
                                        settings.color_space};
    std::uint64_t tag; ///< As `Instance::world`.
    bool busy = false;
    detail::BodySet bodies;
    detail::Simulation simulation;
    detail::Instances instances{tag};
    detail::DrawListBuilder draw_lists{simulation, conventions};
    DrawStorage last_list;
    detail::Budgets budgets{*checked(settings.budget, conventions.in), instances, simulation,
                            draw_lists};
    detail::Accelerator no_accelerator;
    std::unique_ptr<detail::Accelerator> gpu_backend;
    detail::Accelerator* accelerator = gpu_backend ? gpu_backend.get() : &no_accelerator;

    detail::Array<Ended> ended;
    detail::Array<Ended> unreported;

    struct MemoryWatch {
        std::uint64_t steps = 0;    ///< Of the present period.
        std::size_t need = 0;       ///< The most bytes in it.
        std::size_t peak = 0;       ///< The most since the last trim.
        bool has_restored = false;  ///< In the present period.
        bool trims_drawing = false; ///< Left to the next draw list, as the last is valid till then.
    } memory;

    // Scratch.
    detail::Instances restored{tag}; ///< A snapshot's, until they take the place of the others.
    struct SnapshotScratch {
        detail::SavedWorld world{};
        detail::SavedBodies bodies{};
        detail::InstanceLists lists{};
        detail::EffectMatcher effects{};
    } snapshot;
    detail::Array<detail::InstanceState*> due;
    detail::Array<detail::InstanceState*> listed;
    detail::Array<detail::PartialStep> unaligned;
    detail::Array<std::pair<std::uint64_t, std::size_t>> wanted_ids;
    detail::Array<std::size_t> rows;
    detail::Array<NewParticle> given;
};

} // namespace motes
