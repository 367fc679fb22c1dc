#pragma once

#include "files/import/convert/varied.hpp"
#include "files/import/designer/keys.hpp"

#include <array>
#include <cstdint>

// The emitter of Particle Designer, which Cocos2d and Starling each play in their own way.
namespace motes::detail::designer {

/// What a file says of its particles' motion and colour, in world units, seconds and degrees.
struct Settings {
    std::uint32_t max_particles = 0;
    double duration = 0;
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
    bool keeps_radius = false; ///< `finish_radius` is unused.

    Varied start_size{};
    Varied finish_size{};
    Varied start_rotation{}; ///< Clockwise.
    Varied finish_rotation{};
    std::array<Varied, 4> start_color{};
    std::array<Varied, 4> finish_color{};
};

/// The settings that mean the same in every runtime, as they are written.
[[nodiscard]] Settings read_settings(Keys& keys);

} // namespace motes::detail::designer
