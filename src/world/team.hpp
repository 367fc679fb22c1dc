#pragma once

#include "program/crew.hpp"
#include "world/simulator.hpp"

#include <memory>
#include <vector>

namespace motes::detail {

/// A simulator for each of the host's threads, to help the world's own.
class Team {
public:
    /// With fewer particles, waking a thread costs more than it gains. An emitter in an instance
    /// counts as `emitter_cost` of them.
    static constexpr std::size_t least_shared = 4096;
    static constexpr std::size_t emitter_cost = 64;

    /// An emitter with this many is split. Smaller ones go to a hand whole.
    static constexpr std::size_t least_split = 16384;

    Team(const Kernels& kernels, const WorldSettings& settings, BodySet& bodies, Simulator& lead);

    [[nodiscard]] const Crew& crew() const { return crew_; }
    [[nodiscard]] Simulator& hand(std::size_t index) { return *hands_[index]; }

    /// As `Machine::prepare`.
    [[nodiscard]] bool prepare(const EffectProgram& effect);

    /// False if its programs call the host's sweeper, which stays on the host's thread.
    [[nodiscard]] bool may_run(const EmitterProgram& emitter) const {
        return !emitter.collides || !bodies_.sweeper();
    }

    [[nodiscard]] bool splits(const EmitterState& emitter, const Store& store) const {
        return store.size() >= least_split && may_run(*emitter.program);
    }

    /// Comes before the hands work. After it they only read the bodies, in this view.
    void brief(BodyView view);

    /// Comes after: hands the events that they saw to the lead.
    void debrief();

    /// Does the lead's `move_rows` for all of an emitter, and removes the dead.
    void move_in_pieces(EmitterState& emitter, const Simulator::Opening& opening,
                        const Interludes& interludes);

private:
    Crew crew_;
    BodySet& bodies_;
    Simulator& lead_;
    std::vector<std::unique_ptr<Simulator>> hands_;
    std::vector<Simulator::Moves> moves_; ///< By piece.
    std::vector<std::size_t> dead_;
};

} // namespace motes::detail
