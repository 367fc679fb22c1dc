#include "files/import/convert/values.hpp"
#include "files/import/godot/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// In 3D, Godot draws two angles, yaw and pitch. The heading is sin(pitch) up, and the signed root
// of cos(pitch) forward.
namespace motes::detail::godot {
namespace {

struct LaunchAngles {
    Double3 forward{0, 0, 1};
    Double3 side{1, 0, 0};
    Double3 up{0, 1, 0};
    MinMax yaw{}; ///< In radians.
    MinMax pitch{};
};

LaunchAngles angles_round(Double3 direction, double spread, double vertical) {
    const Double3 forward = direction.unit_or({0, 0, 1});
    const Double3 level = Double3{0, 1, 0}.cross(forward);
    const Double3 side = level.length() < 1e-4 ? Double3{0, 0, 1} : level.unit_or({});
    return {forward, side, forward.cross(side), MinMax{-spread, spread}.times(one_degree),
            MinMax{-vertical, vertical}.times(one_degree)};
}

/// Up to 3.2, both angles were added to those of the direction, about the node's own axes.
LaunchAngles angles_of_3_2(Double3 direction, double spread, double vertical) {
    const double yaw = std::atan2(direction.x, direction.z);
    const double pitch = std::atan2(direction.y, std::abs(direction.z));
    return {.yaw = {yaw - spread * one_degree, yaw + spread * one_degree},
            .pitch = {pitch - vertical * one_degree, pitch + vertical * one_degree}};
}

/// An expression for its heading, which is not of unit length.
std::string heading_of(const LaunchAngles& angles, System& system) {
    system.define("yaw", range_value(angles.yaw));
    system.define("pitch", range_value(angles.pitch));
    return fmt::format(
        "(cos(yaw) * {} + sin(yaw) * {}) * sign(cos(pitch)) * sqrt(abs(cos(pitch))) + "
        "sin(pitch) * {}",
        term(system.own(angles.forward)), term(system.own(angles.side)),
        term(system.own(angles.up)));
}

/// From 3.3 to 4.1, and on the CPU since, the heading keeps that length. This is its mean.
double mean_length(double vertical) {
    constexpr int samples = 16;
    double sum = 0;
    for (int i = 0; i < samples; ++i) {
        const double pitch = vertical * one_degree * (i + 0.5) / samples;
        sum += std::sqrt(std::abs(std::cos(pitch)) + std::sin(pitch) * std::sin(pitch));
    }
    return std::round(sum / samples * 50) / 50;
}

void launch_in_plane(System& system, Double3 direction, double spread) {
    Start& start = system.emitter.start;
    const Double3 way = system.own(Double3{direction.x, direction.y}.unit_or({1, 0}));
    if (!system.is_2d && spread > 0) {
        const double angle = std::atan2(way.y, way.x);
        system.define("heading",
                      range_value({angle - spread * one_degree, angle + spread * one_degree}));
        start.direction = {"cos(heading)", "sin(heading)", 0};
        return;
    }
    start.spread = tidy(spread);
    if (spread < 180 && way != Double3{0, 1}) start.direction = system.vector(way);
}

void launch_in_space(System& system, Double3 direction, double spread, double vertical,
                     MinMax speed) {
    Start& start = system.emitter.start;
    const bool is_old = !system.is_from(3, 3) && direction.y != 0;
    const LaunchAngles angles = is_old ? angles_of_3_2(direction, spread, vertical)
                                       : angles_round(direction, spread, vertical);
    if (system.is_2d && spread > 0) {
        // Seen from the front.
        start.speed = 0;
        start.velocity = fmt::format("{} * normalize({})", term(speed), heading_of(angles, system));
        return;
    }
    if (is_old && spread > 0 && (spread < 180 || vertical < 180)) {
        start.direction = heading_of(angles, system);
        return;
    }
    Double3 way = angles.forward;
    if (is_old) {
        const double root = std::sqrt(std::max(std::cos(angles.pitch.min), 0.0));
        way = spread > 0 ? Double3{0, 0, 1}
                         : Double3{std::sin(angles.yaw.min) * root, std::sin(angles.pitch.min),
                                   std::cos(angles.yaw.min) * root}
                               .unit_or(way);
    }
    if (way.to_value() != start.direction) start.direction = system.own(way).to_value();
    start.spread = tidy(spread);
    if (spread > 0) start.vertical_spread = tidy(vertical);
}

} // namespace

void convert_launch(System& system) {
    const Object& from = system.process();
    Start& start = system.emitter.start;
    const Double3 direction = from.vector("direction", {1, 0, 0});
    const double spread = std::min(std::abs(from.number("spread", 45)), 180.0);
    const double vertical = spread * (1 - from.share("flatness"));
    MinMax speed = system.setting("initial_velocity").range.times(system.start_unit);
    if (!system.is_local) start.inherit_velocity = tidy(from.number("inherit_velocity_ratio"));
    if (speed == MinMax{}) {
        start.direction = Start().direction;
        return;
    }
    const bool is_normalized = !system.is_from(3, 3) || (system.on_gpu && system.is_from(4, 2));
    if (!system.is_planar && !is_normalized) speed = speed.times(mean_length(vertical));
    start.speed = range_value(speed);
    if (start.direction == Value("outward")) {
        start.spread = tidy(spread);
    } else if (system.is_planar) {
        launch_in_plane(system, direction, spread);
    } else {
        launch_in_space(system, direction, spread, vertical, speed);
    }
}

} // namespace motes::detail::godot
