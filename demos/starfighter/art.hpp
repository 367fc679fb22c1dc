#pragma once

#include "common/game.hpp"

namespace demos::starfighter {

/// All of the game's assets, so that one that is missing is found at the start.
struct Art {
    explicit Art(Assets& assets);

    const Model& ship;
    const Model& raider;
    const Model& missile;
    const Model& planet;
    const Model& planet_rings;
    const Texture& stars;
    const Texture& nebula;
    const Texture& arrow;
    const Texture& sight;
    const CompiledEffect& exhaust;
    const CompiledEffect& ribbon;
    const CompiledEffect& explosion;
    const CompiledEffect& dust;
};

} // namespace demos::starfighter
