#pragma once

#include <motes/bodies.hpp>
#include <motes/compiled_effect.hpp>
#include <motes/instance.hpp>
#include <motes/scene/actor.hpp>
#include <motes/scene/canvas.hpp>
#include <motes/scene/overlay.hpp>

#include <string>
#include <string_view>

// Each is made by `Actor::add`. Give the actor its place first.
namespace motes::scene {

/// Draws a model where the actor is.
class MeshComponent : public Component {
public:
    MeshComponent(Actor& actor, const Model& model, const Surface& look = {})
        : Component(actor), surface(look), model_(model) {}

    Surface surface;

    void draw(Canvas& canvas) const override;

private:
    const Model& model_;
};

/// Draws a picture that faces the camera. It is scaled with the actor, and turned with it about z.
class SpriteComponent : public Component {
public:
    SpriteComponent(Actor& actor, const Picture& shown, const SpriteStyle& look)
        : Component(actor), picture(shown), style(look) {}

    Picture picture;
    SpriteStyle style;

    void draw(Canvas& canvas) const override;
};

/// Writes a line on the screen, over where the actor is seen.
class TextComponent : public Component {
public:
    TextComponent(Actor& actor, std::string line, const TextStyle& look = {})
        : Component(actor), text(std::move(line)), style(look) {}

    std::string text;
    TextStyle style;

    void draw_overlay(Overlay& overlay) const override;
};

/// Draws a skybox that is placed, turned and scaled as the actor is.
class SkyboxComponent : public Component {
public:
    SkyboxComponent(Actor& actor, const Texture& faces) : Component(actor), faces_(faces) {}

    void draw(Canvas& canvas) const override;

private:
    const Texture& faces_;
};

/// A body in the scene's world, whose id is the actor's. Particles hit it, and `Bodies::cast` and
/// `Bodies::overlaps` find it. It follows the actor after each `update`.
class BoxCollider : public Component {
public:
    /// The box is in the actor's own space, as a `Model::bounds` is.
    BoxCollider(Actor& actor, const Bounds& box, std::uint32_t layers = 1);
    ~BoxCollider() override;

    /// The body's box in the world: the `world_box` of the box that was given.
    [[nodiscard]] Bounds bounds() const { return world_box(box_, actor().transform()); }

    void update() override;

private:
    Bounds box_;
    Body body_;
};

/// An instance of an effect, which follows the actor after each `update`. It is stopped when the
/// actor is destroyed, and its particles live out their lives.
class EffectComponent : public Component {
public:
    /// The offset is in the actor's own space.
    EffectComponent(Actor& actor, const CompiledEffect& effect, Vec3 offset = {});
    ~EffectComponent() override;

    /// Sets a number parameter of the instance. Returns false if the effect has no such parameter.
    bool set(std::string_view parameter, float value);

    [[nodiscard]] Instance instance() const { return instance_; }

    void update() override;

private:
    [[nodiscard]] Transform pose() const;

    Vec3 offset_;
    Instance instance_;
};

} // namespace motes::scene
