#include "graphics/gpu/device_instance.hpp"

#include "core/world/schedule.hpp"
#include "graphics/gpu/kernel_arguments.hpp"
#include "graphics/gpu/suitability.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <limits>

namespace motes::detail {
namespace {

// Only the GPU knows how many children a step gives, so their room is made beforehand. These are
// the least spare rows, and the guess at a rule whose count is not known.
constexpr std::uint64_t min_spare_rows = 8192;

constexpr float guessed_request = 4;

/// `Counts` are late by no more steps than the longer of these.
constexpr double max_late_steps = 16;
constexpr double max_late_seconds = 0.25;

} // namespace

std::vector<Role> stepping_roles(const EffectProgram& effect, std::size_t emitter) {
    std::vector roles{Role::step};
    if (effect.emitters[emitter].emission.emits()) roles.push_back(Role::spawn);
    if (has_parents(effect, emitter)) roles.push_back(Role::child);
    return roles;
}

DeviceInstance::DeviceInstance(InstanceState& instance, GpuContext& gpu_context)
    : handle_(instance.handle), gpu_context_(gpu_context), admissions_(instance.emitters.size()),
      spawn_queue_(instance.emitters.size()) {
    parts_.reserve(instance.emitters.size());
    for (const EmitterState& emitter : instance.emitters) {
        parts_.push_back({DeviceStore(static_cast<std::uint32_t>(emitter.columns())),
                          has_parents(*instance.effect, instance.index_of(emitter))});
    }
}

std::optional<Fallback> DeviceInstance::upload(std::span<const Status> suitabilities) {
    Device& device = gpu_context_.device;
    std::vector<Tally> tallies(parts_.size());
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (!suitabilities[i]) continue;
        const EmitterState& emitter = instance().emitters[i];
        for (const Role role : stepping_roles(*instance().table->effect(), i)) {
            if (const auto made = kernel(i, role); !made) return Fallback{i, made.error()};
        }
        const Status room = parts_[i].store.make_room(device, emitter.list.size(), 0);
        if (!room) return Fallback{i, room.error()};
        const auto [across, down] = device.groups_for(emitter.list.size());
        tallies[i] = {.rows = static_cast<std::uint32_t>(emitter.list.size()),
                      .spawned = WideCount::of(emitter.counts.spawned),
                      .dropped = WideCount::of(emitter.counts.dropped),
                      .row_groups = {across, down, 1}};
        on_gpu_.push_back(i);
    }
    const auto tables = device.tables(instance().table->effect());
    Status status = tables ? counters_.open(device, tallies) : tables.error();
    if (status) status = device.prepare(UtilityKernel::compact);
    if (status) status = device.prepare(UtilityKernel::admit);
    if (!status) return Fallback{on_gpu_.front(), status.error()};
    tables_ = *tables;
    for (const std::size_t i : on_gpu_) {
        EmitterState& emitter = instance().emitters[i];
        parts_[i].store.upload(device, emitter.list.rows());
        emitter.list.clear(gpu_context_.simulation.pool());
        emitter.on_gpu = true;
    }
    return std::nullopt;
}

bool DeviceInstance::download(std::size_t emitter) {
    catch_up(true);
    return parts_[emitter].store.download(gpu_context_.device, counters_.known(emitter).rows,
                                          instance().emitters[emitter].list,
                                          gpu_context_.simulation.pool());
}

void DeviceInstance::catch_up(bool waits) {
    const double rate = gpu_context_.simulation.context().step_rate;
    if (waits) counters_.wait(gpu_context_.device);
    counters_.catch_up(gpu_context_.device, static_cast<std::uint64_t>(
                                                std::max(max_late_steps, max_late_seconds * rate)));
    update_counts();
}

void DeviceInstance::update_counts() {
    for (const std::size_t i : on_gpu_) {
        EmitterState& emitter = instance().emitters[i];
        const Tally& tally = counters_.known(i);
        const std::uint64_t died = tally.spawned.value() - (tally.rows - tally.holes);
        const std::uint32_t counted = std::exchange(parts_[i].non_finite, tally.non_finite);
        gpu_context_.simulation.count(emitter,
                                      {.spawned = tally.spawned.value() - emitter.counts.spawned,
                                       .died = died - emitter.counts.died,
                                       .dropped = tally.dropped.value() - emitter.counts.dropped,
                                       .non_finite = tally.non_finite - counted});
    }
}

