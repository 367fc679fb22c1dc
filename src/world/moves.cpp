#include "world/simulator.hpp"
#include "world/team.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <utility>

// The part of a simulator that moves the particles that there are.
namespace motes::detail {
namespace {

/// Removes the dead of a store, a chunk at a time from the last to the first. Where order shows,
/// the old close up toward the young: it is mostly the old that die, so few rows move.
class Burial {
public:
    explicit Burial(EmitterState& emitter)
        : store_(emitter.store), keeps_order_(emitter.program->keeps_order),
          untouched_(emitter.particles->untouched) {}

    /// The dead are counted from `row`.
    void operator()(Range chunk, std::size_t row, std::span<const std::uint16_t> dead) {
        if (keeps_order_) return close_up(chunk, row, dead);
        // The holes are fetched where the step has not, and filled a chunk later.
        fill_holes();
        for (std::size_t i = dead.size(); i-- > 0;) {
            holes_[waiting_++] = row + dead[i];
            for (const std::uint32_t column : untouched_)
                hwy::Prefetch(&store_.at(column, row + dead[i]));
        }
    }

    void finish() {
        fill_holes();
        store_.drop(gap_, true);
    }

private:
    void fill_holes() {
        for (std::size_t i = 0; i < waiting_; ++i) store_.remove_unordered(holes_[i]);
        waiting_ = 0;
    }

    void close_up(Range chunk, std::size_t row, std::span<const std::uint16_t> dead) {
        for (std::size_t i = dead.size(); i-- > 0;) {
            const std::size_t hole = row + dead[i];
            store_.shift_rows(hole + 1, std::exchange(chunk.end, hole), gap_++);
        }
        store_.shift_rows(chunk.first, chunk.end, gap_);
    }

    Store& store_;
    bool keeps_order_;
    std::span<const std::uint32_t> untouched_;
    std::size_t gap_ = 0;
    std::size_t waiting_ = 0;
    std::array<std::size_t, chunk_size> holes_;
};

} // namespace

// So the rows that fill a hole have had their step, and drawing, which runs the other way, starts
// with what is still in the cache.
template <class Bury>
Counts Simulator::move_rows(const EmitterState& emitter, Range rows, const Interludes& interludes,
                            Bury&& bury) {
    const std::size_t base = rows.first - rows.first % max_lanes;
    const ParticleProgram& programs = *emitter.particles;
    const bool watched = emitter.program->is_watched();
    Counts change;
    machine_.begin(programs.step);
    for (std::size_t top = rows.end; top > rows.first;) {
        const std::size_t row = base + (top - base - 1) / chunk_size * chunk_size;
        const std::size_t bottom = std::max(row, rows.first);
        if (!programs.interludes.empty()) interludes.bind(row, machine_);
        machine_.run(emitter.store, row, top - row, row > base ? row - chunk_size : row);
        const std::span<const std::uint16_t> dead =
            find_dead(outcome(), bottom - row, top - row, change);
        if (watched &&
            witness_.see_moves({emitter, row, bottom - row, top - row}, outcome(), dead)) {
            machine_.begin(programs.step);
        }
        bury(Range{bottom, top}, row, dead);
        top = bottom;
    }
    return change;
}

Counts Simulator::update(EmitterState& emitter) {
    Store& store = emitter.store;
    const InstanceState& instance = *opening_.instance;
    if (!emitter.particles->interludes.empty() && !interludes_.run(instance, emitter, machine_)) {
        // With no memory for its step, it cannot go on.
        const Counts change{.died = store.size()};
        store.reset(store.columns());
        return change;
    }
    if (team_ && team_->splits(emitter, store)) {
        team_->move_in_pieces(emitter, opening_, interludes_);
        return {};
    }
    Burial burial(emitter);
    const Counts change = move_rows(emitter, {store.first(), store.end()}, interludes_, burial);
    burial.finish();
    return change;
}

void Simulator::move_ahead(const Opening& opening, EmitterState& emitter, Moves& moves) {
    open(opening);
    const Nursery::Diversion diversion(nursery_, moves.litters);
    machine_.set_seed(emitter.seed);
    moves.change = update(emitter);
}

void Simulator::follow_moves(const Opening& opening, EmitterState& emitter, const Outcome& outcome,
                             Moves& moves) {
    const Range rows{emitter.store.first(), emitter.store.end()};
    const auto dead = find_dead(outcome, 0, rows.size(), moves.change);
    if (emitter.program->is_watched()) {
        open(opening);
        const Nursery::Diversion diversion(nursery_, moves.litters);
        machine_.set_seed(emitter.seed);
        witness_.see_moves({emitter, rows.first, 0, rows.size()}, outcome, dead);
    }
    Burial burial(emitter);
    burial(rows, rows.first, dead);
    burial.finish();
}

void Simulator::move_apart(const Opening& opening, const EmitterState& emitter, Range rows,
                           const Interludes& interludes, Moves& moves) {
    open(opening);
    const Nursery::Diversion diversion(nursery_, moves.litters);
    machine_.set_seed(emitter.seed);
    moves.dead.clear();
    moves.change = move_rows(emitter, rows, interludes,
                             [&](Range, std::size_t row, std::span<const std::uint16_t> dead) {
                                 for (std::size_t i = dead.size(); i-- > 0;)
                                     moves.dead.push_back(row + dead[i]);
                             });
}

void Simulator::take_in(EmitterState& emitter, const Moves& moves) {
    count(emitter, moves.change);
    for (const auto& [children, litter] : moves.litters) nursery_.add(children, litter);
}

} // namespace motes::detail
