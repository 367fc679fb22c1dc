#pragma once

#include "world/caravan.hpp"
#include "world/simulator.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace motes::detail {

/// Instances of one effect that take a step together, with the results that they would have in
/// turn.
///
/// Their particles move first, an emitter at a time, and the small stores in convoys. That needs no
/// room in the world. Then the instances take in their moves and give birth, in order.
class Troupe {
public:
    /// False for an instance that has to take its step alone.
    [[nodiscard]] static bool admits(const InstanceState& instance);

    /// Whether it should also join one when no thread is to be gained.
    [[nodiscard]] static bool gains_by(const InstanceState& instance, const BodySet& bodies);

    /// Whether the instance can join those that there are.
    [[nodiscard]] bool has_place_for(const InstanceState& instance) const {
        return members_.empty() || (members_.size() < Convoy::most_members &&
                                    members_.front().opening.instance->effect == instance.effect);
    }

    /// The list, if any, is where its moves go.
    void add(const Simulator::Opening& opening, std::vector<Simulator::Moves>* moves = nullptr);

    /// Only moves the particles, and leaves it empty. Each member then has a list with the moves of
    /// each emitter.
    void move(Simulator& simulator);

    /// Takes the whole step, calls `after(instance)` for each, and leaves it empty.
    template <class After>
    void step(Simulator& simulator, After after) {
        take_step(simulator);
        for (const Member& member : members_) after(*member.opening.instance);
        members_.clear();
    }

private:
    struct Member {
        Simulator::Opening opening;
        std::vector<Simulator::Moves>* moves;
    };

    void take_step(Simulator& simulator);
    void move_all(Simulator& simulator);
    void move_emitter(std::size_t index, Simulator& simulator);
    void move_caravan(std::size_t index, Simulator& simulator);

    std::vector<Member> members_;
    std::vector<std::vector<Simulator::Moves>> lists_; ///< For members that bring none.
    Caravan<const Member*> caravan_;
};

} // namespace motes::detail
