#include "core/api/state.hpp"
#include "core/program/hashing.hpp"
#include "core/world/variants.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

// The calls that read a world and change nothing.
namespace motes {
namespace {

using detail::combine;
using detail::EmitterState;
using detail::InstanceState;

std::uint64_t hash_floats(std::uint64_t hash, std::span<const float> values) {
    for (const float value : values) hash = combine(hash, std::bit_cast<std::uint32_t>(value));
    return hash;
}

std::uint64_t hash_emitter(std::uint64_t hash, const EmitterState& emitter) {
    const detail::Schedule& schedule = emitter.schedule;
    for (const double value :
         {schedule.cycle_start, schedule.rate_carry, schedule.distance_carry}) {
        hash = combine(hash, std::bit_cast<std::uint64_t>(value));
    }
    const detail::ParticleRows rows = emitter.list.rows();
    hash = combine(combine(hash, emitter.next_id()), rows.count);
    for (std::size_t column = 0; column < emitter.columns(); ++column) {
        for (std::size_t i = 0; i < rows.count; i += rows.in_block_from(i))
            hash = hash_floats(hash, {&rows[i][column], rows.in_block_from(i)});
    }
    return hash;
}

std::uint64_t hash_instance(const InstanceState& instance) {
    const auto& [p, q, scale] = instance.motion->stepped;
    std::uint64_t hash = combine(instance.clock_key(), instance.stopped);
    if (!instance.emitting || instance.asleep)
        hash = combine(combine(hash, instance.emitting),
                       std::bit_cast<std::uint64_t>(instance.budget.slept));
    hash = hash_floats(hash, std::array{p.x, p.y, p.z, q.x, q.y, q.z, q.w, scale});
    hash = detail::hash_modifiers(hash_floats(hash, instance.parameters), instance);
    for (const EmitterState& emitter : instance.emitters) hash = hash_emitter(hash, emitter);
    return hash;
}

void sort_as_played(std::vector<Instance>& handles, const detail::Instances& instances) {
    std::ranges::sort(handles, {}, [&](Instance it) { return instances.find(it)->drawing.serial; });
}

} // namespace

bool World::is_playing(Instance instance) const {
    return state_->find(instance) != nullptr;
}

void World::instances(std::vector<Instance>& found) const {
    found.clear();
    if (state_->busy) return;
    state_->instances.for_each([&](const InstanceState& it) { found.push_back(it.handle); });
    sort_as_played(found, state_->instances);
}

void World::instances(const CompiledEffect& effect, std::vector<Instance>& found) const {
    found.clear();
    const auto& program = detail::EffectProgram::of(effect);
    detail::InstanceTable* table =
        program && !state_->busy ? state_->instances.find(*program) : nullptr;
    if (table == nullptr) return;
    for (const InstanceState& it : table->rows()) {
        if (it.effect != nullptr) found.push_back(it.handle);
    }
    sort_as_played(found, state_->instances);
}

std::optional<InstanceInfo> World::info(Instance instance) const {
    const InstanceState* it = state_->find(instance);
    if (it == nullptr) return std::nullopt;
    return InstanceInfo{.effect = detail::EffectProgram::share(it->table->effect()),
                        .seed = it->seed,
                        .user_data = it->user_data,
                        .time_scale = it->time_scale,
                        .detail = it->detail,
                        .priority = it->budget.priority,
                        .layer = it->drawing.layer,
                        .sort_key = it->drawing.sort_key,
                        .camera_mask = it->drawing.camera_mask,
                        .visible = it->drawing.visible,
                        .emitting = it->emitting,
                        .paused = it->paused,
                        .stopped = it->stopped,
                        .asleep = it->asleep};
}

std::size_t World::emitter_count(Instance instance) const {
    const InstanceState* found = state_->find(instance);
    return found != nullptr ? found->emitters.size() : 0;
}

std::optional<Transform> World::transform(Instance instance) const {
    const InstanceState* found = state_->find(instance);
    return found != nullptr ? std::optional(state_->conventions.out(found->motion->target))
                            : std::nullopt;
}

std::optional<double> World::age(Instance instance) const {
    const InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    return (found->clock() + std::floor(found->budget.slept)) / state_->settings.step_rate;
}

Counts World::counts() const {
    return state_->simulation.counts();
}

Counts World::counts(Instance instance) const {
    const InstanceState* found = state_->find(instance);
    return found != nullptr ? detail::counts_of(*found) : Counts{};
}

Counts World::counts(Instance instance, std::size_t emitter) const {
    const EmitterState* found = state_->find(instance, emitter);
    return found != nullptr ? found->counts : Counts{};
}

std::uint64_t World::hash() const {
    std::uint64_t hash = state_->bodies.hash(combine(0, state_->simulation.context().steps));
    hash = state_->simulation.context().forces.hash(hash);
    state_->instances.for_each([&](InstanceState& instance) {
        const auto copies = state_->read_back(instance);
        hash = combine(hash, hash_instance(instance));
    });
    return hash;
}

std::uint64_t World::hash(Instance instance) const {
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return 0;
    const auto copies = state_->read_back(*found);
    return hash_instance(*found);
}

std::size_t World::particle_bytes() const {
    return state_->simulation.pool().bytes() + state_->accelerator->bytes();
}

} // namespace motes
