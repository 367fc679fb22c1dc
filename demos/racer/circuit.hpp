#pragma once

#include "common/game.hpp"
#include "racer/atlas.hpp"
#include "racer/track.hpp"

#include <vector>

namespace demos::racer {

/// The look of the track and all round it: some thousands of sprites, under the particles.
class Circuit : public Actor {
public:
    Circuit(Scene& scene, Assets& assets, const Track& track);

    void draw(Canvas& canvas) const override;

private:
    struct Piece {
        Cell cell;
        Vec3 at;
        SpriteStyle style;
    };

    void put(Cell cell, Vec3 at, Vec2 size, Color color = {}, float angle = 0);
    void road();
    void edges(float from, float to, Color first, Color second);
    void markings();
    void scenery();

    const Texture& atlas_;
    const Track& track_;
    std::vector<Piece> pieces_; ///< From the ground up.
};

} // namespace demos::racer
