#pragma once

#include "dice.hpp"

#include <motes/math.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

// The scene of bench/bullets.json, and the boxes that the bullets fly among.
namespace motes::bench::bullets {

inline constexpr float reach = 100;
inline constexpr float speed = 100;
inline constexpr int life_steps = 30;

/// The boxes' mean area is 37.5, of which a bullet faces a quarter, and they fill 0.2% of the
/// space. A bullet is outside their cube for about a sixth of its life.
inline constexpr double hits_a_step =
    (37.5 / 4 * 1000 / 8e6 * speed / 60) * 0.82 + 0.002 / life_steps;

/// A box that is turned, and flies to and fro across the space.
struct Box {
    Vec3 size;
    Quat rotation;
    Vec3 position;
    Vec3 velocity;

    void step() {
        for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            position.*axis += velocity.*axis / 60;
            if (std::abs(position.*axis) > reach)
                velocity.*axis = std::copysign(velocity.*axis, -(position.*axis));
        }
    }
};

inline std::vector<Box> boxes() {
    Dice dice;
    const auto vector = [&](float min, float max) {
        return Vec3{dice.between(min, max), dice.between(min, max), dice.between(min, max)};
    };
    std::vector<Box> all(1000);
    for (Box& box : all) {
        const Vec3 axis = vector(-1, 1);
        box = {vector(1, 4), rotation_about(axis, dice.between(0, 360)), vector(-reach, reach),
               vector(-10, 10)};
    }
    return all;
}

/// The boxes in Bullet's collision world.
class Peer {
public:
    explicit Peer(const std::vector<Box>& boxes);
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    ~Peer();

    void move(const std::vector<Box>& boxes);

    /// The index of the first box on the way.
    [[nodiscard]] std::optional<std::uint64_t> cast(Vec3 from, Vec3 to) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace motes::bench::bullets
