#pragma once

#include "common/game.hpp"

#include <array>

namespace demos::ranger {

/// The second weapon.
struct Spray {
    float rate = 6000;    ///< Bullets a second.
    float seconds = 1.6F; ///< That a full charge lasts.
};

/// Walks, aims the camera, and fires from where that looks.
class Hero : public Actor {
public:
    static constexpr int full_life = 100;
    static constexpr int shot_steps = 8;
    static constexpr float bullet_speed = 2 * steps_a_second;

    Hero(Scene& scene, Assets& assets, const Terrain& terrain, const Spray& settings);

    int life = full_life;
    bool obeys_keys = true;

    /// The two weapons' bullets.
    const Instance rifle;
    const Instance spray;

    const Instance flash; ///< At the muzzle.

    /// The spray's, from 0 to 1.
    [[nodiscard]] float charge() const { return charge_; }

    void input(const Input& input) override;
    void update() override;

private:
    void walk();
    void aim_camera();
    void fire_rifle();
    void fire_spray();
    void flash_muzzle();

    const Terrain& terrain_;
    Spray spray_settings_;
    std::array<Actor*, 2> legs_{};

    struct Controls {
        Vec3 walk{}; ///< In its own space.
        float turn = 0;
        bool rifle = false;
        bool spray = false;
    } controls_;

    float stride_ = 0;
    int reloading_ = 0;
    float charge_ = 1;
    bool spraying_ = false;
};

} // namespace demos::ranger
