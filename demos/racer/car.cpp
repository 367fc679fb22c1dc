#include "racer/car.hpp"

#include "racer/atlas.hpp"

#include <algorithm>

namespace demos::racer {
namespace {

// The screen is 2 units wide, and times are seconds.
constexpr float acceleration = 0.85F;
constexpr float air_drag = 1.25F;
constexpr float tyre_grip = 6;         // Sideways speed decays at this rate.
constexpr float turn_rate = 215;       // Degrees.
constexpr float turning_speed = 0.15F; // Below this it turns less.
constexpr float skid_speed = 0.13F;    // Sideways.
constexpr float wall_drag = 2.5F;

} // namespace

Car::Car(Scene& scene, Assets& assets, const Track& track) : Actor(scene), track_(track) {
    position = track.point(progress_);
    set_angles({0, 0, degrees_of(track.direction(progress_))});
    add<SpriteComponent>(picture_of(assets.texture(atlas_file), Cell::car),
                         SpriteStyle{.size = {0.11F, 0.11F}});
    smoke_ = &add<EffectComponent>(assets.effect("smoke.json"), Vec3{-0.03F, 0});
    trail_ = &add<EffectComponent>(assets.effect("trail.json"), Vec3{-0.03F, 0});
    streaks_ = &add<EffectComponent>(assets.effect("streaks.json"), Vec3{-0.04F, 0});
    sparks_ = scene.world().play(assets.effect("sparks.json"));
}

void Car::input(const Input& input) {
    throttle_ = obeys_keys ? input.axis(Key::down, Key::up) : 0;
    steering_ = obeys_keys ? input.axis(Key::right, Key::left) : 0;
}

void Car::update() {
    drive();
    progress_ = track_.follow(position, progress_);
    scrape_along_wall();
}

void Car::drive() {
    const Vec3 ahead = rotate(transform().rotation, {1, 0});
    const Vec3 left{-ahead.y, ahead.x};
    float speed = dot(velocity_, ahead);
    float slip = dot(velocity_, left);
    speed += (throttle_ * acceleration - speed * air_drag) * step_seconds;
    slip -= slip * tyre_grip * step_seconds;

    velocity_ = ahead * speed + left * slip;
    position += velocity_ * step_seconds;
    turn({0, 0,
          steering_ * turn_rate * std::clamp(speed / turning_speed, -1.0F, 1.0F) * step_seconds});
    smoke_->set("skid", std::abs(slip) > skid_speed ? 1 : 0);
}

void Car::scrape_along_wall() {
    constexpr float room = Track::half_width - radius;
    const Vec3 middle = track_.point(progress_);
    if (distance(position, middle) <= room) return;

    const Vec3 outward = normalize(position - middle);
    position = middle + outward * room;
    velocity_ -= outward * std::max(dot(velocity_, outward), 0.0F);
    velocity_ -= velocity_ * (wall_drag * step_seconds);

    const auto count = static_cast<std::size_t>(length(velocity_) * 24);
    scene().world().add_particles(sparks_, 0,
                                  std::vector(count, NewParticle{position + outward * radius}));
}

} // namespace demos::racer
