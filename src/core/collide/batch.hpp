#pragma once

#include <motes/math.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// The paths that are swept together: as many as a word has bits to choose among them.
inline constexpr std::size_t batch_size = 64;

/// A bit for each of a batch.
using Chosen = std::uint64_t;

/// The first so many of a batch, or all.
[[nodiscard]] constexpr Chosen first_of_batch(std::size_t count) {
    return count < batch_size ? (Chosen{1} << count) - 1 : ~Chosen{0};
}

/// A number for each of a batch.
struct alignas(64) Row : std::array<float, batch_size> {};

/// A vector for each of a batch.
struct Rows {
    Row x;
    Row y;
    Row z;

    [[nodiscard]] Vec3 get(std::size_t i) const { return {x[i], y[i], z[i]}; }

    void set(std::size_t i, Vec3 value) {
        x[i] = value.x;
        y[i] = value.y;
        z[i] = value.z;
    }
};

template <class Visit>
void for_each_chosen(Chosen chosen, Visit visit) {
    for (; chosen != 0; chosen &= chosen - 1)
        visit(static_cast<std::size_t>(std::countr_zero(chosen)));
}

} // namespace motes::detail
