#pragma once

#include "import/cocos/keys.hpp"
#include "import/varied.hpp"

#include <array>
#include <cstdint>

namespace motes::detail::cocos {

/// Cocos emits once a frame. An import plays as Cocos does at this frame rate.
inline constexpr double frames_per_second = 60;

/// In `Settings::duration`, no end. As the base of a finishing size or radius, no change.
inline constexpr double unset = -1;

/// What a file says of its particles' motion and colour, in pixels, seconds and degrees.
struct Settings {
    std::uint32_t max_particles = 0;
    double duration = unset;
    Varied life{};
    Varied angle{}; ///< Of the launch, or on the circle. Anticlockwise from +x.
    int flip = 1;   ///< Multiplies all motion in gravity mode, and y in radius mode.
    bool radius_mode = false;

    std::array<double, 2> spawn_reach{}; ///< Half the size of the box in which particles are born.
    std::array<double, 2> gravity{};
    Varied speed{};
    Varied radial_acceleration{};
    Varied tangential_acceleration{};
    bool rotation_is_direction = false;

    Varied start_radius{};
    Varied finish_radius{};
    Varied orbit_speed{};

    Varied start_size{};
    Varied finish_size{};
    Varied start_rotation{}; ///< Clockwise.
    Varied finish_rotation{};
    std::array<Varied, 4> start_color{};
    std::array<Varied, 4> finish_color{};
};

[[nodiscard]] Settings read_settings(Keys& keys);

} // namespace motes::detail::cocos
