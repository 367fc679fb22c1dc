#pragma once

#include "program/crew.hpp"
#include "world/births.hpp"
#include "world/caravan.hpp"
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
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

class Team;

/// Steps instances, and keeps the counts of the whole world.
class Simulator {
public:
    /// A span in which an instance changes. With no moment for its end, it reports no events.
    struct Opening {
        InstanceState* instance = nullptr;
        Span span{};
        BodyView view = BodyView::step;
        std::optional<Moment> end{};
    };

    /// Fewer instances are not worth a convoy.
    static constexpr std::size_t least_gathered = 3;

    /// What came of moving particles ahead of their turn, and has yet to be taken in.
    struct Moves {
        Counts change{};
        std::vector<std::size_t> dead{}; ///< Falling rows, if they are still in the store.
        std::vector<Nursery::Arrival> litters{};
    };

    /// It has a team if the settings lend it threads.
    Simulator(const Kernels& kernels, const WorldSettings& settings, BodySet& bodies);
    ~Simulator();

    /// Makes room for the effect's programs. False if there is no memory.
    [[nodiscard]] bool prepare(const EffectProgram& effect);

    /// Gives the instance its effect's emitters, empty and at the start of their schedules.
    void set_up_emitters(InstanceState& instance);

    /// Turns the machine to a span of an instance.
    void enter(const InstanceState& instance, const Span& span, BodyView view) {
        machine_.enter(instance, span);
        obstacles_.enter(instance, span, view, machine_);
    }

    /// Puts an instance that has no particles at its beginning, and runs its prewarm.
    void start(InstanceState& instance);

    /// Takes the step that the opening spans. The moves, if any, are those of each emitter.
    void step(const Opening& opening, std::span<const Moves> moved = {});

    /// Its two halves. Births that wait are delivered in between, as they meet the instance's
    /// colliders on their way from its last pose.
    void step_emitters(const Opening& opening, std::span<const Moves> moved);
    static void close_step(const Opening& opening);

    /// Takes one with the instance standing at its target, and reports no events.
    void step_in_place(InstanceState& instance) {
        step({&instance, {1, instance.target}, BodyView::aimed});
    }

    /// Does the part of an emitter's step that needs no room: it moves the particles and removes
    /// the dead.
    void move_ahead(const Opening& opening, EmitterState& emitter, Moves& moves);

    /// Does the rest of that, when a convoy has moved all of its particles.
    void follow_moves(const Opening& opening, EmitterState& emitter, const Outcome& outcome,
                      Moves& moves);

    /// Moves some of an emitter's particles, after another simulator's interludes, and leaves the
    /// dead in their rows.
    void move_apart(const Opening& opening, const EmitterState& emitter, Range rows,
                    const Interludes& interludes, Moves& moves);

    void take_in(EmitterState& emitter, const Moves& moves);

    /// How many the instance's emitters would ask for, children apart. It changes nothing.
    [[nodiscard]] std::uint64_t count_births(const Opening& opening);

    /// Ends all of an instance's particles.
    void clear(InstanceState& instance);

    /// These follow an exception, and take no memory. The first ends the particles of an instance
    /// that it left in mid step, and any prewarm. The second forgets what was under way here and in
    /// the team.
    void abandon_step(InstanceState& instance);
    void drop_work();

    /// Returns how many were born.
    std::size_t add(InstanceState& instance, EmitterState& emitter,
                    std::span<const NewParticle> particles, Moment now);

    /// Ends the particles in these rows, which rise.
    void remove(EmitterState& emitter, std::span<const std::size_t> rows);

    /// Fills `scratch` with the births of the machine's span, at most `room`, and changes nothing
    /// else. They are the first of those that the next step will give, and for a ribbon its head.
    /// Returns how many were born, with those that died at once.
    std::uint64_t preview_births(const EmitterState& emitter, std::uint64_t room, Store& scratch);

    /// Between these, small births are counted at once but may wait for a convoy, and so are not
    /// yet in their stores. No emitter takes two steps or previews meanwhile.
    void gather_births() { gathers_ = true; }
    void deliver_births();

    /// Adds a change to the counts of the emitter and of the world.
    void count(EmitterState& emitter, const Counts& change);

    /// Adds one to those of the world alone.
    void count(const Counts& change);
    void set_counts(const Counts& counts) { counts_ = counts; }