void DeviceInstance::shift(std::size_t emitter, std::uint32_t column, float amount) {
    const auto columns = static_cast<std::uint32_t>(instance().emitters[emitter].columns());
    const auto [first, stride] = place_in_tile(column, columns);
    Launch launch{{.amount = amount,
                   .emitter = static_cast<std::uint32_t>(emitter),
                   .count = stride,
                   .piece = first,
                   .size = columns}};
    launch.buffers[binding::tallies] = counters_.buffer();
    parts_[emitter].store.bind(launch, binding::target);
    gpu_context_.device.run(UtilityKernel::shift, launch, most_rows(emitter));
}

// Children need parents, so once all are gone only the emitters' own births can follow.
bool DeviceInstance::is_empty() const {
    return std::ranges::all_of(on_gpu_, [&](std::size_t i) { return max_own(i) == 0; });
}

/// The most that can be alive now, but for children since the last report.
std::uint64_t DeviceInstance::max_own(std::size_t emitter) const {
    const Tally& tally = counters_.known(emitter);
    return std::min<std::uint64_t>(tally.rows - tally.holes + counters_.asked_since(emitter),
                                   instance().emitters[emitter].program->capacity);
}

std::size_t DeviceInstance::most_rows(std::size_t emitter) const {
    const std::size_t room = parts_[emitter].store.room();
    if (parts_[emitter].has_parents) return room;
    return static_cast<std::size_t>(std::min<std::uint64_t>(
        counters_.known(emitter).rows + counters_.asked_since(emitter), room));
}

std::size_t DeviceInstance::bytes() const {
    std::size_t sum = spawn_queue_.bytes();
    for (const Part& part : parts_) sum += part.store.bytes();
    return sum;
}

Result<const DeviceKernel*> DeviceInstance::kernel(std::size_t emitter, Role role,
                                                   const Style* style) const {
    const EmitterState& state = instance().emitters[emitter];
    return gpu_context_.device.kernel(instance().table->effect(), *state.program, *state.particles,
                                      role, style != nullptr ? *style : state.program->style);
}

void DeviceInstance::plan(std::size_t emitter, Schedule& schedule, std::uint64_t room,
                          BirthPlan& plan) {
    const EmitterState& state = instance().emitters[emitter];
    gpu_context_.runs.clear();
    BirthPlanner planner(instance(), state, schedule, gpu_context_.simulation.executor(),
                         gpu_context_.runs);
    if (!instance().stopped && !schedule.finished)
        planner.plan(planner.flow_in(Cycle(instance(), schedule)));
    if (planner.births() != 0) gpu_context_.queue.open(gpu_context_.runs, instance().span);
    plan.take(gpu_context_.queue, planner.births(), state, room, instance().span);
}

Scene DeviceInstance::scene_for(std::size_t emitter) const {
    const EmitterState& state = instance().emitters[emitter];
    const Program& program = state.particles->step;
    ExecutionContext& context = gpu_context_.simulation.executor();
    context.begin(program, instance(), state);
    const Operand layers = find_collision(program)[swept_path::layers];
    return context.scene(instance(), *state.program, context.interpreter().values(layers)[0]);
}

// The holes of a step keep their rows until the next, so there can be twice the capacity.
Status DeviceInstance::reserve_for(std::size_t emitter, std::size_t births) {
    const EmitterProgram& program = *instance().emitters[emitter].program;
    Part& part = parts_[emitter];
    if (program.collides) {
        Status scenery = gpu_context_.scenery.prepare(
            scene_for(emitter), *gpu_context_.simulation.context().sweeper, gpu_context_.device);
        if (!scenery) return scenery;
    }
    const Tally& tally = counters_.known(emitter);
    const std::uint64_t most = std::uint64_t{2} * program.capacity + births;
    const std::uint64_t needed =
        std::min(tally.rows + counters_.asked_since(emitter) + births + tally.most_children, most);
    std::uint64_t preferred = needed;
    if (part.has_parents) {
        const bool has_capacity = program.capacity != std::numeric_limits<std::uint32_t>::max();
        preferred = has_capacity ? most
                                 : needed + needed / 2 + tally.most_children +
                                       std::max(part.expected_children, min_spare_rows);
        preferred = std::min(preferred, 2 * gpu_context_.simulation.max_particles());
    }
    const std::uint64_t allowed =
        std::min(needed, 2 * gpu_context_.simulation.max_particles() + births);
    return part.store.make_room(gpu_context_.device, at_most_32_bits(allowed),
                                at_most_32_bits(preferred));
}

