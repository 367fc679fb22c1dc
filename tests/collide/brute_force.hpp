#pragma once

#include <motes/bodies.hpp>

#include <optional>
#include <random>
#include <vector>

// Distances in doubles, by the plainest means, to check the engine's sweeps against.
namespace motes::test {

struct Thing {
    Geometry geometry{};
    BodyOptions options{};
};

/// Below 0 inside.
double distance_to(const Thing& thing, Vec3 point);

/// The share of the way at which a ball is first within `radius` of the thing.
std::optional<double> first_touch(const Thing& thing, Vec3 from, Vec3 end, double radius);

class SceneDice {
public:
    explicit SceneDice(unsigned seed) : random_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() >> 8U) * 0x1p-24F;
    }
    Vec3 point(float reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    Quat rotation() { return rotation_about(point(1), between(0, 360)); }

    /// One of the seven geometries. Terrain covers all that is within 15 of the origin.
    Thing thing(std::size_t kind);

private:
    std::mt19937 random_;
};

} // namespace motes::test
