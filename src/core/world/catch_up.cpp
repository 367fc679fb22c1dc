#include "core/world/catch_up.hpp"

#include "core/memory/finally.hpp"
#include "core/world/compaction.hpp"
#include "core/world/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace motes::detail {
namespace {

constexpr double without_an_end = std::numeric_limits<double>::infinity();

/// Calls `visit` with each emitter that its steps move.
void for_each_stepped(const InstanceState& instance, auto visit) {
    for (EmitterState& emitter : instance.emitters) {
        if (instance.is_stepping(emitter)) visit(emitter);
    }
}

float life_of(const EmitterState& emitter, ParticleRow row) {
    const float* stored = emitter.find(slot::life, row);
    return stored != nullptr ? *stored : emitter.particles->layout.slots[slot::life].constant;
}

/// The seconds from a birth to the death of its last descendant, at the most. A life that a
/// module or the host has made longer counts as it is now.
double lifespan(const InstanceState& instance, bool of_children_only = false) {
    const std::size_t count = instance.emitters.size();
    std::array<double, limits::emitters> own; // NOLINT(*-member-init)
    std::fill_n(own.begin(), count, 0);
    for_each_stepped(instance, [&](const EmitterState& emitter) {
        double most = emitter.program->longest_life;
        const ParticleRows rows = emitter.list.rows();
        for (std::size_t row = 0; row < rows.count && !std::isinf(most); ++row)
            most = std::max<double>(most, life_of(emitter, rows[row]));
        own[instance.index_of(emitter)] = most / emitter.program->time_scale;
    });
    std::array<double, limits::emitters> longest; // NOLINT(*-member-init)
    std::copy_n(own.begin(), count, longest.begin());
    for (std::size_t generation = 0; generation <= limits::generations; ++generation) {
        bool has_grown = false;
        double most = 0;
        for (std::size_t i = 0; i < count; ++i) {
            for (const RuleProgram& rule : instance.emitters[i].program->rules) {
                has_grown = has_grown || own[i] + longest[rule.children] > longest[i];
                longest[i] = std::max(longest[i], own[i] + longest[rule.children]);
                most = std::max(most, longest[rule.children]);
            }
            if (!of_children_only) most = std::max(most, longest[i]);
        }
        if (!has_grown) return most;
    }
    return without_an_end;
}

/// The steps to the last birth by a schedule, of the emitters that have one; and whether any has
/// none.
std::pair<double, bool> emission_left(const InstanceState& instance, double step_rate) {
    double latest = 0;
    bool is_endless = false;
    for (const EmitterState& emitter : instance.emitters) {
        const Schedule& schedule = emitter.schedule;
        const EmissionProgram& emission = emitter.program->emission;
        if (instance.stopped || schedule.finished || !instance.is_stepping(emitter)) continue;
        const double rate = step_rate / emitter.program->time_scale;
        double last_burst = 0;
        bool goes_on = emission.flow.has_value();
        for (const BurstProgram& burst : emission.bursts) {
            goes_on = goes_on || std::isinf(burst.times);
            if (!std::isinf(burst.times))
                last_burst = std::max(
                    last_burst, (burst.time + burst.every * burst.times + burst.duration) * rate);
        }
        const bool has_end = !std::isinf(schedule.cycle_length);
        const double length = goes_on && has_end ? schedule.cycle_length
                                                 : std::min(last_burst, schedule.cycle_length);
        latest = std::max(latest, schedule.cycle_start + length + 1 - instance.clock());
        is_endless = is_endless || emission.loop || !instance.emitting || (goes_on && !has_end);
    }
    return {std::ceil(latest), is_endless};
}

/// Removes the particles that have less than so many steps left to live.
void remove_dying(EmitterState& emitter, double steps, Simulation& simulation) {
    const double rate = simulation.context().step_rate / emitter.program->time_scale;
    Worker& worker = simulation.workers()[0];
    Compaction compaction(worker.freed, worker.counts);
    for (std::size_t row = emitter.list.size(); row-- > 0;) {
        const ParticleRow particle = emitter.list[row];
        if (particle[slot::age] + steps >= life_of(emitter, particle) * rate)
            compaction.remove(emitter, row);
    }
    compaction.finish();
    simulation.take_counts();
}

/// Puts a schedule at the instance's clock, as if all that was due had been born.
void skip_births(Schedule& schedule, const EmissionProgram& emission, double clock) {
    if (schedule.finished || clock <= schedule.cycle_start) return;
    if (const double cycles = std::floor((clock - schedule.cycle_start) / schedule.cycle_length);
        cycles >= 1) {
        schedule.finished = !emission.loop;
        if (schedule.finished || std::isinf(cycles)) return;
        schedule.cycle_start += cycles * schedule.cycle_length;
        schedule.cycle += static_cast<std::uint32_t>(static_cast<std::uint64_t>(cycles));
    }
    schedule.bursts_until = std::max(clock - schedule.cycle_start - step_tolerance, -1.0);
}

/// Lets steps pass in which particles only age, and none is born.
void skip(InstanceState& instance, double steps, Simulation& simulation) {
    instance.steps += static_cast<std::int64_t>(steps);
    for_each_stepped(instance, [&](EmitterState& emitter) {
        if (!instance.emitting) emitter.schedule.cycle_start += steps;
        if (instance.emitting)
            skip_births(emitter.schedule, emitter.program->emission, instance.clock());
        remove_dying(emitter, steps, simulation);
        for (std::size_t row = 0; row < emitter.list.size(); ++row)
            emitter.list[row][slot::age] += static_cast<float>(steps);
    });
}

/// Lets steps pass whose births are only counted, so that the later ones have the times and the ids
/// that they would have had.
void count_births(InstanceState& instance, double steps, double stride, Simulation& simulation) {
    Worker& worker = simulation.workers()[0];
    for (double left = steps; left > 0;) {
        instance.begin_span(std::min(left, stride), instance.motion->target, simulation.context());
        for_each_stepped(instance, [&](EmitterState& emitter) {
            if (emitter.schedule.finished) return;
            worker.runs.clear();
            BirthPlanner planner(instance, emitter, emitter.schedule, worker.secondary,
                                 worker.runs);
            planner.plan(planner.flow_in(Cycle(instance, emitter.schedule)));
            simulation.count(emitter, {.spawned = planner.births(), .died = planner.births()});
        });
        instance.steps += static_cast<std::int64_t>(instance.span);
        left -= instance.span;
    }
}

/// Puts the emitters back where a prewarm starts, as if they had had no particles.
void take_back_prewarm(InstanceState& instance, Simulation& simulation) {
    instance.steps = 0;
    instance.begin_span(0, instance.motion->target, simulation.context());
    Counts world = simulation.counts();
    for_each_stepped(instance, [&](EmitterState& emitter) {
        const Counts own = std::exchange(emitter.counts, {});
        accumulate(world, {.spawned = 0 - own.spawned,
                           .died = 0 - own.died,
                           .dropped = 0 - own.dropped,
                           .non_finite = 0 - own.non_finite});
        simulation.set_counts(world);
        emitter.list.clear(simulation.pool());
        emitter.scrolled = {};
        emitter.schedule = first_schedule(instance, emitter, simulation.executor());
    });
}

bool is_crowded(const Simulation& simulation) {
    return 2 * simulation.room() < simulation.max_particles();
}

/// How many swirls of noise the quickest of a few particles passes in a second.
double swirls_a_second(const InstanceState& instance, const StepGroup& group) {
    constexpr std::size_t samples = 8;
    double fastest = 0;
    for_each_stepped(instance, [&](const EmitterState& emitter) {
        const float scale = emitter.program->local ? 1 : instance.motion->target.scale;
        const std::size_t count = emitter.list.size();
        for (std::size_t row = 0; row < count; row += count / samples + 1) {
            const Vec3 velocity = emitter.list[row].vector(slot::velocity) * (1 / scale);
            fastest = std::max<double>(fastest, dot(velocity, velocity));
        }
    });
    return std::sqrt(fastest) * group.swirl_frequency + group.swirl_rate;
}

} // namespace

