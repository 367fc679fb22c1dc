#pragma once

#include <cstdint>
#include <string_view>

namespace motes::detail {

/// Joins a word to a hash. Each bit of either flips half of the result's.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t word) {
    std::uint64_t x = hash * 0x9e3779b97f4a7c15U + word + 1;
    x = (x ^ x >> 30U) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27U) * 0x94d049bb133111ebU;
    return x ^ x >> 31U;
}

/// The same on every platform, which `std::hash` is not.
constexpr std::uint64_t combine(std::uint64_t hash, std::string_view text) {
    std::uint64_t running = hash;
    for (const char c : text) running = (running ^ static_cast<std::uint8_t>(c)) * 0x100000001b3U;
    return combine(running, text.size());
}

} // namespace motes::detail
