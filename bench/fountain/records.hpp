#pragma once

#include "contender.hpp"

#include <motes/draw_list.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

// The draw data that the contenders share: motes' own 32-byte record.
namespace motes::bench {

/// Added to a float's bits, this moves its exponent to a half float's bias, and rounds.
inline constexpr std::int32_t half_offset = 0x1000 - (112 << 23);

/// The fastest conversion to a half float. It is only right from 0 to 65,504.
inline std::uint16_t quick_half(float value) {
    return static_cast<std::uint16_t>(
        std::max(std::bit_cast<std::int32_t>(value) + half_offset, 0) >> 13);
}

inline Census census_of(std::span<const Billboard> records) {
    double heights = 0;
    for (const Billboard& record : records) heights += record.position.y;
    return {records.size(), heights / static_cast<double>(records.size())};
}

} // namespace motes::bench
