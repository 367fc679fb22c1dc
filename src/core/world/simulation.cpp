#include "core/world/simulation.hpp"

#include "core/world/catch_up.hpp"
#include "core/world/compaction.hpp"
#include "core/world/instances.hpp"
#include "core/world/schedule.hpp"
#include "core/world/stages.hpp"
#include "core/world/variants.hpp"

#include <motes/limits.hpp>

#include <cmath>

namespace motes::detail {

Simulation::Simulation(const Kernels& kernels, const WorldSettings& settings, BodySet& bodies)
    : bodies_(bodies), context_{{settings.step_rate}}, workers_(kernels, context_, settings),
      max_particles_(settings.max_particles) {
    context_.conventions = {settings.axes, settings.units_per_meter, settings.color_space};
    context_.sweeper = &bodies.sweeper();
}

void Simulation::step(std::span<InstanceState* const> instances, BodyView view, bool reports) {
    plan(instances, view, reports);
    if (has_sync_points_) workers_.run("motes::sync_points", tasks_, work_, run_sync_points);
    workers_.run("motes::move", tasks_, work_, [](Task& task, Worker& worker) {
        move(task, worker);
        if (task.parts == 1) plan_births(task, worker);
    });
    if (has_parts_) {
        workers_.run("motes::compact", tasks_, work_, [](Task& task, Worker& worker) {
            compact(task, worker);
            if (task.parts != 1) plan_births(task, worker);
        });
    }
    admit_births();
    workers_.run("motes::spawn", tasks_, birth_work_,
                 [](Task& task, Worker& worker) { spawn(task, SpawnSource::schedule, worker); });
    spawn_children();
}

/// A generation at a time. That ends the stages, so it then takes what the workers have left.
void Simulation::spawn_children() {
    for (std::size_t generation = 0;; ++generation) {
        std::size_t requests = 0;
        for (const auto& worker : workers_.all()) requests += worker->collector.requests.size();
        if (requests == 0) break;
        for (const auto& worker : workers_.all()) {
            worker->requests.clear();
            worker->requests.reserve(worker->collector.requests.capacity());
            worker->requests.swap(worker->collector.requests);
            worker->queue.clear();
            worker->batches.clear();
        }
        workers_.run("motes::plan_children", tasks_, requests * Workers::emitter_work,
                     plan_children);
        admit_births(generation < limits::generations);
        workers_.run("motes::spawn_children", tasks_, birth_work_,
                     [](Task& task, Worker& worker) { spawn(task, SpawnSource::parents, worker); });
    }
    if (has_followers_) workers_.run("motes::follow", tasks_, work_, follow_parents);
    take_counts();
    for (const auto& worker : workers_.all()) events_.take(worker->collector.events);
    for (const Task& task : tasks_) {
        if (task.part != 0 || !task.instances[0]->effect->measures_ribbons) continue;
        for (InstanceState* instance : task.instances)
            ribbon_lengths_.measure(*instance, workers_[0]);
    }
}

void Simulation::plan(std::span<InstanceState* const> instances, BodyView view, bool reports) {
    open_stages();
    context_.reports = reports;
    // Those that die at birth take no room, so the births of a step have a bound of their own.
    context_.births_left = max_particles_;
    ++context_.serial;
    tasks_.clear();
    has_sync_points_ = has_followers_ = false;
    work_ = instances.size() == 1 ? counts_of(*instances[0]).live
                                  : counts_.live + instances.size() * Workers::emitter_work;
    for_each_effect(instances,
                    [&](std::span<InstanceState* const> some) { plan_table(some, view); });
    has_parts_ = std::ranges::any_of(tasks_, [](const Task& task) { return task.parts > 1; });
}

void Simulation::plan_table(std::span<InstanceState* const> instances, BodyView view) {
    prepare_collision(instances, view);
    Task like;
    bool has_contacts = false;
    for (const EmitterProgram& emitter : instances[0]->effect->emitters) {
        like.on_caller = like.on_caller || emitter.calls_back || asks_sweeper(emitter);
        has_contacts = has_contacts || !emitter.lean.sync_points.empty();
    }
    has_sync_points_ = has_sync_points_ || has_contacts;
    has_followers_ = has_followers_ || !instances[0]->effect->followers.empty();
    const std::size_t first = tasks_.size();
    const auto rows_in = [](const InstanceState& instance) {
        std::size_t rows = 0;
        for (const EmitterState& emitter : instance.emitters)
            rows += emitter.list.size() + Workers::emitter_work;
        return rows;
    };
    workers_.divide(instances, like, work_, rows_in, tasks_);
    if (!has_contacts) return;
    for (Task& task : std::span(tasks_).subspan(first)) {
        const auto is_large = [&](const InstanceState* it) {
            return rows_in(*it) >= Contacts::min_shared;
        };
        if (task.part == 0 && std::ranges::any_of(task.instances, is_large)) task.on_caller = true;
    }
}

void Simulation::admit_births(bool may_be_born) {
    take_counts();
    if (prioritized_ != nullptr && may_be_born)
        priorities_.share_room(tasks_, context_.births_left, *prioritized_, *this);
    const std::uint64_t allowed = may_be_born ? std::min(room(), context_.births_left) : 0;
    std::uint64_t admitted = 0;
    for (const Task& task : tasks_) admitted += admit(task, allowed - admitted, pool_);
    context_.births_left -= admitted;
    birth_work_ = admitted * Workers::birth_work;
}

void Simulation::open_stages() {
    for (const auto& worker : workers_.all()) worker->clear();
}

void Simulation::prepare_collision(std::span<InstanceState* const> instances, BodyView view) {
    if (!instances[0]->effect->collides) return;
    context_.bodies = bodies_.scene(view);
    place_colliders(instances, workers_[0]);
}

void Simulation::take_counts() {
    for (const auto& worker : workers_.all()) {
        count(std::exchange(worker->counts, {}));
        pool_.take_back(worker->freed);
    }
}

void Simulation::step_in_place(InstanceState& instance) {
    instance.begin_step(instance.rest_of_step(), instance.motion->target, context_);
    InstanceState* const only = &instance;
    step({&only, 1}, BodyView::aimed, false);
    instance.end_step();
}

bool Simulation::open_layout(const InstanceState& instance, EmitterState& emitter) {
    return emitter.is_open() ||
           use_variant(emitter, variant_for(instance, emitter, context_.forces, true), pool_);
}

std::size_t Simulation::add(InstanceState& instance, EmitterState& emitter,
                            std::span<const NewParticle> particles) {
    if (!open_layout(instance, emitter)) {
        count(emitter, {.dropped = particles.size()});
        return 0;
    }
    instance.begin_step(0, instance.motion->shown, context_);
    InstanceState* const only = &instance;
    plan({&only, 1}, BodyView::aimed, true);
    Worker& worker = workers_[0];
    worker.batches.push_back({&instance, &emitter, particles.size()});
    tasks_[0].batches = {&worker, {0, 1}};
    admit_births();
    spawn(tasks_[0], particles, worker);
    const std::size_t living = worker.batches[0].kept;
    spawn_children();
    instance.is_in_mid_step = false;
    return living;
}

void Simulation::set_up_emitters(InstanceState& instance) {
    instance.begin_span(0, instance.motion->stepped, context_);
    for (EmitterState& emitter : instance.emitters) {
        emitter.use_layout(variant_for(instance, emitter, context_.forces, false));
        emitter.counts = {};
        emitter.scrolled = {};
        emitter.seed = emitter_seed(instance.seed, *emitter.program);
        emitter.schedule = first_schedule(instance, emitter, executor());
    }
}

void Simulation::start(InstanceState& instance) {
    instance.steps = 0;
    instance.part = 0;
    instance.stopped = false;
    instance.motion->inputs.teleports = 0;
    instance.jump_to_target();
    set_up_emitters(instance);
    const bool prewarms = instance.budget.prewarms && instance.emitting;
    double prewarm = 0;
    for (EmitterState& emitter : instance.emitters) {
        const double own = emitter.program->emission.prewarm;
        if (prewarms) prewarm = std::max(prewarm, own);
        if (!prewarms) emitter.schedule.cycle_start += own * context_.step_rate;
    }
    instance.steps = -static_cast<std::int64_t>(std::ceil(snapped(prewarm * context_.step_rate)));
    if (instance.steps < 0) detail::prewarm(instance, *this);
}

void Simulation::remove(EmitterState& emitter, std::span<const std::size_t> rows) {
    Compaction compaction(workers_[0].freed, workers_[0].counts);
    for (std::size_t i = rows.size(); i-- > 0;) compaction.remove(emitter, rows[i]);
    compaction.finish();
    take_counts();
}

void Simulation::clear(InstanceState& instance) {
    for (EmitterState& emitter : instance.emitters) {
        if (!emitter.on_gpu) count(emitter, {.died = emitter.counts.live});
        emitter.list.clear(pool_);
    }
}

void Simulation::drop_work() {
    take_counts();
    for (const auto& worker : workers_.all()) {
        for (auto& list : worker->collector.events.lists) list.clear();
    }
}

void Simulation::abandon_step(InstanceState& instance) {
    clear(instance);
    instance.is_in_mid_step = false;
}

} // namespace motes::detail
