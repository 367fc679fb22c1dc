#pragma once

#include <motes/world.hpp>

#include <array>
#include <ostream>

namespace motes::test {

/// A host's axes and unit, written out as the docs give them, and not as the engine computes them.
struct Convention {
    Axes axes = Axes::y_up;
    float unit = 1;

    [[nodiscard]] WorldSettings settings() const { return {.units_per_meter = unit, .axes = axes}; }
    [[nodiscard]] World world() const { return *World::create(settings()); }
    [[nodiscard]] bool is_left_handed() const { return axes >= Axes::y_up_left_handed; }

    [[nodiscard]] Vec3 direction(Vec3 v) const {
        const std::array<Vec3, 5> all{
            {v, {v.x, -v.z, v.y}, {v.x, -v.y, -v.z}, {v.x, v.y, -v.z}, {v.x, v.z, v.y}}};
        return all[static_cast<std::size_t>(axes)];
    }

    [[nodiscard]] Vec3 point(Vec3 v) const {
        return direction({v.x * unit, v.y * unit, v.z * unit});
    }

    /// In a mirror, the same turn goes the other way round its axis.
    [[nodiscard]] Quat rotation(Quat q) const {
        const Vec3 v = direction(is_left_handed() ? Vec3{-q.x, -q.y, -q.z} : Vec3{q.x, q.y, q.z});
        return {v.x, v.y, v.z, q.w};
    }

    [[nodiscard]] Transform pose(const Transform& it) const {
        return {point(it.position), rotation(it.rotation), it.scale};
    }

    [[nodiscard]] Camera camera(Vec3 eye, Vec3 target = {}) const {
        return perspective_camera(
            {point(eye), point(target), direction({0, 1, 0}), 45, 0.125F * unit, 1024 * unit, axes},
            {400, 300});
    }
};

inline void PrintTo(const Convention& host, std::ostream* out) {
    *out << "axes_" << static_cast<int>(host.axes) << "_unit_" << host.unit;
}

} // namespace motes::test
