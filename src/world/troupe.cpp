#include "world/troupe.hpp"

#include "world/lookahead.hpp"
#include "world/team.hpp"

#include <algorithm>

namespace motes::detail {

// The host sees the order of its callbacks, and a large emitter is split among threads.
bool Troupe::admits(const InstanceState& instance) {
    return instance.backend == Backend::cpu &&
           std::ranges::none_of(instance.emitters, [](const EmitterState& emitter) {
               return emitter.store.size() >= Team::least_split || emitter.program->calls_back;
           });
}

// The host sees the order of its sweeper's calls too. The litters of each member wait in a list
// that keeps its memory, so their parents must be few.
bool Troupe::gains_by(const InstanceState& instance, const BodySet& bodies) {
    return admits(instance) && !(instance.effect->collides && bodies.sweeper()) &&
           std::ranges::none_of(instance.emitters, [](const EmitterState& emitter) {
               return emitter.store.size() > chunk_size && !emitter.program->rules.empty();
           });
}

void Troupe::add(const Simulator::Opening& opening, std::vector<Simulator::Moves>* moves) {
    lists_.resize(Convoy::most_members);
    members_.push_back({opening, moves != nullptr ? moves : &lists_[members_.size()]});
}

void Troupe::move(Simulator& simulator) {
    if (!members_.empty()) move_all(simulator);
    members_.clear();
}

void Troupe::take_step(Simulator& simulator) {
    if (members_.size() < Simulator::least_gathered) {
        for (const Member& member : members_) simulator.step(member.opening);
        return;
    }
    move_all(simulator);
    simulator.gather_births();
    for (const auto& [opening, moves] : members_) simulator.step_emitters(opening, *moves);
    simulator.deliver_births();
    for (const Member& member : members_) Simulator::close_step(member.opening);
}

void Troupe::move_all(Simulator& simulator) {
    const std::size_t emitters = members_.front().opening.instance->emitters.size();
    for (const auto& [opening, moves] : members_) {
        if (moves->size() < emitters) moves->resize(emitters);
        opening.instance->is_in_mid_step = true;
    }
    for (std::size_t index = 0; index < emitters; ++index) move_emitter(index, simulator);
}

void Troupe::move_emitter(std::size_t index, Simulator& simulator) {
    const bool in_company = members_.size() >= Simulator::least_gathered;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (const std::size_t soon = i + lookahead::rows_lead; soon < members_.size())
            lookahead::fetch_for_step(members_[soon].opening.instance->emitters[index]);
        const Simulator::Opening& opening = members_[i].opening;
        EmitterState& emitter = opening.instance->emitters[index];
        Simulator::Moves& moves = (*members_[i].moves)[index];
        moves.change = {};
        moves.litters.clear();
        const Store& store = emitter.store;
        if (store.size() == 0) continue;
        const Program& program = emitter.particles->step;
        if (!in_company || store.size() > program.footprint.most_in_convoy ||
            !emitter.particles->interludes.empty()) {
            const Store* next = i + 1 < members_.size()
                                    ? &members_[i + 1].opening.instance->emitters[index].store
                                    : nullptr;
            const Machine::Succession succession(simulator.machine(), store, next);
            simulator.move_ahead(opening, emitter, moves);
            continue;
        }
        if (!caravan_.convoy().fits(program, store.size())) move_caravan(index, simulator);
        simulator.enter(*opening.instance, opening.span, opening.view);
        simulator.machine().set_seed(emitter.seed);
        caravan_.add(program, simulator.obstacles().stint(),
                     simulator.machine().memory_at(store, store.first()), store.size(),
                     &members_[i]);
    }
    if (caravan_.program() != nullptr) move_caravan(index, simulator);
}

void Troupe::move_caravan(std::size_t index, Simulator& simulator) {
    Driver& driver = simulator.driver();
    caravan_.run(driver);
    for (std::size_t i = 0; i < caravan_.riders().size(); ++i) {
        const Rider& rider = caravan_.riders()[i];
        const auto& [opening, moves] = *caravan_.notes()[i];
        EmitterState& emitter = opening.instance->emitters[index];
        caravan_.unload(rider, emitter.store, emitter.store.first());
        simulator.follow_moves(opening, emitter,
                               {driver.interpreter(), rider.first, driver.impacts(i)},
                               (*moves)[index]);
    }
    caravan_.clear();
}

} // namespace motes::detail
