#pragma once

#include "common/game.hpp"

#include <algorithm>
#include <vector>

namespace demos::ranger {

inline constexpr float land_side = 1270;
inline constexpr std::uint64_t land_id = 0; ///< Of its body. The monsters' ids count from 1.

/// Hills, with a level clearing in the middle and mountains round the edge.
[[nodiscard]] Terrain make_terrain();

/// The nearest place on the ground that is a little inside the edge.
inline Vec3 on_ground(const Terrain& terrain, Vec3 near) {
    constexpr float reach = land_side / 2 - 5;
    const Vec3 inside{std::clamp(near.x, -reach, reach), 0, std::clamp(near.z, -reach, reach)};
    return {inside.x, terrain.height_at(inside), inside.z};
}

/// The ground, the sky, and what grows between them. It is only seen: nothing hits a tree.
class Scenery : public Actor {
public:
    Scenery(Scene& scene, Assets& assets, const Terrain& terrain);

    void draw(Canvas& canvas) const override;

private:
    struct Prop {
        const Model* model;
        Transform transform;
        float seen_within;
    };

    const Texture& sky_;
    std::vector<Prop> props_;
};

} // namespace demos::ranger
