#include "core/api/state.hpp"
#include "core/geometry/pose.hpp"

#include <cmath>

// The calls by which the host steers one instance.
namespace motes {
namespace {

using detail::InstanceState;

/// Changes how fast the instance's time runs, and not where it stands.
void set_pace(InstanceState& instance, double remainder, double time_scale, bool paused) {
    const detail::StandardFloatMode mode;
    const double old_pace = instance.pace();
    instance.time_scale = time_scale;
    instance.paused = paused;
    instance.lag += remainder * (old_pace - instance.pace());
    if (instance.motion->has_velocity) instance.is_settled = false;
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
    instance.track_pose_from(remainder);
    ++instance.motion->inputs.teleports;
    return true;
}

/// Sets a member of the instance's `DrawSettings`.
template <class T>
bool set_drawing(InstanceState* instance, T detail::DrawSettings::* member, T value) {
    if (instance != nullptr) instance->drawing.*member = value;
    return instance != nullptr;
}

} // namespace

bool World::stop(Instance instance) {
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return false;
    if (found->stopped) return true;
    state_->catch_up_if_asleep(*found);
    found->stopped_at = found->steps;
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
    const auto restarting = state_->mark_busy();
    state_->accelerator->forget(*found);
    state_->simulation.clear(*found);
    found->budget.slept = found->budget.ends_after = 0;
    found->motion->inputs.home = found->motion->target.position;
    // At any pace but the world's, it starts from the present; at that, from the last step.
    found->lag = found->pace() == 1 ? 0 : -state_->remainder * found->pace();
    state_->simulation.start(*found);
    found->track_pose_from(state_->remainder);
    state_->accelerator->move_to_gpu(*found);
    return true;
}

bool World::set_emitting(Instance instance, bool emitting) {
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return false;
    if (found->emitting != emitting) state_->catch_up_if_asleep(*found);
    found->emitting = emitting;
    return true;
}

bool World::set_visible(Instance instance, bool visible) {
    return set_drawing(state_->find(instance), &detail::DrawSettings::visible, visible);
}

bool World::set_layer(Instance instance, std::int32_t layer) {
    return set_drawing(state_->find(instance), &detail::DrawSettings::layer, layer);
}

bool World::set_sort_key(Instance instance, float key) {
    return std::isfinite(key) &&
           set_drawing(state_->find(instance), &detail::DrawSettings::sort_key, key);
}

bool World::set_camera_mask(Instance instance, std::uint32_t mask) {
    return set_drawing(state_->find(instance), &detail::DrawSettings::camera_mask, mask);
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

bool World::move(Instance instance, const Transform& to) {
    InstanceState* found = state_->find(instance);
    const std::optional<Transform> pose = detail::checked(state_->inner(to));
    if (found == nullptr || !pose) return false;
    found->set_target(*pose);
    return true;
}

bool World::move_to(Instance instance, Vec3 position) {
    InstanceState* found = state_->find(instance);
    position = state_->inner(position);
    if (found == nullptr || !detail::is_finite(position)) return false;
    found->set_target({position, found->motion->target.rotation, found->motion->target.scale});
    return true;
}

bool World::teleport(Instance instance, const Transform& to) {
    return move(instance, to) && jump(*state_->find(instance), state_->remainder);
}

bool World::teleport_to(Instance instance, Vec3 position) {
    return move_to(instance, position) && jump(*state_->find(instance), state_->remainder);
}

bool World::set_velocity(Instance instance, Vec3 velocity) {
    return give_velocity(state_->find(instance), state_->inner(velocity));
}

bool World::clear_velocity(Instance instance) {
    return give_velocity(state_->find(instance), std::nullopt);
}

} // namespace motes
