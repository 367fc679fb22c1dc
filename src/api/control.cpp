#include "api/state.hpp"
#include "geometry/pose.hpp"
#include "program/hashing.hpp"

#include <algorithm>
#include <cmath>

// The calls by which the host starts and steers one instance.
namespace motes {
namespace {

using detail::InstanceState;

bool assign(InstanceState* instance, ParameterId name, std::initializer_list<float> parts) {
    if (instance == nullptr) return false;
    const std::optional<std::size_t> index = instance->table->find_parameter(name);
    if (!index || instance->effect->parameters[*index].size != parts.size() ||
        !std::ranges::all_of(parts, [](float part) { return std::isfinite(part); })) {
        return false;
    }
    std::ranges::copy(parts, &instance->parameters[*index * detail::parameter_size]);
    instance->is_settled = false;
    return true;
}

/// Changes how fast the instance's time runs, and not where it stands.
void set_pace(InstanceState& instance, double remainder, double time_scale, bool paused) {
    const detail::StandardFloatMode mode;
    const double old_pace = instance.pace();
    instance.time_scale = time_scale;
    instance.paused = paused;
    instance.lag += remainder * (old_pace - instance.pace());
    if (instance.motion->has_velocity) instance.is_settled = false;
}

bool is_detail(float detail) {
    return detail >= 0 && detail <= 1;
}

bool give_velocity(InstanceState* instance, std::optional<Vec3> velocity) {
    if (instance == nullptr || !detail::is_finite(velocity.value_or(Vec3{}))) return false;
    instance->motion->has_velocity = velocity.has_value();
    instance->motion->velocity = velocity.value_or(Vec3{});
    instance->is_settled = false;
    return true;
}

bool jump(InstanceState& instance, double remainder) {
    const detail::StandardFloatMode mode;
    instance.jump_to_target();
    instance.watch_from(remainder);
    ++instance.motion->inputs.teleports;
    return true;
}

/// False if the effect refuses a parameter, or the velocity is not finite.
bool configure(InstanceState& instance, const PlayOptions& options, const Transform& pose) {
    instance.user_data = options.user_data;
    instance.detail = options.detail;
    instance.keep_alive = options.keep_alive || !instance.effect->emits();
    instance.motion->target = pose;
    instance.motion->inputs.home = pose.position;
    instance.backend = options.backend;
    if (!give_velocity(&instance, options.velocity)) return false;
    return std::ranges::all_of(options.parameters, [&](const NamedValue& given) {
        return static_cast<bool>(
            instance.effect->assign(given.name, given.value, instance.parameters));
    });
}

} // namespace

Instance World::play(const CompiledEffect& effect, const PlayOptions& options) {
    const auto call = state_->enter();
    const auto& program = detail::EffectProgram::of(effect);
    const std::optional<Transform> pose =
        detail::checked({options.position, options.rotation, options.scale});
    if (state_->busy || !program || !pose || !is_detail(options.detail)) return {};
    const auto playing = state_->be_busy();

    InstanceState& instance = state_->instances.add(state_->instances.reserve(program, 1));
    instance.played_as = program.get();
    const std::uint64_t world_seed = detail::combine(0, state_->settings.seed);
    instance.seed = options.seed ? *options.seed : detail::combine(world_seed, state_->unseeded);
    const Counts counts_before = state_->simulation.counts();
    try {
        if (!configure(instance, options, *pose)) {
            state_->instances.take_back(instance);
            return {};
        }
        state_->simulation.start(instance);
        instance.watch_from(state_->remainder);
        state_->accelerator->send(instance);
    } catch (...) {
        state_->accelerator->forget(instance);
        state_->simulation.drop_work();
        state_->simulation.set_counts(counts_before);
        state_->release_blocks(instance);
        state_->instances.take_back(instance);
        throw;
    }
    if (!options.seed) ++state_->unseeded;
    return instance.handle;
}

bool World::stop(Instance instance) {
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return false;
    if (!found->stopped) found->stopped_at = found->steps;
    found->stopped = true;
    return true;
}

bool World::kill(Instance instance) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found != nullptr) state_->end(*found, true);
    return found != nullptr;
}

bool World::restart(Instance instance) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return false;
    const auto restarting = state_->be_busy();
    state_->accelerator->forget(*found);
    state_->simulation.clear(*found);
    found->motion->inputs.home = found->motion->target.position;
    // At any pace but the world's, it starts from the present; at that, from the last step.
    found->lag = found->pace() == 1 ? 0 : -state_->remainder * found->pace();
    state_->simulation.start(*found);
    found->watch_from(state_->remainder);
    state_->accelerator->send(*found);
    return true;
}

bool World::set_paused(Instance instance, bool paused) {
    InstanceState* found = state_->find(instance);
    if (found != nullptr) set_pace(*found, state_->remainder, found->time_scale, paused);
    return found != nullptr;
}

bool World::set_time_scale(Instance instance, double scale) {
    InstanceState* found = state_->find(instance);
    if (found == nullptr || !(scale >= 0 && scale <= 100)) return false;
    set_pace(*found, state_->remainder, scale, found->paused);
    return true;
}

bool World::set_detail(Instance instance, float detail) {
    InstanceState* found = state_->find(instance);
    if (found == nullptr || !is_detail(detail)) return false;
    found->detail = detail;
    return true;
}

bool World::set_detail(float detail) {
    if (state_->busy || !is_detail(detail)) return false;
    state_->simulation.context().detail = detail;
    return true;
}

bool World::move(Instance instance, const Transform& to) {
    InstanceState* found = state_->find(instance);
    const std::optional<Transform> pose = detail::checked(to);
    if (found == nullptr || !pose) return false;
    found->aim(*pose);
    return true;
}

bool World::move_to(Instance instance, Vec3 position) {
    InstanceState* found = state_->find(instance);
    if (found == nullptr || !detail::is_finite(position)) return false;
    found->aim({position, found->motion->target.rotation, found->motion->target.scale});
    return true;
}

bool World::teleport(Instance instance, const Transform& to) {
    return move(instance, to) && jump(*state_->find(instance), state_->remainder);
}

bool World::teleport_to(Instance instance, Vec3 position) {
    return move_to(instance, position) && jump(*state_->find(instance), state_->remainder);
}

bool World::set_velocity(Instance instance, Vec3 velocity) {
    return give_velocity(state_->find(instance), velocity);
}

bool World::clear_velocity(Instance instance) {
    return give_velocity(state_->find(instance), std::nullopt);
}

bool World::set_parameter(Instance instance, ParameterId name, float value) {
    return assign(state_->find(instance), name, {value});
}

bool World::set_vector_parameter(Instance instance, ParameterId name, Vec3 value) {
    return assign(state_->find(instance), name, {value.x, value.y, value.z});
}

bool World::set_color_parameter(Instance instance, ParameterId name, Color value) {
    return assign(state_->find(instance), name, {value.r, value.g, value.b, value.a});
}

} // namespace motes
