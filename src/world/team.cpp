#include "world/team.hpp"

#include <algorithm>

namespace motes::detail {

Team::Team(const Kernels& kernels, const WorldSettings& settings, BodySet& bodies, Simulator& lead)
    : crew_(settings.jobs), bodies_(bodies), lead_(lead), hands_(crew_.hands()),
      moves_(crew_.most_pieces()) {
    const WorldSettings alone{.step_rate = settings.step_rate,
                              .max_particles = settings.max_particles};
    for (auto& hand : hands_) hand = std::make_unique<Simulator>(kernels, alone, bodies);
}

bool Team::prepare(const EffectProgram& effect) {
    return std::ranges::all_of(hands_, [&](const auto& hand) { return hand->prepare(effect); });
}

void Team::brief(BodyView view) {
    bodies_.settle(view);
    for (const auto& hand : hands_) {
        hand->machine().set_detail(lead_.machine().detail());
        hand->set_counts(lead_.counts());
    }
}

void Team::debrief() {
    for (const auto& hand : hands_) lead_.events().take(hand->events());
}

// The pieces lie on the chunks that one thread would take, and are joined in its order.
void Team::move_in_pieces(EmitterState& emitter, const Simulator::Opening& opening,
                          const Interludes& interludes) {
    Store& store = emitter.store;
    const Pieces pieces({store.first() - store.first() % max_lanes, store.end()}, moves_.size(),
                        chunk_size);
    brief(opening.view);
    crew_.share(pieces.count(), [&](std::size_t index, std::size_t piece) {
        const Range rows{std::max(pieces[piece].first, store.first()), pieces[piece].end};
        hand(index).move_apart(opening, emitter, rows, interludes, moves_[piece]);
    });
    debrief();

    dead_.clear();
    for (std::size_t i = 0; i < pieces.count(); ++i) {
        dead_.insert(dead_.end(), moves_[i].dead.rbegin(), moves_[i].dead.rend());
        lead_.take_in(emitter, moves_[pieces.count() - 1 - i]);
    }
    if (dead_.empty()) return;
    const bool keeps_order = emitter.program->keeps_order;
    crew_.share(store.columns(), [&](std::size_t, std::size_t column) {
        store.close_holes(column, dead_, keeps_order);
    });
    store.drop(dead_.size(), keeps_order);
}

} // namespace motes::detail