bool can_sleep(const InstanceState& instance) {
    return instance.backend == Backend::cpu &&
           std::ranges::none_of(instance.effect->emitters, [](const EmitterProgram& it) {
               return it.calls_back || it.reports_hits || it.report.birth || it.report.death;
           });
}

// A module may end long lives early, so it is looked at again whenever its age has doubled.
double steps_to_end(const InstanceState& instance, double step_rate) {
    const auto [emission, is_endless] = emission_left(instance, step_rate);
    if (is_endless || (instance.keep_alive && !instance.stopped)) return without_an_end;
    const double age =
        instance.clock() - static_cast<double>(instance.stopped ? instance.stopped_at : 0);
    return emission +
           std::ceil(std::min(lifespan(instance) * step_rate, std::max(age, 4 * step_rate))) + 2;
}

void expire(InstanceState& instance, Simulation& simulation) {
    for (EmitterState& emitter : instance.emitters) {
        if (emitter.list.empty()) continue;
        const double children = emitter.program->rules.empty()
                                    ? 0
                                    : lifespan(instance) * simulation.context().step_rate;
        remove_dying(emitter, std::floor(instance.budget.slept) - children, simulation);
    }
}

FastForward::FastForward(InstanceState& instance, double steps, Simulation& simulation)
    : instance_(&instance), simulation_(&simulation), first_step_(instance.steps),
      first_part_(instance.part), steps_(steps) {
    instance.step_group = 0;
    if (!instance.emitters.empty()) open_group(true);
}

