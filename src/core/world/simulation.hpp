#pragma once

#include "core/collide/body_set.hpp"
#include "core/memory/array.hpp"
#include "core/world/block_pool.hpp"
#include "core/world/event_log.hpp"
#include "core/world/priorities.hpp"
#include "core/world/ribbon_lengths.hpp"
#include "core/world/worker.hpp"

#include <motes/world.hpp>

#include <algorithm>
#include <cstdint>
#include <span>

namespace motes::detail {

/// Steps instances, and keeps what they share: their blocks, workers, counts and events.
class Simulation {
public:
    Simulation(const Kernels& kernels, const WorldSettings& settings, BodySet& bodies);

    /// Takes the instances through the spans that they have begun. Those of one effect stand
    /// together. The caller then ends their steps.
    void step(std::span<InstanceState* const> instances, BodyView view, bool reports);

    /// Takes one step with the instance standing at its target, and reports no events.
    void step_in_place(InstanceState& instance);

    /// Puts the emitters of an instance that has no particles at the start of their schedules.
    void set_up_emitters(InstanceState& instance);

    /// Does that at the instance's beginning, and runs its prewarm.
    void start(InstanceState& instance);

    /// Moves the particles to the layout that holds all that the host can give, if there is memory.
    [[nodiscard]] bool open_layout(const InstanceState& instance, EmitterState& emitter);

    /// Gives birth to the host's particles, and returns how many live.
    std::size_t add(InstanceState& instance, EmitterState& emitter,
                    std::span<const NewParticle> particles);

    /// Ends the particles in these rows, which rise.
    void remove(EmitterState& emitter, std::span<const std::size_t> rows);

    /// Ends all of an instance's particles, but for those on a GPU.
    void clear(InstanceState& instance);

    /// These follow an exception, and take no memory. The first forgets what was under way. The
    /// second then ends the particles of an instance that was in mid step.
    void drop_work();
    void abandon_step(InstanceState& instance);

    /// Readies the workers for a row of stages.
    void open_stages();

    /// Readies what instances of one effect can hit in the spans that they have begun.
    void prepare_collision(std::span<InstanceState* const> instances, BodyView view);

    /// Takes the counts and the blocks that the workers have left.
    void take_counts();

    /// Adds a change to the counts of the emitter and of the world.
    void count(EmitterState& emitter, const Counts& change) {
        accumulate(emitter.counts, change);
        accumulate(counts_, change);
    }

    /// Adds one to those of the world alone.
    void count(const Counts& change) { accumulate(counts_, change); }
    void set_counts(const Counts& counts) { counts_ = counts; }
    [[nodiscard]] const Counts& counts() const { return counts_; }

    /// For how many more particles the world has room. Late counts from the GPU can pass its limit.
    [[nodiscard]] std::uint64_t room() const {
        return max_particles_ - std::min(counts_.live, max_particles_);
    }
    [[nodiscard]] std::uint64_t max_particles() const { return max_particles_; }

    /// Whether an emitter's programs run the host's sweeper, which stays on the host's thread.
    [[nodiscard]] bool asks_sweeper(const EmitterProgram& emitter) const {
        return emitter.collides && bodies_.sweeper();
    }

    /// From now on, instances may differ in priority. These are the world's.
    void use_priorities(Instances& instances) { prioritized_ = &instances; }
    [[nodiscard]] const Priorities& priorities() const { return priorities_; }

    [[nodiscard]] StepContext& context() { return context_; }
    [[nodiscard]] BlockPool& pool() { return pool_; }
    [[nodiscard]] Workers& workers() { return workers_; }
    [[nodiscard]] EventLog& events() { return events_; }

    /// The execution context of the host's thread.
    [[nodiscard]] ExecutionContext& executor() { return workers_[0].context; }

private:
    void plan(std::span<InstanceState* const> instances, BodyView view, bool reports);
    void plan_table(std::span<InstanceState* const> instances, BodyView view);
    void admit_births(bool may_be_born = true);
    void spawn_children();

    BodySet& bodies_;
    StepContext context_;
    BlockPool pool_;
    Workers workers_;
    EventLog events_;
    RibbonLengths ribbon_lengths_;
    std::uint64_t max_particles_;
    Counts counts_;
    Priorities priorities_;
    Instances* prioritized_ = nullptr;

    // Of the present step.
    Array<Task> tasks_;
    std::size_t work_ = 0;       ///< About how many particles it has.
    std::size_t birth_work_ = 0; ///< Likewise, of the births that were last admitted.
    bool has_sync_points_ = false;
    bool has_parts_ = false;
    bool has_followers_ = false;
};

} // namespace motes::detail
