#pragma once

#include <motes/scene/math.hpp>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace motes::scene {

class Actor;
class Canvas;
class Input;
class Overlay;
class Scene;

inline constexpr int steps_a_second = 60;
inline constexpr float step_seconds = 1.0F / steps_a_second;

/// What a scene, an actor or a component can do. Each call goes to the scene, then to its actors in
/// the order of their making, then to their components.
class Behaviour {
public:
    Behaviour() = default;
    Behaviour(const Behaviour&) = delete;
    Behaviour& operator=(const Behaviour&) = delete;
    virtual ~Behaviour() = default;

    /// The first call of a step, with the keys and the pointer.
    virtual void input(const Input& /*input*/) {}

    /// The second call of a step, before the particles move.
    virtual void update() {}

    /// The last call of a step, after the particles have moved: the place to read their events and
    /// to aim the camera.
    virtual void late_update() {}

    /// Adds what is seen in the world to a frame. Never called in a game that is not shown.
    virtual void draw(Canvas& /*canvas*/) const {}

    /// Adds what lies over the picture to a frame. Never called in a game that is not shown.
    virtual void draw_overlay(Overlay& /*overlay*/) const {}
};

/// A part of an actor, which lasts as long as the actor does.
class Component : public Behaviour {
public:
    explicit Component(Actor& actor) : actor_(actor) {}

    [[nodiscard]] Actor& actor() const { return actor_; }

private:
    Actor& actor_;
};

/// A thing in a scene, made by `Scene::spawn`. It faces along its own -z, with +y up.
class Actor : public Behaviour {
public:
    explicit Actor(Scene& scene);
    ~Actor() override;

    Vec3 position{}; ///< In the parent's space, as are the scale and the angles.
    float scale = 1;

    /// The rotation as Euler angles, in degrees from 0 to below 360: about y, then x, then z. In 2D
    /// only z is used.
    [[nodiscard]] Vec3 angles() const { return angles_; }
    void set_angles(Vec3 angles);
    void turn(Vec3 by) { set_angles(angles_ + by); }

    /// The actor's pose in the world.
    [[nodiscard]] Transform transform() const;

    /// The way that the actor faces in the world.
    [[nodiscard]] Vec3 forward() const;

    /// Makes the actor move with a parent, and be removed with it. Null detaches the actor. Returns
    /// false, and changes nothing, for a parent of another scene, or the actor itself or a child of
    /// it.
    bool set_parent(Actor* parent);
    [[nodiscard]] Actor* parent() const { return parent_; }

    /// Makes a component from this actor and the arguments.
    template <class Kind, class... Arguments>
    Kind& add(Arguments&&... arguments) {
        auto component = std::make_unique<Kind>(*this, std::forward<Arguments>(arguments)...);
        Kind& made = *component;
        components_.push_back(std::move(component));
        return made;
    }

    /// Removes the actor and its children. They get no more calls, and are destroyed at the end of
    /// the step. Until then references to them are valid.
    void remove() { removed_ = true; }
    [[nodiscard]] bool is_removed() const;

    /// A number that is not 0, and that the scene never uses twice. Keep the id, and not a
    /// reference, for an actor that may be removed: see `Scene::find`.
    [[nodiscard]] std::uint64_t id() const { return id_; }
    [[nodiscard]] Scene& scene() const { return scene_; }

private:
    friend class Scene;

    Scene& scene_;
    std::uint64_t id_;
    Vec3 angles_{};
    Quat rotation_{};
    Actor* parent_ = nullptr;
    bool removed_ = false;
    std::vector<std::unique_ptr<Component>> components_;
};

} // namespace motes::scene
