#include "world/simulator.hpp"

#include "program/hashing.hpp"
#include "world/clock.hpp"
#include "world/host_particles.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {

void accumulate(Counts& counts, const Counts& change) {
    counts.spawned += change.spawned;
    counts.died += change.died;
    counts.dropped += change.dropped;
    counts.non_finite += change.non_finite;
    counts.live = counts.spawned - counts.died;
}

void Simulator::start(InstanceState& instance) {
    instance.steps = 0;
    instance.stopped = false;
    instance.stepped = instance.shown = instance.target;
    instance.velocity = {};
    machine_.enter(instance, {0, instance.stepped});

    const std::vector<EmitterProgram>& programs = instance.effect->emitters;
    instance.emitters.resize(programs.size());
    double prewarm = 0;
    for (std::size_t i = 0; i < programs.size(); ++i) {
        EmitterState& emitter = instance.emitters[i];
        emitter.program = &programs[i];
        emitter.particles = &programs[i].lean;
        emitter.store.reset(emitter.particles->layout.columns);
        emitter.counts = {};
        emitter.seed =
            static_cast<std::uint32_t>(combine(combine(0, instance.seed), programs[i].name));
        machine_.set_seed(emitter.seed);
        emitter.schedule = first_schedule(programs[i].emission, machine_);
        prewarm = std::max(prewarm, programs[i].emission.prewarm);
    }
    instance.steps = -static_cast<std::int64_t>(std::ceil(snapped(prewarm * machine_.step_rate())));
    const std::uint64_t most_work = machine_.interpreter().work() + limits::prewarm_operations;
    while (instance.steps < 0 && machine_.interpreter().work() < most_work) {
        step(instance, instance.target);
    }
    // If the prewarm ends early, each emitter goes on from as far as it came.
    for (EmitterState& emitter : instance.emitters) {
        emitter.schedule.cycle_start +=
            std::min(static_cast<double>(-instance.steps),
                     emitter.program->emission.prewarm * machine_.step_rate());
    }
    instance.steps = 0;
}

void Simulator::step(InstanceState& instance, const Transform& pose) {
    machine_.enter(instance, {1, pose});
    // Those that die at birth take no room, so the births of a step have a bound of their own.
    const std::uint64_t last_birth = counts_.spawned + max_particles_;
    for (EmitterState& emitter : instance.emitters) {
        machine_.set_seed(emitter.seed);
        if (emitter.store.size() != 0) update(emitter);
        if (instance.stopped) continue;
        const std::uint64_t allowed = std::min(room(), last_birth - counts_.spawned);
        count(emitter, spawn(emitter, emitter.schedule, allowed, emitter.store));
    }
    instance.velocity = machine_.velocity();
    instance.stepped = pose;
    ++instance.steps;
}

void Simulator::clear(InstanceState& instance) {
    for (EmitterState& emitter : instance.emitters) {
        count(emitter, {.died = emitter.store.size()});
        emitter.store.reset(emitter.store.columns());
    }
}

std::size_t Simulator::add(InstanceState& instance, EmitterState& emitter,
                           std::span<const NewParticle> particles) {
    if (particles.empty()) return 0;
    if (!open_layout(emitter)) {
        count(emitter, {.dropped = particles.size()});
        return 0;
    }
    machine_.enter(instance, {0, instance.shown});
    machine_.set_seed(emitter.seed);
    const Schedule& schedule = emitter.schedule;
    const double elapsed = static_cast<double>(instance.steps) - schedule.cycle_start;
    const double progress = schedule.cycle_length > 0 ? elapsed / schedule.cycle_length : 0;
    const auto prepare = [&](std::size_t count) {
        write_given(particles.first(count), static_cast<float>(progress), machine_);
        particles = particles.subspan(count);
    };
    const Counts change = give_birth(emitter, emitter.particles->add, particles.size(), room(),
                                     emitter.store, prepare);
    count(emitter, change);
    return change.spawned - change.died;
}

std::uint64_t Simulator::preview_births(const EmitterState& emitter, std::uint64_t room,
                                        Store& scratch) {
    Schedule schedule = emitter.schedule;
    scratch.reset(emitter.store.columns());
    return spawn(emitter, schedule, room, scratch).spawned;
}

std::span<const std::uint16_t> Simulator::find_dead(std::size_t skip, std::size_t count,
                                                    Counts& change) {
    const Interpreter& interpreter = machine_.interpreter();
    const float* fates = interpreter.results(0);
    std::span dead(dead_.data(), interpreter.kernels().find_spent(fates, count, dead_.data()));
    while (!dead.empty() && dead.front() < skip) dead = dead.subspan(1);
    change.died += dead.size();
    for (const std::uint16_t index : dead) change.non_finite += std::isnan(fates[index]) ? 1 : 0;
    return dead;
}

// Chunks run from the last to the first. So the rows that fill a hole have had their step, and
// drawing, which runs the other way, starts with what is still in the cache. Where order shows, the
// old close up toward the young: it is mostly the old that die, so few rows move.
void Simulator::update(EmitterState& emitter) {
    Store& store = emitter.store;
    const std::size_t first = store.first();
    const std::size_t base = first - first % max_lanes;
    Counts change;
    machine_.begin(emitter.particles->step);
    for (std::size_t top = store.end(); top > first;) {
        const std::size_t row = base + (top - base - 1) / chunk_size * chunk_size;
        const std::size_t bottom = std::max(row, first);
        std::size_t gap = change.died;
        machine_.run(store, row, top - row, row > base ? row - chunk_size : row);
        const std::span<const std::uint16_t> dead = find_dead(bottom - row, top - row, change);
        for (std::size_t i = dead.size(); i-- > 0;) {
            const std::size_t hole = row + dead[i];
            if (emitter.program->keeps_order) {
                store.shift_rows(hole + 1, top, gap++);
                top = hole;
            } else {
                store.remove_unordered(hole);
            }
        }
        if (emitter.program->keeps_order) store.shift_rows(bottom, top, gap);
        top = bottom;
    }
    if (emitter.program->keeps_order) store.drop_first(change.died);
    count(emitter, change);
}

template <class Prepare>
Counts Simulator::give_birth(const EmitterState& emitter, const Program& program,
                             std::uint64_t wanted, std::uint64_t room, Store& store,
                             Prepare prepare) {
    std::size_t allowed = std::min({wanted, room, emitter.program->capacity - emitter.counts.live});
    if (allowed == 0 || !store.make_room(allowed)) return {.dropped = wanted};

    Counts change{.spawned = allowed, .dropped = wanted - allowed};
    auto id = static_cast<std::uint32_t>(emitter.next_id());
    float* ids = machine_.birth_array(birth::id);
    machine_.begin(program);
    while (allowed != 0) {
        const std::size_t count = std::min(allowed, chunk_size);
        prepare(count);
        for (std::size_t i = 0; i < count; ++i) ids[i] = std::bit_cast<float>(id++);
        machine_.run(store, store.end(), count, store.end() + count);
        store.append(count, find_dead(0, count, change));
        allowed -= count;
    }
    return change;
}

Counts Simulator::spawn(const EmitterState& emitter, Schedule& schedule, std::uint64_t room,
                        Store& store) {
    plan_births(emitter.program->emission, schedule, machine_, queue_);
    return give_birth(emitter, emitter.particles->spawn, queue_.size(), room, store,
                      [&](std::size_t count) { queue_.take(count, machine_.birth_array()); });
}

void Simulator::count(EmitterState& emitter, const Counts& change) {
    accumulate(emitter.counts, change);
    accumulate(counts_, change);
}

} // namespace motes::detail
