#include "program/float_mode.hpp"
#include "program/hashing.hpp"
#include "world/state.hpp"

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
    hash = combine(combine(hash, emitter.next_id()), emitter.store.size());
    for (std::uint32_t i = 0; i < emitter.store.columns() && emitter.store.size() != 0; ++i) {
        hash = hash_floats(hash, emitter.store.column(i));
    }
    return hash;
}

std::uint64_t hash_instance(const InstanceState& instance) {
    const auto& [p, q, scale] = instance.stepped;
    std::uint64_t hash = combine(static_cast<std::uint64_t>(instance.steps), instance.stopped);
    hash = hash_floats(hash, std::array{p.x, p.y, p.z, q.x, q.y, q.z, q.w, scale});
    hash = hash_floats(hash, instance.parameters);
    for (const EmitterState& emitter : instance.emitters) hash = hash_emitter(hash, emitter);
    return hash;
}

/// A particle of the chunk that `ParticleProgram::inspect` has just run over.
Particle read_particle(const detail::Interpreter& interpreter, std::size_t row) {
    namespace at = detail::inspected;
    const auto number = [&](std::size_t index) {
        const float value = interpreter.result(index, row);
        return std::isfinite(value) ? value : 0;
    };
    const auto amount = [&](std::size_t index) { return std::max(number(index), 0.0F); };
    const auto vector = [&](std::size_t i) {
        return Vec3{number(i), number(i + 1), number(i + 2)};
    };
    return {.age = number(at::age),
            .life = number(at::life),
            .position = vector(at::position),
            .velocity = vector(at::velocity),
            .size = amount(at::size),
            .rotation = number(at::rotation),
            .color = {amount(at::color), amount(at::color + 1), amount(at::color + 2),
                      std::min(amount(at::color + 3), 1.0F)}};
}

} // namespace

bool World::is_playing(Instance instance) const {
    return state_->roster.find(instance) != nullptr;
}

std::optional<Transform> World::transform(Instance instance) const {
    const InstanceState* found = state_->roster.find(instance);
    return found != nullptr ? std::optional(found->target) : std::nullopt;
}

std::optional<double> World::age(Instance instance) const {
    const InstanceState* found = state_->roster.find(instance);
    if (found == nullptr) return std::nullopt;
    return static_cast<double>(found->steps) / state_->settings.step_rate;
}

std::vector<Particle> World::particles(Instance instance, std::size_t emitter) const {
    const detail::StandardFloatMode mode;
    const InstanceState* found = state_->roster.find(instance);
    if (found == nullptr || emitter >= found->emitters.size()) return {};
    const EmitterState& state = found->emitters[emitter];
    const detail::Store& store = state.store;
    detail::Machine& machine = state_->simulator.machine();
    machine.enter(*found, {0, found->stepped});
    machine.set_seed(state.seed);
    machine.begin(state.particles->inspect);

    std::vector<Particle> copies;
    copies.reserve(store.size());
    for (std::size_t first = 0; first < store.size(); first += detail::chunk_size) {
        const std::size_t count = std::min(detail::chunk_size, store.size() - first);
        machine.run(store, store.first() + first, count, store.first() + first + count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto low =
                std::bit_cast<std::uint32_t>(store.column(detail::slot::id)[first + i]);
            const std::uint32_t births_since =
                static_cast<std::uint32_t>(state.next_id() - 1) - low;
            copies.push_back(read_particle(machine.interpreter(), i));
            copies.back().id = state.next_id() - 1 - births_since;
        }
    }
    return copies;
}

Counts World::counts() const {
    return state_->simulator.counts();
}

Counts World::counts(Instance instance) const {
    Counts sum;
    if (const InstanceState* found = state_->roster.find(instance)) {
        for (const EmitterState& emitter : found->emitters) detail::accumulate(sum, emitter.counts);
    }
    return sum;
}

Counts World::counts(Instance instance, std::size_t emitter) const {
    const InstanceState* found = state_->roster.find(instance);
    if (found == nullptr || emitter >= found->emitters.size()) return {};
    return found->emitters[emitter].counts;
}

std::uint64_t World::hash() const {
    std::uint64_t hash = combine(0, state_->steps);
    for (const InstanceState* instance : state_->roster.all()) {
        if (instance->effect) hash = combine(hash, hash_instance(*instance));
    }
    return hash;
}

std::uint64_t World::hash(Instance instance) const {
    const InstanceState* found = state_->roster.find(instance);
    return found != nullptr ? hash_instance(*found) : 0;
}

std::size_t World::particle_bytes() const {
    return state_->roster.particle_bytes();
}

} // namespace motes