void DeviceInstance::expect_children(std::size_t parent) {
    const EmitterState& state = instance().emitters[parent];
    ExecutionContext& context = gpu_context_.simulation.executor();
    const std::uint64_t parents = max_own(parent) + parts_[parent].plan.count;
    for (std::size_t i = 0; i < state.program->rules.size(); ++i) {
        const RuleProgram& rule = state.program->rules[i];
        const Program& program = state.particles->rules[i];
        float each = guessed_request;
        if (rule.event != Trigger::flight &&
            !varies(program.results[rule_result::unthinned].bank)) {
            context.begin(program, instance(), state);
            each = context.amount(rule_result::unthinned);
        }
        parts_[rule.children].expected_children += parents * static_cast<std::uint64_t>(each);
        parts_[rule.children].expected_requests +=
            rule.event == Trigger::hit ? 2 * parents : parents;
    }
}

Status DeviceInstance::reserve_spawn_queue() {
    for (const std::size_t i : on_gpu_) {
        if (!parts_[i].has_parents) continue;
        const std::uint32_t rows = at_most_32_bits(parts_[i].store.room());
        const std::uint64_t seen = counters_.known(i).max_requests;
        spawn_queue_.expect(i, std::min(rows, instance().emitters[i].program->capacity),
                            std::max(parts_[i].expected_requests, 2 * seen));
    }
    return spawn_queue_.make_room(gpu_context_.device);
}

std::optional<Fallback> DeviceInstance::step() {
    for (const std::size_t i : on_gpu_) {
        if (instance().emitters[i].particles->resumes(instance().part))
            return Fallback{i, {"it has to take a step in parts, to meet moving bodies"}};
    }
    std::uint64_t room = gpu_context_.simulation.room();
    for (Part& part : parts_) part.expected_children = part.expected_requests = 0;
    for (const std::size_t i : on_gpu_) {
        Part& part = parts_[i];
        part.schedule = instance().emitters[i].schedule;
        plan(i, part.schedule, room, part.plan);
        room -= std::min(room, counters_.asked_since(i) + part.plan.count);
        expect_children(i);
    }
    for (const std::size_t i : on_gpu_) {
        if (const Status had = reserve_for(i, parts_[i].plan.count); !had)
            return Fallback{i, had.error()};
    }
    if (const Status had = reserve_spawn_queue(); !had) {
        const auto is_child = [&](std::size_t i) { return parts_[i].has_parents; };
        return Fallback{*std::ranges::find_if(on_gpu_, is_child), had.error()};
    }

    // Compacting empties the spawn queue, so all do that before any moves.
    for (const std::size_t i : on_gpu_) {
        if (most_rows(i) == 0) continue;
        Launch launch{{.emitter = static_cast<std::uint32_t>(i)}};
        launch.buffers[binding::tallies] = counters_.buffer();
        parts_[i].store.bind(launch, binding::source);
        gpu_context_.device.run(UtilityKernel::compact, launch);
    }
    for (const std::size_t i : on_gpu_) {
        if (most_rows(i) != 0) run(i, Role::step, most_rows(i));
    }
    give_birth();
    give_birth_to_children();
    counters_.close_step(gpu_context_.device);
    return std::nullopt;
}

void DeviceInstance::give_birth() {
    bool are_wanted = false;
    std::ranges::fill(admissions_, Admission{});
    for (const std::size_t i : on_gpu_) {
        const Part& part = parts_[i];
        instance().emitters[i].schedule = part.schedule;
        counters_.ask(i, part.plan.count);
        admissions_[i] = {WideCount::of(part.plan.wanted), part.plan.max_live,
                          at_most_32_bits(part.store.room()), spawn_queue_.room_for_children(i)};
        are_wanted = are_wanted || part.plan.wanted != 0;
    }
    if (are_wanted) admit(Births::own, admissions_);
    for (const std::size_t i : on_gpu_) {
        const BirthPlan& plan = parts_[i].plan;
        if (plan.count != 0) run(i, Role::spawn, plan.count, Births::own, &plan);
    }
}

