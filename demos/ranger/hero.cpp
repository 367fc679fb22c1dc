#include "ranger/hero.hpp"

#include "ranger/land.hpp"

#include <algorithm>

namespace demos::ranger {
namespace {

constexpr float walking_speed = 26;
constexpr float turning_rate = 120; // Degrees a second.
constexpr float recharge_seconds = 9;
constexpr float min_charge = 0.25F; // With which the spray starts.
constexpr Vec3 muzzle{1.15F, 4.3F, -3.6F};

} // namespace

Hero::Hero(Scene& scene, Assets& assets, const Terrain& terrain, const Spray& settings)
    : Actor(scene), rifle(scene.world().play(assets.effect("bullet.json"))),
      spray(scene.world().play(assets.effect("spray.json"))),
      flash(scene.world().play(assets.effect("muzzle.json"))), terrain_(terrain),
      spray_settings_(settings) {
    position = on_ground(terrain, {});
    add<MeshComponent>(assets.model("hero.obj"));
    for (float side = -0.5F; Actor * &leg : legs_) {
        leg = &scene.spawn();
        leg->set_parent(this);
        leg->position = {std::exchange(side, -side), 2.7F, 0};
        leg->add<MeshComponent>(assets.model("leg.obj"));
    }
    aim_camera();
}

void Hero::input(const Input& input) {
    controls_ = {};
    if (!obeys_keys) return;
    const bool points = input.held(Key::pointer);
    const float by_pointer = points ? -input.pointer().x / 300 : 0;
    const float by_keys = input.axis(Key::d, Key::a) + input.axis(Key::right, Key::left);
    const float back = input.axis(Key::w, Key::s) + input.axis(Key::up, Key::down);
    controls_ = {.walk = normalize({input.axis(Key::q, Key::e), 0, back}),
                 .turn = std::clamp(by_keys + by_pointer, -1.0F, 1.0F),
                 .rifle = input.held(Key::space) || points,
                 .spray = input.held(Key::f)};
}

void Hero::update() {
    walk();
    aim_camera();
    fire_rifle();
    fire_spray();
    flash_muzzle();
}

void Hero::walk() {
    turn({0, controls_.turn * turning_rate * step_seconds, 0});
    const Vec3 step = rotate(transform().rotation, controls_.walk) * (walking_speed * step_seconds);
    position = on_ground(terrain_, position + step);

    stride_ = step == Vec3{} ? 0 : stride_ + 11 * step_seconds;
    legs_[0]->set_angles({38 * std::sin(stride_), 0, 0});
    legs_[1]->set_angles({-38 * std::sin(stride_), 0, 0});
}

void Hero::aim_camera() {
    View& view = scene().view;
    view = follow_view(place(transform(), muzzle), angles().y, {.behind = 27, .above = 6.5F});
    view.eye.y = std::max(view.eye.y, terrain_.height_at(view.eye) + 3);
}

void Hero::fire_rifle() {
    reloading_ = std::max(reloading_ - 1, 0);
    if (!controls_.rifle || reloading_ > 0) return;
    reloading_ = shot_steps;
    const NewParticle bullet{.position = scene().view.target, .velocity = forward() * bullet_speed};
    scene().world().add_particles(rifle, 0, {&bullet, 1});
}

void Hero::fire_spray() {
    spraying_ = controls_.spray && charge_ > (spraying_ ? 0 : min_charge);
    charge_ += step_seconds / (spraying_ ? -spray_settings_.seconds : recharge_seconds);
    charge_ = std::clamp(charge_, 0.0F, 1.0F);
    scene().world().move(spray, {scene().view.target, transform().rotation});
    scene().world().set_parameter(spray, "rate", spraying_ ? spray_settings_.rate : 0);
}

void Hero::flash_muzzle() {
    const bool fires = spraying_ || reloading_ == shot_steps;
    scene().world().move(flash, {scene().view.target, transform().rotation});
    scene().world().set_parameter(flash, "firing", fires ? 1.0F : 0.0F);
}

} // namespace demos::ranger
