#include "world/simulator.hpp"

#include "program/hashing.hpp"
#include "world/clock.hpp"
#include "world/host_particles.hpp"
#include "world/team.hpp"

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

void Simulator::enter(const InstanceState& instance, const Span& span, BodyView view) {
    machine_.enter(instance, span);
    if (instance.effect->collides) obstacles_.enter(instance, view, machine_);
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
    instance.velocity = {};
    set_up_emitters(instance);
    double prewarm = 0;
    for (const EmitterState& emitter : instance.emitters) {
        prewarm = std::max(prewarm, emitter.program->emission.prewarm);
    }
    instance.steps = -static_cast<std::int64_t>(std::ceil(snapped(prewarm * machine_.step_rate())));
    const std::uint64_t most_work = machine_.interpreter().work() + limits::prewarm_operations;
    while (instance.steps < 0 && machine_.interpreter().work() < most_work) {
        step(instance, instance.target, BodyView::aimed, std::nullopt);
    }
    end_prewarm(instance);
}

// If the prewarm ends early, each emitter goes on from as far as it came.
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

void Simulator::step(InstanceState& instance, const Transform& pose, BodyView view,
                     std::optional<Moment> end, std::span<const Moves> moved) {
    instance.is_in_mid_step = true;
    open({&instance, {1, pose}, view, end});
    for (EmitterState& emitter : instance.emitters) {
        if (emitter.on_gpu) continue;
        machine_.set_seed(emitter.seed);
        if (!moved.empty()) {
            take_in(emitter, moved[instance.index_of(emitter)]);
        } else if (emitter.store.size() != 0) {
            count(emitter, update(emitter));
        }
        if (instance.stopped) continue;
        count(emitter, spawn(emitter, emitter.schedule, births_left(), emitter.store));
    }
    if (!nursery_.empty()) give_birth_to_children(instance);
    instance.velocity = machine_.velocity();
    instance.stepped = pose;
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

std::size_t Simulator::add(InstanceState& instance, EmitterState& emitter,
                           std::span<const NewParticle> particles, Moment now) {
    if (particles.empty()) return 0;
    if (!open_layout(emitter)) {
        count(emitter, {.dropped = particles.size()});
        return 0;
    }
    instance.is_in_mid_step = true;
    open({&instance, {0, instance.shown}, BodyView::aimed, now});
    machine_.set_seed(emitter.seed);
    const auto prepare = [&](std::size_t count) {
        write_given(particles.first(count), machine_.progress_at(emitter.schedule, 0), machine_);
        particles = particles.subspan(count);
    };
    const Counts change = give_birth(emitter, emitter.particles->add, particles.size(), room(),
                                     emitter.store, prepare);
    count(emitter, change);
    if (!nursery_.empty()) give_birth_to_children(instance);
    instance.is_in_mid_step = false;
    return change.spawned - change.died;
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

std::uint64_t Simulator::preview_births(const EmitterState& emitter, std::uint64_t room,
                                        Store& scratch) {
    Schedule schedule = emitter.schedule;
    scratch.reset(emitter.store.columns());
    return spawn(emitter, schedule, room, scratch).spawned;
}

std::span<const std::uint16_t> Simulator::find_dead(std::size_t skip, std::size_t count,
                                                    Counts& change) {
    const Interpreter& interpreter = machine_.interpreter();
    const float* fates = interpreter.results(stepped::fate);
    std::span dead(dead_.data(), interpreter.kernels().find_spent(fates, count, dead_.data()));
    while (!dead.empty() && dead.front() < skip) dead = dead.subspan(1);
    change.died += dead.size();
    for (const std::uint16_t index : dead) change.non_finite += std::isnan(fates[index]) ? 1 : 0;
    return dead;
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
    const bool is_preview = &store != &emitter.store;
    const bool pauses = emitter.program->pauses_at_birth();
    const bool watched = !is_preview && emitter.program->is_watched();
    for (bool must_begin = true; allowed != 0;) {
        const std::size_t count = std::min(allowed, chunk_size);
        const Run run{emitter, store.end(), 0, count};
        prepare(count);
        for (std::size_t i = 0; i < count; ++i) ids[i] = std::bit_cast<float>(id++);
        if (must_begin) machine_.begin(program);
        machine_.run(store, run.row, count, run.row + count);
        if (pauses) {
            if (!is_preview) greet(run);
            machine_.begin(emitter.particles->first_move);
            machine_.run(store, run.row, count, run.row);
        }
        const std::span<const std::uint16_t> dead = find_dead(0, count, change);
        must_begin = (watched && witness_.see_moves(run, obstacles_.impacts(), dead)) || pauses;
        store.append(count, dead);
        allowed -= count;
    }
    return change;
}

void Simulator::greet(const Run& newborns) {
    for (const std::string& name : newborns.emitter.program->spawn_callbacks) {
        callbacks().call(name, *opening_.instance, newborns, machine_.step_rate());
    }
    witness_.see_births(newborns);
}

// Each emitter's capacity also bounds its children in a step, or those with no life would have
// none.
void Simulator::give_birth_to_children(InstanceState& instance) {
    children_.assign(instance.emitters.size(), 0);
    for (std::size_t generation = 0; nursery_.next_generation(); ++generation) {
        for (std::size_t i = 0; i < instance.emitters.size(); ++i) {
            EmitterState& emitter = instance.emitters[i];
            const std::uint64_t wanted = nursery_.open(i);
            if (wanted == 0) continue;
            const std::uint64_t room =
                generation < limits::generations
                    ? std::min({births_left(), emitter.program->capacity - emitter.counts.live,
                                emitter.program->capacity - children_[i], nursery_.kept(i)})
                    : 0;
            nursery_.set_limit(last_birth_ - counts_.spawned - room);
            machine_.set_seed(emitter.seed);
            const Counts change = give_birth(
                emitter, emitter.particles->child, wanted, room, emitter.store,
                [&](std::size_t count) { nursery_.take(count, emitter.schedule, machine_); });
            children_[i] += change.spawned;
            count(emitter, change);
        }
    }
}

Counts Simulator::spawn(const EmitterState& emitter, Schedule& schedule, std::uint64_t room,
                        Store& store) {
    plan_births(emitter.program->emission, schedule, machine_, queue_);
    if (&store != &emitter.store && emitter.program->style.type == DrawType::ribbon) {
        plan_head(emitter.program->emission, schedule, machine_, queue_);
    }
    return give_birth(emitter, emitter.particles->spawn, queue_.size(), room, store,
                      [&](std::size_t count) { queue_.take(count, machine_.birth_array()); });
}

void Simulator::count(EmitterState& emitter, const Counts& change) {
    accumulate(emitter.counts, change);
    count(change);
}

void Simulator::count(const Counts& change) {
    accumulate(counts_, change);
}

std::uint64_t Simulator::count_births(const Opening& opening) {
    const InstanceState& instance = *opening.instance;
    if (instance.stopped) return 0;
    machine_.enter(instance, opening.span);
    std::uint64_t births = 0;
    for (const EmitterState& emitter : instance.emitters) {
        Schedule schedule = emitter.schedule;
        machine_.set_seed(emitter.seed);
        plan_births(emitter.program->emission, schedule, machine_, queue_);
        births += std::min<std::uint64_t>(queue_.size(), emitter.program->capacity);
    }
    return births;
}

} // namespace motes::detail
