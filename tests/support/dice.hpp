#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace motes::test {

/// SplitMix64. The standard distributions would give a seed another meaning with each library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) { state_ = bits(); }

    std::uint64_t bits() {
        std::uint64_t x = state_ += 0x9e3779b97f4a7c15U;
        x = (x ^ x >> 30U) * 0xbf58476d1ce4e5b9U;
        x = (x ^ x >> 27U) * 0x94d049bb133111ebU;
        return x ^ x >> 31U;
    }

    std::size_t below(std::size_t end) { return bits() % end; }
    float share() { return static_cast<float>(bits() >> 40U) / (1U << 24U); }
    float between(float low, float high) { return low + (high - low) * share(); }
    bool chance(float odds) { return share() < odds; }

    template <class List>
    const auto& among(const List& list) {
        return list[below(std::size(list))];
    }

    template <class Type>
    Type one_of(std::initializer_list<Type> list) {
        return list.begin()[below(list.size())];
    }

    /// A finite number at which arithmetic tends to go wrong.
    float extreme() {
        constexpr std::array sizes{0.0F, 1e-45F, 1e-38F, 1e-20F, 1e-6F, 1.0F,  7e4F,
                                   1e6F, 2e7F,   1e9F,   5e9F,   2e19F, 1e30F, 3.4e38F};
        const float size = among(sizes);
        return chance(0.3F) ? -size : size;
    }

private:
    std::uint64_t state_;
};

} // namespace motes::test
