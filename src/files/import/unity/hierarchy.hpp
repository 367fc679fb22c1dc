#pragma once

#include "files/import/unity/prefab.hpp"

namespace motes::detail::unity {

/// From Unity's left-handed axes to ours.
[[nodiscard]] inline Double3 right_handed(Double3 v) {
    return {v.x, v.y, -v.z};
}

/// The turn by Unity's Euler angles, in our axes.
[[nodiscard]] NodePose turn_by_euler(Double3 degrees);

/// Where a game object is within the effect, in our axes.
struct Placement {
    NodePose pose{};
    NodePose turn{};            ///< Without any scale.
    Double3 own_scale{1, 1, 1}; ///< Without its ancestors'.
    std::size_t depth = 0;
    bool exists = true; ///< False if an override has removed it or an ancestor.
    bool is_active = true;
    bool is_guessed = false; ///< As `Object::is_guessed`, of an ancestor.
};

/// A prefab's game objects and their components.
class Hierarchy {
public:
    explicit Hierarchy(const Prefab& prefab);

    /// Each is missing if there is none. `owner` is a component of the same game object.
    [[nodiscard]] const Node& settings_of(const Reference& reference) const;
    [[nodiscard]] const Node& sibling(const Node& owner, std::int64_t type) const;

    [[nodiscard]] std::string name_of(const Node& component) const;

    /// A prefab's root is at the origin, where the game will place it. It keeps its turn and scale.
    [[nodiscard]] Placement placement_of(const Node& component) const;

private:
    [[nodiscard]] const Object* find(const Reference& reference) const;

    const Prefab& prefab_;
    std::map<std::pair<std::int64_t, std::int64_t>, const Object*>
        components_; ///< By owner and class.
    std::size_t roots_ = 0;
    Node missing_;
};

} // namespace motes::detail::unity
