#pragma once

#include "files/import/godot/object.hpp"

#include <deque>

namespace motes::detail::godot {

/// The keys of an animation for one property, or one part of it.
struct AnimatedProperty {
    struct Key {
        double time = 0;
        double transition = 1; ///< Godot's ease to the next.
        std::vector<double> parts{};
    };

    std::vector<Key> keys{}; ///< At least one, in order of time. All have as many parts.
    bool is_stepped = false;
    double length = 1; ///< Of the animation, in seconds of the game, as the keys' times are.
    bool loops = false;
    Error place{};
    mutable bool is_read = false;

    /// At a time since the animation began.
    [[nodiscard]] std::vector<double> at(double seconds) const;
};

struct Node {
    Object object;
    Node* parent = nullptr;
    std::vector<Node*> children{};
    std::map<std::string, Node*, std::less<>> by_name{};
    /// By paths such as "position:x" or "process_material:scale".
    std::map<std::string, AnimatedProperty, std::less<>> animated{};

    /// Follows a `NodePath`. Null if it leads nowhere.
    [[nodiscard]] Node* find(std::string_view path);
    /// Marks it as read.
    [[nodiscard]] const AnimatedProperty* track(std::string_view property) const;
};

[[nodiscard]] bool is_particle_node(std::string_view type);

/// A scene's nodes, with those of the scenes that it instances. A process material on its own
/// gets a node with the defaults.
class Scene {
public:
    Scene(const Document& document, Reader& reader);

    /// Each before its children, which is the order of drawing. Empty only after an error.
    [[nodiscard]] const std::vector<Node*>& nodes() const { return ordered_; }

private:
    Node* instantiate(const Document& document, std::vector<const Document*>& open);
    Node* create(const Block& block, const Document& document, std::vector<const Document*>& open);
    Node& add(Object object);
    Node& descend(Node& root, std::string_view path, const Block& block, const Document& document);
    Node* wrap_material(const Document& document);

    Reader& reader_;
    std::deque<Node> all_;
    std::vector<Node*> ordered_;
};

/// Whether a search of a project should take it: it has particles of its own, or is made only of
/// other scenes that do and of what goes with them. A level that places a torch is none.
[[nodiscard]] bool is_effect_scene(const Document& document, Reader& reader);

} // namespace motes::detail::godot
