#include <motes/scene/actor.hpp>
#include <motes/scene/scene.hpp>

namespace motes::scene {

Actor::Actor(Scene& scene) : scene_(scene), id_(++scene.last_id_) {}

// A later component may use an earlier one.
Actor::~Actor() {
    while (!components_.empty()) components_.pop_back();
}

void Actor::set_angles(Vec3 angles) {
    angles_ = {wrap_degrees(angles.x), wrap_degrees(angles.y), wrap_degrees(angles.z)};
    rotation_ = rotation_of(angles_);
}

Transform Actor::transform() const {
    const Transform own{position, rotation_, scale};
    return parent_ != nullptr ? compose(parent_->transform(), own) : own;
}

Vec3 Actor::forward() const {
    return rotate(transform().rotation, {0, 0, -1});
}

bool Actor::set_parent(Actor* parent) {
    for (const Actor* above = parent; above != nullptr; above = above->parent_) {
        if (above == this || &above->scene_ != &scene_) return false;
    }
    parent_ = parent;
    return true;
}

bool Actor::is_removed() const {
    return removed_ || (parent_ != nullptr && parent_->is_removed());
}

} // namespace motes::scene