void DeviceInstance::give_birth_to_children() {
    std::array<bool, limits::emitters> due{};
    for (std::size_t generation = 0; std::ranges::any_of(parts_, &Part::has_requests);
         ++generation) {
        const bool is_too_deep = generation == limits::generations;
        for (const std::size_t i : on_gpu_) {
            due[i] = std::exchange(parts_[i].has_requests, false) && !is_too_deep;
            if (is_too_deep) admissions_[i].most_children = 0;
        }
        admit(Births::children, admissions_);
        for (const std::size_t i : on_gpu_) {
            if (due[i]) run(i, Role::child, spawn_queue_.room_for_children(i), Births::children);
        }
    }
}

void DeviceInstance::preview(std::size_t emitter, const BirthPlan& plan) {
    std::ranges::fill(admissions_, Admission{});
    admissions_[emitter] = {WideCount::of(plan.count), plan.max_live,
                            at_most_32_bits(parts_[emitter].store.room())};
    admit(Births::preview, admissions_);
    run(emitter, Role::spawn, plan.count, Births::preview, &plan);
}

void DeviceInstance::admit(Births births, std::span<const Admission> admissions) {
    std::vector<std::uint32_t>& table = gpu_context_.table;
    table.clear();
    for (const Admission& admission : admissions) append_words(table, admission);
    Launch launch{{.count = static_cast<std::uint32_t>(admissions.size()),
                   .mode = static_cast<std::uint32_t>(births),
                   .size = gpu_context_.device.max_groups()},
                  table};
    launch.buffers[binding::tallies] = counters_.buffer();
    gpu_context_.device.run(UtilityKernel::admit, launch, admissions.size());
}

Launch DeviceInstance::launch_for(std::size_t emitter, const DeviceKernel& kernel, Births births) {
    const EmitterState& state = instance().emitters[emitter];
    Launch launch{arguments_for(instance(), state, gpu_context_.simulation.context())};
    launch.arguments.mode = static_cast<std::uint32_t>(births);
    if (births == Births::children || (births == Births::none && parts_[emitter].has_parents)) {
        launch.indirect_offset =
            emitter * sizeof(Tally) +
            (births == Births::none ? offsetof(Tally, row_groups) : offsetof(Tally, birth_groups));
    }
    launch.buffers[binding::tallies] = counters_.buffer();
    launch.buffers[binding::table_rows] = tables_;
    launch.buffers[binding::spawn_queue] = spawn_queue_.buffer();
    gpu_context_.table.clear();
    if (kernel.numbers.collides)
        gpu_context_.scenery.describe(scene_for(emitter), gpu_context_.table, launch);
    launch.table = gpu_context_.table;
    return launch;
}

void DeviceInstance::run(std::size_t emitter, Role role, std::size_t invocations, Births births,
                         const BirthPlan* plan) {
    const DeviceKernel& chosen = **kernel(emitter, role);
    Launch launch = launch_for(emitter, chosen, births);
    if (plan != nullptr) {
        std::vector<std::uint32_t>& table = gpu_context_.table;
        launch.arguments.first_stretch = static_cast<std::uint32_t>(table.size() / 4);
        launch.arguments.count = static_cast<std::uint32_t>(plan->stretches.size());
        for (const BirthStretch& stretch : plan->stretches) append_words(table, stretch);
        launch.table = table;
    }
    if (role == Role::step) {
        parts_[emitter].store.bind_for_step(launch);
    } else {
        parts_[emitter].store.bind(launch, binding::target);
    }
    gpu_context_.device.run(chosen, launch, invocations, gpu_context_.simulation.executor(),
                            instance(), instance().emitters[emitter]);
    if (births == Births::preview) return;
    for (const RuleProgram& rule : instance().emitters[emitter].program->rules)
        parts_[rule.children].has_requests = true;
}

} // namespace motes::detail
