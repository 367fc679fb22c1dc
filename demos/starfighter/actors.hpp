#pragma once

#include "common/dice.hpp"
#include "common/game.hpp"
#include "starfighter/art.hpp"

#include <vector>

namespace demos::starfighter {

inline constexpr std::uint32_t ship_layer = 1;
inline constexpr std::uint32_t enemy_layer = 2;

/// One of the two skyboxes.
class Sky : public Actor {
public:
    Sky(Scene& scene, const Texture& faces, float size, float degrees_a_second);

    void update() override { turn({0, degrees_a_second_ * step_seconds, 0}); }

private:
    float degrees_a_second_;
};

class Missile : public Actor {
public:
    static constexpr float range = 130;
    static constexpr float radius = 0.8F;
    static constexpr float usual_speed = 190;

    Missile(Scene& scene, const Art& art, Vec3 start, Vec3 aim, float speed = usual_speed);

    void update() override;
    void late_update() override;

private:
    float speed_;
    float flown_ = 0;
    Vec3 last_position_;
};

class Ship : public Actor {
public:
    static constexpr float turn_rate = 120; ///< Degrees a second.
    static constexpr float full_bank = 32;
    static constexpr float aim_tilt = 9;
    static constexpr float muzzle_distance = 3;
    static constexpr int cooldown_steps = 14;

    Ship(Scene& scene, const Art& art);

    bool obeys_keys = false;

    /// The angles of a missile that is fired now.
    [[nodiscard]] Vec3 aim() const { return {tilt_, angles().y, 0}; }
    [[nodiscard]] Vec3 muzzle() const {
        return position + along_bearing(angles().y) * muzzle_distance;
    }

    void input(const Input& input) override;
    void update() override;
    void late_update() override;

private:
    const Art& art_;
    const BoxCollider& collider_;
    float steering_ = 0;
    float bank_ = 0;
    float tilt_ = 0;
    int cooldown_ = 0;
    std::vector<Overlap> touching_;
};

/// How one enemy flies.
struct Raid {
    static constexpr float start_distance = 150;

    float bearing = 0; ///< Of its start, from the centre.
    float speed = 0;
    float scale = 1;
    float wait = 0; ///< Seconds.
    Vec2 sway{};    ///< Sideways and up.

    [[nodiscard]] float arrival() const { return wait + start_distance / speed; }
    [[nodiscard]] Vec3 position_at(float seconds) const;
};

[[nodiscard]] std::vector<Raid> plan_raids(int count, Dice dice);

class Enemy : public Actor {
public:
    static constexpr float spin_rate = 1200; ///< Degrees a second, at the centre.

    Enemy(Scene& scene, const Art& art, const Raid& plan);

    const Raid raid;

    [[nodiscard]] float age() const { return in_seconds(steps_); }
    [[nodiscard]] Bounds bounds() const { return collider_->bounds(); }

    void explode();
    void update() override;

private:
    const Art& art_;
    const BoxCollider* collider_;
    int steps_ = 0;
};

} // namespace demos::starfighter
