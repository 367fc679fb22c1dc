#include "starfighter/actors.hpp"

#include <algorithm>

namespace demos::starfighter {

Sky::Sky(Scene& scene, const Texture& faces, float size, float degrees_a_second)
    : Actor(scene), degrees_a_second_(degrees_a_second) {
    scale = size;
    add<SkyboxComponent>(faces);
}

Missile::Missile(Scene& scene, const Art& art, Vec3 start, Vec3 aim, float speed)
    : Actor(scene), speed_(speed), last_position_(start) {
    position = start;
    set_angles(aim);
    add<MeshComponent>(art.missile, Surface{.shading = Shading::unlit});
    add<EffectComponent>(art.ribbon);
}

void Missile::update() {
    const float way = std::min(speed_ * step_seconds, range - flown_);
    last_position_ = position;
    position += forward() * way;
    flown_ += way;
}

// It sweeps the whole of its step, so it cannot pass through an enemy.
void Missile::late_update() {
    const std::optional<RayHit> hit =
        scene().world().bodies().cast({last_position_, position, radius, enemy_layer});
    Enemy* enemy = hit ? scene().find<Enemy>(hit->body_id) : nullptr;
    if (enemy != nullptr) enemy->explode();
    if (enemy != nullptr || flown_ >= range) remove();
}

Ship::Ship(Scene& scene, const Art& art)
    : Actor(scene), art_(art), collider_(add<BoxCollider>(art.ship.bounds, ship_layer)) {
    add<MeshComponent>(art.ship, Surface{.shading = Shading::phong});
    for (const float side : {-0.72F, 0.72F}) add<EffectComponent>(art.exhaust, Vec3{side, 0, 2.1F});
}

void Ship::input(const Input& input) {
    steering_ = obeys_keys ? input.axis(Key::d, Key::a) : 0;
    tilt_ = obeys_keys ? input.axis(Key::s, Key::w) * aim_tilt : 0;
    cooldown_ = std::max(cooldown_ - 1, 0);
    if (obeys_keys && input.held(Key::k) && cooldown_ == 0) {
        scene().spawn<Missile>(art_, muzzle(), aim());
        cooldown_ = cooldown_steps;
    }
}

void Ship::update() {
    constexpr float bank_a_step = 3;
    bank_ += std::clamp(steering_ * full_bank - bank_, -bank_a_step, bank_a_step);
    set_angles({0, angles().y + steering_ * turn_rate * step_seconds, bank_});
}

void Ship::late_update() {
    scene().world().bodies().overlaps(collider_.bounds(), touching_, enemy_layer);
    if (touching_.empty()) return;
    scene().world().play(art_.explosion, {.position = position, .scale = 0.8F});
    remove();
}

Vec3 Raid::position_at(float seconds) const {
    const float out = std::max(start_distance - speed * std::max(seconds - wait, 0.0F), 0.0F);
    // The sway dies down once it has reached the centre.
    const float swing = std::cos(seconds / 0.2F) * (1 - smoothstep(0, 0.5F, seconds - arrival()));
    return along_bearing(bearing) * out + along_bearing(bearing + 90) * (sway.x * swing) +
           Vec3{0, sway.y * swing, 0};
}

std::vector<Raid> plan_raids(int count, Dice dice) {
    std::vector<Raid> raids;
    raids.reserve(count);
    float bearing = 0;
    for (int i = 0; i < count; ++i) {
        const int wave = i / 3;
        bearing = wrap_degrees(bearing + dice.within(60));
        raids.push_back({.bearing = bearing,
                         .speed = dice.between(25, 45) * (1 + 0.02F * static_cast<float>(i)),
                         .scale = dice.between(1, 3),
                         .wait = static_cast<float>(wave) * dice.between(4, 5.5F),
                         .sway = i % 3 == 2 ? Vec2{dice.within(10), dice.within(8.5F)}
                                            : Vec2{dice.within(7), 0}});
    }
    return raids;
}

Enemy::Enemy(Scene& scene, const Art& art, const Raid& plan) : Actor(scene), raid(plan), art_(art) {
    position = raid.position_at(0);
    scale = raid.scale;
    set_angles({0, raid.bearing + 180, 0});
    add<MeshComponent>(art.raider, Surface{.shading = Shading::lambert});
    collider_ = &add<BoxCollider>(art.raider.bounds, enemy_layer);
}

void Enemy::explode() {
    scene().world().play(art_.explosion, {.position = position, .scale = 1 + scale});
    remove();
}

void Enemy::update() {
    ++steps_;
    position = raid.position_at(age());
    if (age() >= raid.arrival()) turn({0, spin_rate * step_seconds, 0});
}

} // namespace demos::starfighter
