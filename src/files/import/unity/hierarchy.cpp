#include "files/import/unity/hierarchy.hpp"

#include <fmt/format.h>

namespace motes::detail::unity {
namespace {

NodePose local_turn_of(const Node& transform) {
    const Node& rotation = transform["m_LocalRotation"];
    return NodePose::from_quaternion(right_handed(rotation.vec3()) * -1, rotation["w"].number(1));
}

Double3 local_position_of(const Node& transform) {
    Double3 position = transform["m_LocalPosition"].vec3();
    if (const Node& anchored = transform["m_AnchoredPosition"])
        position = {anchored["x"].number(), anchored["y"].number(), position.z};
    return right_handed(position);
}

} // namespace

NodePose turn_by_euler(Double3 degrees) {
    return NodePose::turning({0, 1, 0}, -degrees.y) * NodePose::turning({1, 0, 0}, -degrees.x) *
           NodePose::turning({0, 0, 1}, degrees.z);
}

Hierarchy::Hierarchy(const Prefab& prefab) : prefab_(prefab) {
    for (const auto& [id, object] : prefab.objects) {
        if (const std::int64_t owner = object.settings["m_GameObject"].reference().id; owner != 0)
            components_.emplace(std::pair(owner, object.type), &object);
        if (object.type == class_id::transform && object.settings["m_Father"].reference().is_null())
            ++roots_;
    }
}

const Object* Hierarchy::find(const Reference& reference) const {
    const auto found = prefab_.objects.find(reference.id);
    return found != prefab_.objects.end() && reference.guid.empty() && !reference.is_null()
               ? &found->second
               : nullptr;
}

const Node& Hierarchy::settings_of(const Reference& reference) const {
    const Object* object = find(reference);
    return object != nullptr ? object->settings : missing_;
}

const Node& Hierarchy::sibling(const Node& owner, std::int64_t type) const {
    const auto found = components_.find({owner["m_GameObject"].reference().id, type});
    return found != components_.end() ? found->second->settings : missing_;
}

std::string Hierarchy::name_of(const Node& component) const {
    return settings_of(component["m_GameObject"].reference())["m_Name"].text;
}

Placement Hierarchy::placement_of(const Node& component) const {
    constexpr std::size_t deepest = 256;
    Placement placement;
    const Node* transform = &sibling(component, class_id::transform);
    placement.own_scale = (*transform)["m_LocalScale"].vec3({1, 1, 1});
    for (;; ++placement.depth) {
        const Node& own = *transform;
        if (placement.depth > deepest)
            throw Refusal{own.error(fmt::format(
                "the object is its own ancestor, or has more than the limit of {}", deepest))};
        const Reference father = own["m_Father"].reference();
        const bool is_root = father.is_null() && roots_ == 1;
        const NodePose turn = local_turn_of(own);
        placement.turn = turn * placement.turn;
        placement.pose = NodePose::moving(is_root ? Double3{} : local_position_of(own)) * turn *
                         NodePose::scaling(own["m_LocalScale"].vec3({1, 1, 1})) * placement.pose;
        const Object* owner = find(own["m_GameObject"].reference());
        if (owner == nullptr && own["m_GameObject"]) placement.exists = false;
        if (owner != nullptr && !is_root && !owner->settings["m_IsActive"].flag(true))
            placement.is_active = false;
        const Object* above = find(father);
        if (above == nullptr) return placement;
        placement.is_guessed = placement.is_guessed || above->is_guessed;
        transform = &above->settings;
    }
}

} // namespace motes::detail::unity
