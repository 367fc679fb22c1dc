#include "world/errands.hpp"

#include "world/team.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// Adds what the hands have counted since they were briefed.
void join_counts(Team& team, Simulator& lead) {
    const Counts before = lead.counts();
    for (std::size_t i = 0; i < team.crew().hands(); ++i) {
        const Counts& after = team.hand(i).counts();
        lead.count({.spawned = after.spawned - before.spawned,
                    .died = after.died - before.died,
                    .dropped = after.dropped - before.dropped,
                    .non_finite = after.non_finite - before.non_finite});
    }
}

} // namespace

void Errands::add(InstanceState& instance, std::uint32_t due, const Simulator::Opening& first,
                  Team& team) {
    if (count_ == errands_.size()) errands_.emplace_back();
    Errand& errand = errands_[count_++];
    errand.instance = &instance;
    errand.due = due;
    errand.opening = first;
    errand.cost = 0;
    errand.share = Share::nothing;
    if (!Troupe::admits(instance)) return;
    bool has_rules = false;
    std::size_t cost = 0;
    for (const EmitterState& emitter : instance.emitters) {
        if (!team.may_run(*emitter.program)) return;
        has_rules = has_rules || !emitter.program->rules.empty();
        cost += emitter.store.size() + Team::emitter_cost;
    }
    errand.cost = cost;
    errand.share = has_rules || due > 1 ? Share::moves : Share::step;
}

void Errands::look_ahead(Team& team) {
    troupes_.resize(team.crew().hands());
    const std::span all(errands_.data(), count_);
    std::size_t cost = 0;
    std::size_t largest = 0;
    for (const Errand& errand : all) {
        cost += errand.cost;
        largest = std::max(largest, errand.cost);
    }
    if (cost - largest < Team::least_shared) {
        for (Errand& errand : all) errand.share = Share::nothing;
        return;
    }
    team.brief(BodyView::step);
    const Pieces pieces({0, count_}, team.crew().most_pieces());
    team.crew().share(pieces.count(), [&](std::size_t index, std::size_t piece) {
        Simulator& hand = team.hand(index);
        Troupe& troupe = troupes_[index];
        for (Errand& errand : all.subspan(pieces[piece].first, pieces[piece].size())) {
            if (errand.share == Share::step) errand.births = hand.count_births(errand.opening);
            if (errand.share != Share::moves) continue;
            if (!troupe.has_place_for(*errand.instance)) troupe.move(hand);
            troupe.add(errand.opening, &errand.moves);
        }
        troupe.move(hand);
    });
    team.debrief();
}

std::size_t Errands::step_together(std::size_t first, Simulator& lead) {
    std::size_t end = first;
    std::size_t cost = 0;
    for (std::uint64_t room = lead.room(); end < count_; ++end) {
        const Errand& errand = errands_[end];
        if (errand.share != Share::step || errand.births > room) break;
        room -= errand.births;
        cost += errand.cost;
    }
    const auto step = [&](Simulator& simulator, Troupe& troupe, Range range) {
        const auto nothing = [](const InstanceState&) {};
        for (const Errand& errand : std::span(errands_).subspan(range.first, range.size())) {
            if (!troupe.has_place_for(*errand.instance)) troupe.step(simulator, nothing);
            troupe.add(errand.opening);
        }
        troupe.step(simulator, nothing);
    };
    if (cost < Team::least_shared) {
        step(lead, troupes_.front(), {first, end});
        return end - first;
    }
    Team& team = *lead.team();
    team.brief(BodyView::step);
    const Pieces pieces({first, end}, team.crew().most_pieces());
    try {
        team.crew().share(pieces.count(), [&](std::size_t index, std::size_t piece) {
            step(team.hand(index), troupes_[index], pieces[piece]);
        });
    } catch (...) {
        join_counts(team, lead);
        throw;
    }
    join_counts(team, lead);
    team.debrief();
    return end - first;
}

} // namespace motes::detail
