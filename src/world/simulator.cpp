#include "world/simulator.hpp"

#include "program/hashing.hpp"
#include "world/clock.hpp"
#include "world/team.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {

Counts counts_of(const InstanceState& instance) {
    Counts sum;
    for (const EmitterState& emitter : instance.emitters) accumulate(sum, emitter.counts);
    return sum;
}

Simulator::Simulator(const Kernels& kernels, const WorldSettings& settings, BodySet& bodies)
    : obstacles_(collide_kernels(kernels.name), bodies),
      machine_(kernels, settings.step_rate, obstacles_), interludes_(collide_kernels(kernels.name)),
      events_(settings.step_rate), witness_(machine_, events_, nursery_),
      max_particles_(settings.max_particles) {
    if (settings.jobs.threads == 1 || !settings.jobs.run) return;
    team_ = std::make_unique<Team>(kernels, settings, bodies, *this);
    interludes_.share_with(team_->crew());
}

Simulator::~Simulator() = default;

bool Simulator::prepare(const EffectProgram& effect) {
    return machine_.prepare(effect) && (!team_ || team_->prepare(effect));
}

void Simulator::set_up_emitters(InstanceState& instance) {
    machine_.enter(instance, {0, instance.stepped});

    const std::vector<EmitterProgram>& programs = instance.effect->emitters;
    instance.emitters.resize(programs.size());
    for (std::size_t i = 0; i < programs.size(); ++i) {
        EmitterState& emitter = instance.emitters[i];
        emitter.program = &programs[i];
        emitter.particles = &programs[i].lean;
        emitter.store.reset(emitter.particles->layout.columns);
        emitter.counts = {};
        emitter.scrolled = {};
        emitter.seed =
            static_cast<std::uint32_t>(combine(combine(0, instance.seed), programs[i].name));
        machine_.set_seed(emitter.seed);
        emitter.schedule = first_schedule(programs[i].emission, machine_);
    }
}

void Simulator::start(InstanceState& instance) {
    instance.steps = 0;
    instance.stopped = false;
    instance.teleports = 0;
    instance.stepped = instance.shown = instance.target;
    instance.rate = {};
    set_up_emitters(instance);
    double prewarm = 0;
    for (const EmitterState& emitter : instance.emitters) {
        prewarm = std::max(prewarm, emitter.program->emission.prewarm);
    }
    instance.steps = -static_cast<std::int64_t>(std::ceil(snapped(prewarm * machine_.step_rate())));
    while (instance.steps < 0) step_in_place(instance);
}

// If an exception ends the prewarm, each emitter goes on from as far as it came.
void Simulator::end_prewarm(InstanceState& instance) const {
    for (EmitterState& emitter : instance.emitters) {
        emitter.schedule.cycle_start +=
            std::min(static_cast<double>(-instance.steps),
                     emitter.program->emission.prewarm * machine_.step_rate());
    }
    instance.steps = 0;
}

void Simulator::open(const Opening& opening) {
    opening_ = opening;
    enter(*opening.instance, opening.span, opening.view);
    witness_.enter(*opening.instance, opening.end);
    // Those that die at birth take no room, so the births of a step have a bound of their own.
    last_birth_ = counts_.spawned + max_particles_;
    nursery_.set_limit(max_particles_);
}

void Simulator::step(const Opening& opening, std::span<const Moves> moved) {
    step_emitters(opening, moved);
    close_step(opening);
}

void Simulator::step_emitters(const Opening& opening, std::span<const Moves> moved) {
    InstanceState& instance = *opening.instance;
    instance.is_in_mid_step = true;
    open(opening);
    for (EmitterState& emitter : instance.emitters) {
        if (emitter.on_gpu) continue;
        machine_.set_seed(emitter.seed);
        if (!moved.empty()) {
            take_in(emitter, moved[instance.index_of(emitter)]);
        } else if (emitter.store.size() != 0) {
            count(emitter, update(emitter));
        }
        if (!instance.stopped && !emitter.schedule.finished) spawn(emitter);
        if (emitter.program->emission.scroll) scroll(emitter);
    }
    if (!nursery_.empty()) give_birth_to_children(instance);
    instance.rate = machine_.rate();
}

void Simulator::scroll(EmitterState& emitter) {
    machine_.evaluate(*emitter.program->emission.scroll, 0, 0.5);
    for (std::size_t i = 0; i < emitter.scrolled.size(); ++i)
        emitter.scrolled[i] += machine_.amount(i) / machine_.step_rate();
}

void Simulator::close_step(const Opening& opening) {
    InstanceState& instance = *opening.instance;
    instance.stepped = opening.span.end_pose;
    ++instance.steps;
    instance.is_in_mid_step = false;
}

void Simulator::abandon_step(InstanceState& instance) {
    for (EmitterState& emitter : instance.emitters) {
        if (emitter.on_gpu) continue;
        count(emitter, {.died = emitter.counts.live});
        emitter.store.release();
    }
    if (instance.steps < 0) end_prewarm(instance);
    instance.is_in_mid_step = false;
}

void Simulator::drop_work() {
    nursery_ = {};
    witness_.drop_work();
    for (Caravan<Cradle>& caravan : waiting_) caravan.clear();
    caravans_ = 0;
    gathers_ = false;
    for (std::size_t i = 0; team_ && i < team_->crew().hands(); ++i) {
        team_->hand(i).drop_work();
        team_->hand(i).events_ = EventLog(machine_.step_rate());
    }
}

void Simulator::clear(InstanceState& instance) {
    for (EmitterState& emitter : instance.emitters) {
        count(emitter, {.died = emitter.store.size()});
        emitter.store.reset(emitter.store.columns());
    }
}

void Simulator::remove(EmitterState& emitter, std::span<const std::size_t> rows) {
    Store& store = emitter.store;
    if (rows.empty()) return;
    for (std::size_t column = 0; column < store.columns(); ++column) {
        store.close_holes(column, rows, emitter.program->keeps_order);
    }
    store.drop(rows.size(), emitter.program->keeps_order);
    count(emitter, {.died = rows.size()});
}

std::span<const std::uint16_t> Simulator::find_dead(const Outcome& outcome, std::size_t skip,
                                                    std::size_t count, Counts& change) {
    const Interpreter& interpreter = outcome.interpreter;
    const float* fates = interpreter.results(stepped::fate) + outcome.first;
    std::span dead(dead_.data(), interpreter.kernels().find_spent(fates, count, dead_.data()));
    while (!dead.empty() && dead.front() < skip) dead = dead.subspan(1);
    change.died += dead.size();
    for (const std::uint16_t index : dead) change.non_finite += std::isnan(fates[index]) ? 1 : 0;
    return dead;
}

void Simulator::count(EmitterState& emitter, const Counts& change) {
    accumulate(emitter.counts, change);
    count(change);
}

void Simulator::count(const Counts& change) {
    accumulate(counts_, change);
}

} // namespace motes::detail
