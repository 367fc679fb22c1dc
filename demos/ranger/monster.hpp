#pragma once

#include "common/dice.hpp"
#include "common/game.hpp"

namespace demos::ranger {

/// There may be thousands, so it is plain data with a body, and not an actor.
struct Monster {
    static constexpr int full_life = 50;
    static constexpr int bite_damage = 8;
    static constexpr geometry::Capsule shape{.from = {0, 2, 0}, .to = {0, 6, 0}, .radius = 3.4F};

    std::uint64_t id = 0;
    Body body{};
    Vec3 position{};
    Vec3 heading{0, 0, 1}; ///< Level, and of length 1.
    int life = full_life;
    bool attacking = false;
    int waiting = 0; ///< Steps until it next turns, or bites.
    std::uint64_t last_hit_step = 0;

    /// Wanders, or goes for its prey. Returns the damage that it does.
    int take_step(const Terrain& terrain, Vec3 prey, Dice& dice);
};

} // namespace demos::ranger
