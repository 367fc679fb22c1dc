#include "api/state.hpp"
#include "program/float_mode.hpp"
#include "world/columns.hpp"

#include <algorithm>
#include <array>
#include <optional>

// Carries live instances over to another effect.
namespace motes {
namespace detail {
namespace {

/// Where the old emitter has what the new one keeps in a slot.
std::optional<std::size_t> old_slot(std::size_t index, const EmitterState& old,
                                    const EmitterProgram& program) {
    if (index >= slot::shift)
        return index < old.particles->layout.slots.size() ? std::optional(index) : std::nullopt;
    if (index < slot::custom) {
        if (old.particles->layout.slots[index].column) return index;
        if (index >= slot::trail) return slot::position + (index - slot::trail) % 3;
        return index == slot::key ? slot::id : index;
    }
    const Attribute& wanted = program.attributes[(index - slot::custom) / 4];
    const std::vector<Attribute>& had = old.program->attributes;
    const auto found = std::ranges::find(had, wanted.name, &Attribute::name);
    if (found == had.end() || found->size != wanted.size) return std::nullopt;
    return found->slot + (index - wanted.slot);
}

/// Copies the particles that fit. What the old effect did not keep gets its constant, or for the
/// pose at birth the instance's. False if there is no memory.
bool carry_particles(const EmitterState& old, EmitterState& emitter, const Transform& pose) {
    const std::size_t count = std::min<std::size_t>(old.store.size(), emitter.program->capacity);
    if (count == 0) return true;
    if (!emitter.store.make_room(count)) return false;

    const auto& [p, q, scale] = pose;
    const std::array<float, pose_size> pose_parts{p.x, p.y, p.z, q.x, q.y, q.z, q.w, scale};
    const StoreLayout& layout = emitter.particles->layout;
    fill_columns(emitter.store, layout, count, [&](std::size_t index) {
        const std::optional<std::size_t> from = old_slot(index, old, *emitter.program);
        ColumnSource source =
            from ? source_in(old, *from) : ColumnSource{.constant = layout.slots[index].constant};
        if (const std::size_t part = index - slot::birth_pose; part < pose_size)
            source.constant = pose_parts[part];
        return source;
    });
    return true;
}

bool has_same_timing(const Emitter& a, const Emitter& b) {
    return a.delay == b.delay && a.duration == b.duration && a.loop == b.loop &&
           a.emit.bursts == b.emit.bursts;
}

/// A value that the host has set stays; one that it has not follows the new default.
std::vector<float> carry_parameters(const InstanceState& instance, const EffectProgram& effect) {
    std::vector<float> values = effect.parameter_values;
    const EffectProgram& old = *instance.effect;
    for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
        const std::optional<std::size_t> from = old.find_parameter(effect.parameters[i].name);
        if (!from || old.parameters[*from].size != effect.parameters[i].size) continue;
        const auto in = [&](std::span<const float> all) {
            return all.subspan(*from * parameter_size, parameter_size);
        };
        if (std::ranges::equal(in(instance.parameters), in(old.parameter_values))) continue;
        std::ranges::copy(in(instance.parameters), &values[i * parameter_size]);
    }
    return values;
}

/// The instance's parameters and emitters under the new effect. Nothing if there is no memory.
std::optional<InstanceState> carried(const InstanceState& old,
                                     const std::shared_ptr<const EffectProgram>& effect,
                                     Simulator& simulator) {
    InstanceState next{.effect = effect,
                       .parameters = carry_parameters(old, *effect),
                       .seed = old.seed,
                       .steps = old.steps,
                       .stepped = old.stepped};
    simulator.set_up_emitters(next);
    for (EmitterState& emitter : next.emitters) {
        const EmitterProgram& program = *emitter.program;
        emitter.schedule.cycle_start += static_cast<double>(old.steps) +
                                        program.emission.prewarm * simulator.machine().step_rate();
        const auto before = std::ranges::find_if(old.emitters, [&](const EmitterState& each) {
            return each.program->name == program.name;
        });
        if (before == old.emitters.end()) continue;
        if (before->program->emission.flow.has_value() == program.emission.flow.has_value() &&
            has_same_timing(old.effect->source.emitters[old.index_of(*before)],
                            effect->source.emitters[next.index_of(emitter)])) {
            emitter.schedule = before->schedule;
        }
        if (before->particles == &before->program->open) emitter.particles = &program.open;
        emitter.store.reset(emitter.particles->layout.columns);
        const bool same_space =
            before->program->local == program.local && old.is_flat() == next.is_flat();
        if (same_space && !carry_particles(*before, emitter, old.stepped)) return std::nullopt;
        emitter.counts = before->counts;
        emitter.scrolled = before->scrolled;
        accumulate(emitter.counts, {.died = before->store.size() - emitter.store.size()});
    }
    return next;
}

} // namespace
} // namespace detail

Status World::State::swap_effect(std::span<detail::InstanceState* const> instances,
                                 const CompiledEffect& effect) {
    const detail::StandardFloatMode mode;
    const auto& program = detail::EffectProgram::of(effect);
    if (!program) return Error{"the effect has been moved from"};
    if (!simulator.prepare(*program)) return no_memory();
    std::vector<detail::InstanceState> successors;
    successors.reserve(instances.size());
    for (detail::InstanceState* instance : instances) {
        accelerator.recall(*instance);
        std::optional<detail::InstanceState> next = detail::carried(*instance, program, simulator);
        if (!next) return no_memory();
        successors.push_back(*std::move(next));
    }
    for (std::size_t i = 0; i < instances.size(); ++i) {
        detail::InstanceState& instance = *instances[i];
        accelerator.forget(instance);
        simulator.count({.died = counts_of(instance).live - counts_of(successors[i]).live});
        instance.emitters = std::move(successors[i].emitters);
        instance.parameters = std::move(successors[i].parameters);
        instance.keep_alive = instance.keep_alive || !program->emits();
    }
    roster.change_effect(instances, program);
    return {};
}

Status World::swap_effect(Instance instance, const CompiledEffect& effect) {
    detail::InstanceState* found = state_->find(instance);
    return found != nullptr ? state_->swap_effect({&found, 1}, effect) : state_->refusal();
}

Status World::swap_effect(const CompiledEffect& old, const CompiledEffect& effect) {
    if (state_->busy) return state_->refusal();
    std::vector<detail::InstanceState*> instances;
    for (detail::InstanceState* instance : state_->roster.all()) {
        if (instance->effect && instance->effect == detail::EffectProgram::of(old)) {
            instances.push_back(instance);
        }
    }
    return state_->swap_effect(instances, effect);
}

} // namespace motes
