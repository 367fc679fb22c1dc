#pragma once

#include "dice.hpp"

#include <cmath>
#include <cstddef>
#include <vector>

// Discs of radius 5 to 15 that cover 40% of a square, at up to 4 units a step along each axis.
namespace motes::bench::discs {

inline constexpr float most_speed = 240;

/// The mean length of a vector whose two parts are uniform.
inline constexpr double mean_speed = 0.7652 * most_speed;

struct Disc {
    float x;
    float y;
    float vx;
    float vy;
    float radius;
};

/// Of the square, whose middle is the origin.
inline float side_for(std::size_t count) {
    constexpr double mean_area = 3.14159265 * (15 * 15 * 15 - 5 * 5 * 5) / 30;
    return static_cast<float>(std::sqrt(static_cast<double>(count) * mean_area / 0.4));
}

inline std::vector<Disc> scatter(std::size_t count) {
    Dice dice;
    const float reach = side_for(count) / 2 - 15;
    std::vector<Disc> all(count);
    for (Disc& disc : all) {
        disc = {dice.between(-reach, reach), dice.between(-reach, reach),
                dice.between(-most_speed, most_speed), dice.between(-most_speed, most_speed),
                dice.between(5, 15)};
    }
    return all;
}

} // namespace motes::bench::discs
