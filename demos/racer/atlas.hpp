#pragma once

#include "common/game.hpp"

namespace demos::racer {

inline constexpr std::string_view atlas_file = "sprites.png";

/// Its cells. The effect files name the first three.
enum class Cell : std::uint8_t {
    glow,
    puff,
    spark,
    disc,
    car,
    tree,
    chequers,
    square,
    stand,
    tyres
};

inline Picture picture_of(const Texture& atlas, Cell cell) {
    return Picture::cell(atlas, static_cast<int>(cell), 4, 4);
}

} // namespace demos::racer
