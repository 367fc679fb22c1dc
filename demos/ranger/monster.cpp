#include "ranger/monster.hpp"

#include "ranger/land.hpp"

namespace demos::ranger {
namespace {

constexpr float wandering_speed = 5;
constexpr float charging_speed = 19;
constexpr float strays_up_to = 160; // From its prey, before it turns back.
constexpr float notices_within = 32;
constexpr float bites_within = 9;
constexpr int bite_steps = in_steps(0.8);

} // namespace

int Monster::take_step(const Terrain& terrain, Vec3 prey, Dice& dice) {
    const Vec3 to_prey{prey.x - position.x, 0, prey.z - position.z};
    const auto prey_is_within = [&](float reach) { return dot(to_prey, to_prey) < reach * reach; };
    attacking = attacking || prey_is_within(notices_within);
    --waiting;

    if (attacking) {
        heading = normalize(to_prey);
        if (prey_is_within(bites_within)) {
            if (waiting > 0) return 0;
            waiting = bite_steps;
            return bite_damage;
        }
        waiting = bite_steps / 2;
    } else if (waiting <= 0) {
        const Vec3 roughly = prey_is_within(strays_up_to) ? heading : to_prey;
        heading = along_bearing(bearing_of(roughly) + dice.within(70));
        waiting = in_steps(dice.between(1, 4));
    }
    const float speed = attacking ? charging_speed : wandering_speed;
    position = on_ground(terrain, position + heading * (speed * step_seconds));
    return 0;
}

} // namespace demos::ranger
