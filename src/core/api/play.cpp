#include "core/api/state.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/hashing.hpp"

#include <fmt/format.h>

#include <cmath>

// The calls by which the host starts an instance.
namespace motes {
namespace {

using detail::InstanceState;

Status check_options(const CompiledEffect& effect, const PlayOptions& options,
                     const detail::Mapping& in) {
    if (!detail::EffectProgram::of(effect)) return Error{"the effect has been moved from"};
    if (!detail::is_finite(in(options.position))) return Error{"the position must be finite"};
    if (!(options.scale > 0 && std::isfinite(options.scale)))
        return Error{fmt::format("the scale is {}; it must be finite and above 0", options.scale)};
    if (!detail::checked({.rotation = options.rotation}))
        return Error{"the rotation must be finite and not zero"};
    if (!detail::checked({.scale = options.scale})) return Error{"the scale is too small"};
    if (!(options.detail >= 0 && options.detail <= 1))
        return Error{fmt::format("the detail is {}; it must be from 0 to 1", options.detail)};
    if (!detail::is_finite(in(options.velocity.value_or(Vec3{}))))
        return Error{"the velocity must be finite"};
    if (!std::isfinite(options.sort_key)) return Error{"the sort key must be finite"};
    return {};
}

Status configure(InstanceState& instance, const PlayOptions& options, const detail::Mapping& in) {
    const Transform pose =
        *detail::checked(in(Transform{options.position, options.rotation, options.scale}));
    instance.user_data = options.user_data;
    instance.keep_alive = options.keep_alive || !instance.effect->emits();
    instance.emitting = options.emitting;
    instance.backend = options.backend;
    instance.drawing = {options.camera_mask, options.layer, options.sort_key, options.visible};
    instance.budget = {options.priority, options.detail, options.prewarm};
    instance.motion->target = pose;
    instance.motion->inputs.home = pose.position;
    instance.motion->has_velocity = options.velocity.has_value();
    instance.motion->velocity = in(options.velocity.value_or(Vec3{}));
    for (const NamedValue& given : options.parameters) {
        if (Status status = instance.effect->assign(given.name, given.value, instance.parameters);
            !status)
            return status;
        const std::size_t index = *instance.table->find_parameter(given.name);
        if (instance.effect->parameters[index].size != 3) continue;
        float* parts = &instance.parameters[index * detail::parameter_size];
        const Vec3 inner = in(Vec3{parts[0], parts[1], parts[2]});
        if (!detail::is_finite(inner))
            return Error{fmt::format("the parameter '{}' is too large", given.name)};
        std::ranges::copy(std::array{inner.x, inner.y, inner.z}, parts);
    }
    return {};
}

} // namespace

bool World::State::has_room_for(const detail::EffectProgram& effect, const PlayOptions& options) {
    const std::uint32_t cap = budgets.of(effect).max_instances;
    detail::InstanceTable* table = cap != 0 ? instances.find(effect) : nullptr;
    return table == nullptr || table->playing() < cap ||
           budgets.replaced(*table, options.priority, conventions.in(options.position)) != nullptr;
}

Result<Instance> World::State::play(const CompiledEffect& effect, const PlayOptions& options) {
    const auto playing = mark_busy();
    const auto& program = detail::EffectProgram::of(effect);
    InstanceState& instance = instances.add(instances.reserve(program, 1));
    const Counts counts_before = simulation.counts();
    const std::uint64_t evicted_before = simulation.priorities().evicted;
    bool has_started = false;
    const detail::Finally undo([&] {
        if (has_started) return;
        accelerator->forget(instance);
        simulation.drop_work();
        simulation.set_counts(counts_before);
        simulation.count({.died = simulation.priorities().evicted - evicted_before});
        release_blocks(instance);
        instances.take_back(instance);
    });
    if (const Status status = configure(instance, options, conventions.in); !status)
        return status.error();
    if (!modify(instance, options.modifiers)) return Error{"a modifier is out of its range"};
    instance.played_as = program.get();
    instance.drawing.serial = played;
    instance.seed =
        options.seed.value_or(detail::combine(detail::combine(0, settings.seed), unseeded));
    if (options.priority != 0) simulation.use_priorities(instances);
    budgets.set_detail(instance);
    simulation.start(instance);
    instance.track_pose_from(remainder);
    accelerator->move_to_gpu(instance);
    has_started = true;
    ++played;
    if (!options.seed) ++unseeded;

    const std::uint32_t cap = budgets.of(*program).max_instances;
    while (cap != 0 && instance.table->playing() > cap) {
        InstanceState* old =
            budgets.replaced(*instance.table, options.priority, instance.motion->target.position);
        if (old == nullptr || old == &instance) break;
        end(*old, true);
    }
    return instance.handle;
}

Result<Instance> World::try_play(const CompiledEffect& effect, const PlayOptions& options) {
    const auto call = state_->enter();
    if (state_->busy) return state_->unusable_error();
    if (const Status status = check_options(effect, options, state_->conventions.in); !status)
        return status.error();
    const detail::EffectProgram& program = *detail::EffectProgram::of(effect);
    const detail::Zone zone(state_->settings.profiler, "motes::play", program.file_name.c_str());
    if (state_->has_room_for(program, options)) return state_->play(effect, options);
    return Error{.message = fmt::format("the effect has the {} instances that its budget allows, "
                                        "and none gives way to this one",
                                        state_->budgets.of(program).max_instances),
                 .field = "budget"};
}

// A cap may refuse one in every frame, and saying why would take memory.
Instance World::play(const CompiledEffect& effect, const PlayOptions& options) {
    const auto call = state_->enter();
    const auto& program = detail::EffectProgram::of(effect);
    if (!state_->busy && program && !state_->has_room_for(*program, options)) return {};
    const Result<Instance> played = try_play(effect, options);
    return played ? *played : Instance{};
}

} // namespace motes
