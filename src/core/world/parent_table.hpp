#pragma once

#include "core/memory/array.hpp"

#include <motes/math.hpp>

#include <bit>
#include <cstdint>

namespace motes::detail {

/// What a particle gives those that follow it.
struct ParentFrame {
    std::uint64_t key = 0; ///< Its rule, and then its id.
    Transform pose{};
    Vec3 velocity{};
};

/// Finds frames by their keys, in a hash table that keeps its memory.
class ParentTable {
public:
    /// Comes after any change to `frames`.
    void index() {
        places_.reserve(std::bit_ceil(2 * frames.capacity() + 2));
        places_.assign(std::bit_ceil(2 * frames.size() + 2), nullptr);
        for (const ParentFrame& frame : frames) places_[place_of(frame.key)] = &frame;
    }

    /// Null if there is none.
    [[nodiscard]] const ParentFrame* find(std::uint64_t key) const {
        return places_[place_of(key)];
    }

    Array<ParentFrame> frames;

private:
    [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
        constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
        auto place =
            static_cast<std::size_t>(key * golden >> (64 - std::countr_zero(places_.size())));
        while (places_[place] != nullptr && places_[place]->key != key)
            place = (place + 1) & (places_.size() - 1);
        return place;
    }

    Array<const ParentFrame*> places_;
};

} // namespace motes::detail
