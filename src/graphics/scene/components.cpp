#include <motes/scene/components.hpp>
#include <motes/scene/scene.hpp>

namespace motes::scene {

void MeshComponent::draw(Canvas& canvas) const {
    canvas.model(model_, actor().transform(), surface);
}

void SpriteComponent::draw(Canvas& canvas) const {
    const Transform transform = actor().transform();
    const Vec3 right = rotate(transform.rotation, {1, 0, 0});
    SpriteStyle placed = style;
    placed.size = style.size * transform.scale;
    placed.degrees += degrees(std::atan2(right.y, right.x));
    canvas.sprite(picture, transform.position, placed);
}

void TextComponent::draw_overlay(Overlay& overlay) const {
    if (const auto seen = actor().scene().view.to_screen(actor().transform().position))
        overlay.text(text, *seen, style);
}

void SkyboxComponent::draw(Canvas& canvas) const {
    canvas.skybox(faces_, actor().transform());
}

BoxCollider::BoxCollider(Actor& actor, const Bounds& box, std::uint32_t layers)
    : Component(actor), box_(box) {
    const auto [min, max] = bounds();
    Scene& scene = actor.scene();
    body_ = scene.check(scene.world().bodies().add(
        geometry::Box{.size = max - min},
        {.position = mix(min, max, 0.5F), .id = actor.id(), .layers = layers}));
}

BoxCollider::~BoxCollider() {
    actor().scene().check(actor().scene().world().bodies().remove(body_));
}

void BoxCollider::update() {
    const auto [min, max] = bounds();
    Scene& scene = actor().scene();
    Bodies& bodies = scene.world().bodies();
    scene.check(bodies.reshape(body_, geometry::Box{.size = max - min}));
    scene.check(bodies.move_to(body_, mix(min, max, 0.5F)));
}

EffectComponent::EffectComponent(Actor& actor, const CompiledEffect& effect, Vec3 offset)
    : Component(actor), offset_(offset) {
    const auto [position, rotation, scale] = pose();
    instance_ = actor.scene().world().play(effect, {position, rotation, scale});
}

EffectComponent::~EffectComponent() {
    actor().scene().world().stop(instance_);
}

bool EffectComponent::set(std::string_view parameter, float value) {
    return actor().scene().world().set_parameter(instance_, parameter, value);
}

void EffectComponent::update() {
    actor().scene().world().move(instance_, pose());
}

Transform EffectComponent::pose() const {
    return compose(actor().transform(), {.position = offset_});
}

} // namespace motes::scene