const StepGroup& FastForward::group() const {
    return instance_->effect->step_groups[instance_->step_group];
}

void FastForward::open_group(bool takes_shortcuts) {
    instance_->steps = first_step_;
    instance_->part = first_part_;
    left_ = steps_;
    first_ = skipped_ = 0;
    has_cut_corners_ = false;
    single_ = group().trail_seconds > 0 ? std::ceil(group().trail_seconds * step_rate()) + 2 : 0;
    is_prewarm() ? plan_prewarm() : plan_waking();
    // The births of a long step must not take the room of other instances.
    if (is_prewarm() && (!takes_shortcuts || is_crowded(*simulation_))) {
        skipped_ = 0;
        single_ = steps_;
    }
}

void FastForward::plan_prewarm() {
    double longest = 0;
    for_each_stepped(*instance_, [&](const EmitterState& emitter) {
        longest = std::max(longest, emitter.program->emission.prewarm);
        if (emitter.particles->features.force_fields != 0) single_ = steps_;
    });
    // One with no prewarm of its own takes the last step, at whose end its first bursts are due.
    left_ = std::clamp(std::ceil(longest * step_rate()), 1.0, steps_);
    instance_->steps = -static_cast<std::int64_t>(left_);
    // Those that are skipped could have taken the room of the first that are not.
    const double life =
        (std::ceil(lifespan(*instance_) * step_rate()) + 1) * (group().has_capacity ? 2 : 1);
    if (group().may_skip) skipped_ = std::max(left_ - life, 0.0);
    // A long step puts them along a chord of their parents' path.
    if (group().emits_in_flight)
        single_ = std::max(single_, std::ceil(lifespan(*instance_, true) * step_rate()) + 1);
}

// Where lives are too long to be simulated whole, the births that come only once must not be
// skipped.
void FastForward::plan_waking() {
    const double longest = std::ceil(30 * step_rate());
    const double life = std::ceil(lifespan(*instance_) * step_rate()) + 1;
    const auto [emission, is_endless] = emission_left(*instance_, step_rate());
    if (life <= longest) {
        const bool has_died_out = !is_endless && steps_ > emission + life;
        skipped_ = std::max(steps_ - (has_died_out ? 1 : life), 0.0);
        if (has_died_out) single_ = 0;
        return;
    }
    first_ = std::min({steps_, emission + longest / 3, longest});
    skipped_ = std::max(steps_ - first_ - (is_endless ? longest : 1), 0.0);
}

// Many instances may wake in one frame, so a waking never takes short steps for accuracy alone.
double FastForward::stride() const {
    constexpr double max_swirls = 0.35;
    double seconds = group().longest_step;
    const ExternalForces& forces = simulation_->context().forces;
    if (forces.wind != Vec3{}) seconds = std::min(seconds, StepGroup::smooth_step);
    if (!is_prewarm()) {
        if (forces.field_room() != 0 || group().emits_in_flight || is_crowded(*simulation_))
            seconds = 0;
        seconds = std::max(seconds, StepGroup::smooth_step);
    } else if (seconds > 0 && group().swirl_frequency + group().swirl_rate > 0) {
        seconds = std::min(seconds, max_swirls / (swirls_a_second(*instance_, group()) + 1e-9));
    }
    return std::max(std::floor(seconds * step_rate() + 0.5), 1.0);
}

