#pragma once

#include <cstdint>

namespace motes::bench {

/// The same uniform numbers for each contender.
class Dice {
public:
    float between(float min, float max) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return min + (max - min) * static_cast<float>(state_ >> 40U) * 0x1p-24F;
    }

private:
    std::uint64_t state_ = 1;
};

} // namespace motes::bench
