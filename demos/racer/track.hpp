#pragma once

#include "common/game.hpp"

#include <vector>

namespace demos::racer {

/// A closed road. Places along it are counted in points of its middle line, from the start.
class Track {
public:
    static constexpr float half_width = 0.088F;

    Track();

    /// The middle line, in points that are evenly spaced.
    [[nodiscard]] const std::vector<Vec3>& points() const { return points_; }
    [[nodiscard]] int length() const { return static_cast<int>(points_.size()); }

    /// Both take places before the start and past the end.
    [[nodiscard]] Vec3 point(int place) const;
    [[nodiscard]] Vec3 direction(int place) const;

    /// The place that is nearest to a position, among those close to `last`. It goes on counting
    /// past the end of a lap.
    [[nodiscard]] int follow(Vec3 position, int last) const;

private:
    std::vector<Vec3> points_;
};

/// Anticlockwise from +x.
inline float degrees_of(Vec3 way) {
    return degrees(std::atan2(way.y, way.x));
}

} // namespace demos::racer