// A long step asks for all of its births at once, and may find no room where short ones would. So
// a prewarm that has dropped any is taken again, a step at a time.
bool FastForward::close_group() {
    bool has_dropped = false;
    for_each_stepped(*instance_, [&](const EmitterState& it) {
        has_dropped = has_dropped || it.counts.dropped != 0;
    });
    const bool is_taken_again = is_prewarm() && has_cut_corners_ && has_dropped;
    if (is_taken_again) take_back_prewarm(*instance_, *simulation_);
    if (!is_taken_again && instance_->step_group + 1U >= instance_->effect->step_groups.size())
        return false;
    if (!is_taken_again) ++instance_->step_group;
    open_group(!is_taken_again);
    return true;
}

bool FastForward::begin_step() {
    for (;;) {
        if (first_ > 0 && instance_->is_over()) skipped_ += std::exchange(first_, 0);
        if (first_ == 0 && skipped_ > 0) {
            if (is_prewarm())
                count_births(*instance_, skipped_,
                             group().has_steady_flow ? std::ceil(step_rate()) : 1, *simulation_);
            else
                skip(*instance_, skipped_, *simulation_);
            left_ -= std::exchange(skipped_, 0);
            has_cut_corners_ = true;
        }
        if (left_ > 0) break;
        if (!close_group()) return false;
    }
    const double most = first_ > 0 ? std::min(first_, left_ - single_) : left_ - single_;
    const double span = most > 1 ? std::min(most, stride()) : 1;
    has_cut_corners_ = has_cut_corners_ || span > 1;
    instance_->begin_step(span, instance_->motion->target, simulation_->context());
    return true;
}

void FastForward::end_step() {
    first_ = std::max(first_ - instance_->span, 0.0);
    left_ -= instance_->span;
    instance_->end_step();
    instance_->steps += static_cast<std::int64_t>(instance_->span) - 1;
}

void FastForward::finish() {
    InstanceState& instance = *instance_;
    if (is_finished()) return;
    const std::uint8_t reached = std::exchange(instance.step_group, InstanceState::every_group);
    instance.steps = first_step_ + static_cast<std::int64_t>(steps_);
    if (!is_prewarm()) instance.budget.slept -= steps_;
    for (EmitterState& emitter : instance.emitters) {
        if (emitter.program->step_group >= reached + (left_ > 0 ? 0 : 1))
            skip_births(emitter.schedule, emitter.program->emission, instance.clock());
    }
}

void prewarm(InstanceState& instance, Simulation& simulation) {
    FastForward way(instance, static_cast<double>(-instance.steps), simulation);
    const Finally finish([&] { way.finish(); });
    InstanceState* const only = &instance;
    while (way.begin_step()) {
        simulation.step({&only, 1}, BodyView::aimed, false);
        way.end_step();
    }
}

void CatchUp::run(std::span<InstanceState* const> instances, Simulation& simulation) {
    const Finally finish([&] {
        for (FastForward& way : ways_) way.finish();
        ways_.clear();
    });
    ways_.reserve(instances.size());
    for (InstanceState* instance : instances) {
        if (const double steps = std::floor(instance->budget.slept); steps >= 1)
            ways_.emplace_back(*instance, steps, simulation);
        if (instance->motion->stepped == instance->motion->target) continue;
        instance->jump_to_target();
        ++instance->motion->inputs.teleports;
    }
    for (;;) {
        due_.clear();
        for (FastForward& way : ways_) {
            if (way.is_finished()) continue;
            way.begin_step() ? due_.push_back(way.instance()) : way.finish();
        }
        if (due_.empty()) return;
        simulation.step(due_, BodyView::aimed, false);
        for (FastForward& way : ways_) {
            if (!way.is_finished()) way.end_step();
        }
    }
}

} // namespace motes::detail
