#include "racer/track.hpp"

#include <array>

namespace demos::racer {
namespace {

constexpr float point_spacing = 0.005F;

/// The road is a smooth curve inside these. It starts near the second.
constexpr auto bends = std::to_array<Vec3>({{-0.50F, -0.36F},
                                            {-0.10F, -0.36F},
                                            {0.40F, -0.36F},
                                            {0.80F, -0.38F},
                                            {0.88F, -0.02F},
                                            {0.84F, 0.32F},
                                            {0.48F, 0.33F},
                                            {0.36F, -0.04F},
                                            {0.02F, -0.12F},
                                            {-0.14F, 0.28F},
                                            {-0.50F, 0.31F},
                                            {-0.86F, 0.30F},
                                            {-0.86F, -0.04F},
                                            {-0.84F, -0.38F}});

/// A uniform cubic B-spline, from `t` = 0 to 1 between two bends.
Vec3 on_curve(std::size_t bend, float t) {
    const auto at = [bend](std::size_t i) { return bends.at((bend + i) % bends.size()); };
    const Vec3 a = mix(at(0), at(1), (t + 2) / 3);
    const Vec3 b = mix(at(1), at(2), (t + 1) / 3);
    const Vec3 c = mix(at(2), at(3), t / 3);
    return mix(mix(a, b, (t + 1) / 2), mix(b, c, t / 2), t);
}

} // namespace

Track::Track() : points_{on_curve(0, 0)} {
    constexpr int samples = 1000;
    for (std::size_t bend = 0; bend < bends.size(); ++bend) {
        for (int i = 0; i < samples; ++i) {
            const Vec3 next = on_curve(bend, static_cast<float>(i) / samples);
            if (distance(points_.back(), next) >= point_spacing) points_.push_back(next);
        }
    }
}

Vec3 Track::point(int place) const {
    return points_[(place % length() + length()) % length()];
}

Vec3 Track::direction(int place) const {
    return normalize(point(place + 1) - point(place - 1));
}

int Track::follow(Vec3 position, int last) const {
    constexpr int reach = 20;
    int nearest = last;
    for (int place = last - reach; place <= last + reach; ++place) {
        if (distance(position, point(place)) < distance(position, point(nearest))) nearest = place;
    }
    return nearest;
}

} // namespace demos::racer
