#pragma once

#include <cstdint>

namespace demos {

/// Random numbers that are the same on every platform, which those of <random>'s distributions are
/// not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    float between(float min, float max) {
        // SplitMix64.
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
        return min + (max - min) * static_cast<float>(bits >> 40U) * 0x1p-24F;
    }

    /// From -reach to reach.
    float within(float reach) { return between(-reach, reach); }

private:
    std::uint64_t state_;
};

} // namespace demos