    [[nodiscard]] Team* team() { return team_.get(); } ///< Or null.
    [[nodiscard]] Machine& machine() { return machine_; }
    [[nodiscard]] Obstacles& obstacles() { return obstacles_; }
    [[nodiscard]] Driver& driver() { return driver_; }
    [[nodiscard]] EventLog& events() { return events_; }
    [[nodiscard]] Callbacks& callbacks() { return interludes_.callbacks(); }
    [[nodiscard]] const Counts& counts() const { return counts_; }

    /// For how many more particles the world has room. Late counts from the GPU can pass its limit.
    [[nodiscard]] std::uint64_t room() const {
        return max_particles_ - std::min(counts_.live, max_particles_);
    }
    [[nodiscard]] std::uint64_t max_particles() const { return max_particles_; }

private:
    /// Where births that wait belong.
    struct Cradle {
        Store* store = nullptr;
        EmitterState* counted = nullptr; ///< Null for a preview.
    };

    void open(const Opening& opening);
    void end_prewarm(InstanceState& instance) const;

    [[nodiscard]] std::uint64_t births_left() const {
        return std::min(room(), last_birth_ - counts_.spawned);
    }

    /// Of the last chunk that the machine has moved.
    [[nodiscard]] Outcome outcome() { return {machine_.interpreter(), 0, obstacles_.impacts()}; }

    /// Those whose fate is to die.
    std::span<const std::uint16_t> find_dead(const Outcome& outcome, std::size_t skip,
                                             std::size_t count, Counts& change);

    /// Runs the step's last program over rows, a chunk at a time from the last to the first, and
    /// calls `bury(chunk, row, dead)` for each, with the dead counted from that row.
    template <class Bury>
    Counts move_rows(const EmitterState& emitter, Range rows, const Interludes& interludes,
                     Bury&& bury);

    /// Returns the change that is still to be counted.
    Counts update(EmitterState& emitter);

    /// Asks for `wanted` births; `prepare` fills the birth arrays for each chunk of them.
    template <class Prepare>
    Counts give_birth(const EmitterState& emitter, const Program& program, std::uint64_t wanted,
                      std::uint64_t room, Store& store, Prepare prepare);

    /// Null if these births are to be given at once.
    Caravan<Cradle>* caravan_for(const EmitterState& emitter, const Program& program,
                                 std::size_t births);
    void deliver(Caravan<Cradle>& caravan);
    void deliver_all();

    /// Delivers the births that wait, if they could make a difference to so many more of this
    /// emitter: some may die at once, and leave room.
    void make_way(const EmitterState& emitter, std::uint64_t wanted);

    /// Shows newborns to the host and to the rules, before they move.
    void greet(const Run& newborns);

    void give_birth_to_children(InstanceState& instance);
    void spawn(EmitterState& emitter);
    void scroll(EmitterState& emitter);

    /// Asks for the births of the queue.
    Counts give_birth_to_queue(const EmitterState& emitter, std::uint64_t room, Store& store);

    Obstacles obstacles_;
    Machine machine_;
    Driver driver_{machine_, obstacles_};
    Interludes interludes_;
    EventLog events_;
    Nursery nursery_;
    Witness witness_;
    std::unique_ptr<Team> team_;
    Opening opening_;
    std::uint64_t last_birth_ = 0;        ///< Of its span, as `Counts::spawned` counts.
    std::vector<std::uint64_t> children_; ///< Born in that span, by emitter.
    BirthQueue queue_;
    bool gathers_ = false;
    std::array<Caravan<Cradle>, 12> waiting_; ///< Each has one program.
    std::size_t caravans_ = 0;                ///< That have been used since the last delivery.
    std::array<std::uint16_t, chunk_size + 2> dead_{};
    std::uint64_t max_particles_;
    Counts counts_;
};

/// Adds a change, whose `live` is ignored: that follows from its births and deaths.
inline void accumulate(Counts& counts, const Counts& change) {
    counts.spawned += change.spawned;
    counts.died += change.died;
    counts.dropped += change.dropped;
    counts.non_finite += change.non_finite;
    counts.live = counts.spawned - counts.died;
}

/// Over all of its emitters.
[[nodiscard]] Counts counts_of(const InstanceState& instance);

} // namespace motes::detail
