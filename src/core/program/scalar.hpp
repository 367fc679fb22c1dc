#pragma once

#include "core/program/inline.hpp"
#include "core/program/program.hpp"
#include "core/program/waves.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

// The number type of one lane, in plain C++. It is the reference for every SIMD target.
namespace motes::detail::scalar {

using Real = float;
using Bits = std::uint32_t;
using Mask = bool;

inline constexpr SimdTarget target = SimdTarget::scalar;
inline constexpr std::size_t lanes = 1;

// clang-format off
inline Mask equal(Real a, Real b) { return a == b; }
inline bool all(Mask a) { return a; }
inline bool any(Mask a) { return a; }
inline Real select(Mask a, Real then, Real other) { return a ? then : other; }
/// A bit for each lane, from the lowest.
inline std::uint32_t bits_of(Mask a) { return a ? 1 : 0; }
inline Mask mask_of(std::uint32_t bits) { return (bits & 1U) != 0; }
/// Each lane takes the number of the lane that `order` names there.
inline Real permuted(Real a, Bits /*order*/) { return a; }

/// `min` and `max` give `b` if either is a NaN.
inline Real min(Real a, Real b) { return a < b ? a : b; }
inline Real max(Real a, Real b) { return a > b ? a : b; }
inline Real abs(Real a) { return std::fabs(a); }
inline Real sqrt(Real a) { return std::sqrt(a); }
inline Real floor(Real a) { return std::floor(a); }
inline Real if_less(Real a, Real b, Real then, Real other) { return a < b ? then : other; }
inline Real if_less_equal(Real a, Real b, Real then, Real other) { return a <= b ? then : other; }
inline Real if_equal(Real a, Real b, Real then, Real other) { return a == b ? then : other; }

inline Bits to_bits(Real a) { return std::bit_cast<Bits>(a); }
inline Real from_bits(Bits a) { return std::bit_cast<Real>(a); }
/// For an integer below 2^24.
inline Real to_real(Bits a) { return static_cast<Real>(static_cast<std::int32_t>(a)); }
template <int count> Bits shift_left(Bits a) { return a << count; }
template <int count> Bits shift_right(Bits a) { return a >> count; }

inline Real load(const float* from) { return *from; }
inline void store(Real a, float* to) { *to = a; }
inline void prefetch(const float* /*array*/, std::size_t /*index*/) {}
inline void finish_streaming() {}
// clang-format on

/// Writes `first` + i for each bit i of 16 that is set. There is room for 16 words.
inline void list_bits(std::uint32_t bits, std::uint32_t first, void* to) {
    auto* next = static_cast<std::uint32_t*>(to);
    for (; bits != 0; bits &= bits - 1) *next++ = first + std::countr_zero(bits);
}

inline void copy_record(const float* from, float* to) {
    std::memcpy(to, from, record_words * sizeof(float));
}

/// Transposes each square of 4 by 4 numbers, in one block of four arrays.
inline void transpose_quads(const std::array<float*, 4>& arrays) {
    for (std::size_t i = 0; i < block_rows; ++i) {
        for (std::size_t part = 0; part < i % 4; ++part)
            std::swap(arrays[part][i], arrays[i % 4][i - i % 4 + part]);
    }
}

/// Each lane's words become a record, `stride` words after the one before.
template <bool streaming, std::size_t stride = record_words>
void store_records(const Real (&words)[record_words], float* to) {
    for (const Real word : words) *to++ = word;
}

#include "core/program/vector.inl"

#include "core/program/elementary.inl"
#include "core/program/ops.inl"

} // namespace motes::detail::scalar
