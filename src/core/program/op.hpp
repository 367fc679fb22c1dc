#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// From the best to plain C++. All give the same bits, but for the bits of a NaN.
enum class SimdTarget : std::uint8_t { avx512, avx2, sse4, neon, wasm, scalar };
inline constexpr std::array simd_names{"avx512", "avx2", "sse4", "neon", "wasm", "scalar"};

/// An operation on 32-bit lanes. Its meaning is the overload of `body` in ops.inl.
enum class Op : std::uint8_t {
    copy,
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    abs,
    sqrt,
    floor,
    if_less,
    if_less_equal,
    if_equal,
    multiply_add,
    mix,
    mix_colors,
    ramp,
    life_share,
    sin_cos,
    atan2,
    exp,
    log,
    hash,
    random,
    count_of,
    normalize,
    rotate,
    blend_poses,
    scatter,
    curl_2d,
    curl_3d,
    drag_terms,
    move,
    point_velocity,
    judge_shift,
    course,
    pack_color,
    sprite,
    fading_sprite,
    /// Has no body: the interpreter's owner runs it. Its operands are in collide/swept_paths.hpp.
    collide,
    /// Has no body either. Gives the four numbers of a row of `Bank::table`. It stays the last.
    look_up,
};

/// Of those with a body.
inline constexpr std::size_t op_count = static_cast<std::size_t>(Op::fading_sprite) + 1;
inline constexpr std::size_t max_op_inputs = 19;
inline constexpr std::size_t max_op_outputs = 8;

/// Whether its one output is an array of draw records.
constexpr bool writes_records(Op op) {
    return op == Op::sprite || op == Op::fading_sprite;
}

/// The 32-bit words of a `Billboard`. Every draw record has a multiple of them.
inline constexpr std::size_t record_words = 8;
inline constexpr std::size_t sprite_words = 3 * record_words;

struct Signature {
    std::uint8_t inputs = 1;
    std::uint8_t outputs = 1;
    /// The columns of upcoming blocks that it prefetches, if it is nearly all of a program.
    std::uint8_t prefetches = 0;
    /// How many of its first inputs and outputs are often a block's first columns. Its loop then
    /// needs one address for all of those.
    std::uint8_t in_place = 0;
    /// Its loop runs from the last block to the first, as a step's chunks do.
    bool descends = false;
};

constexpr Signature signature(Op op) {
    switch (op) {
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::min:
    case Op::max:
    case Op::atan2:
    case Op::hash:
    case Op::random: return {2, 1};
    case Op::if_less:
    case Op::if_less_equal:
    case Op::if_equal: return {4, 1};
    case Op::multiply_add:
    case Op::mix:
    case Op::life_share:
    case Op::ramp: return {3, 1};
    case Op::mix_colors: return {9, 4};
    case Op::sin_cos: return {1, 2};
    case Op::normalize: return {3, 4};
    case Op::rotate: return {7, 3};
    case Op::blend_poses: return {17, 8};
    case Op::scatter: return {5, 3};
    case Op::curl_2d: return {3, 2};
    case Op::curl_3d: return {4, 3};
    case Op::drag_terms: return {2, 3};
    case Op::move: return {16, 8, 8, 7, true};
    case Op::point_velocity: return {7, 3};
    case Op::judge_shift: return {14, 5};
    case Op::course: return {19, 2};
    case Op::pack_color: return {4, 2};
    case Op::look_up: return {1, 4};
    case Op::sprite: return {11, 1, 8};
    case Op::fading_sprite: return {18, 1, 6};
    case Op::collide: return {36, 16};
    default: return {1, 1}; // A kernel does not compile unless this fits its op's body.
    }
}

/// A way in which an op is often used, and which has a kernel of its own. Each has a bit for an
/// input.
struct Usage {
    std::uint32_t steady = 0;  ///< The same for all particles, so that it stays in a register.
    std::uint32_t varying = 0; ///< An array.

    constexpr bool operator==(const Usage&) const = default;
};

/// The first of an op's that fits is taken. Its last asks for nothing, and so always does.
using Usages = std::array<Usage, 4>;

constexpr Usages usages(Op op) {
    switch (op) {
    case Op::mix: return {{{0b011, 0b100}}};
    case Op::mix_colors: return {{{0b1111'1111, 0b1'0000'0000}, {0b1111'0000, 0b1'0000'0111}}};
    case Op::ramp: return {{{0b110, 0b001}}};
    case Op::life_share: return {{{0b100, 0b011}}};
    case Op::rotate: return {{{0b1111, 0b111'0000}, {0, 0b111'1111}}};
    case Op::point_velocity: return {{{0b1111, 0b111'0000}}};
    case Op::judge_shift: return {{{0b11'0'00000000000, 0b11111111111}}};
    case Op::blend_poses: return {{{0b11111111'11111111'0, 0b1}}};
    case Op::scatter: return {{{0b111, 0b11'000}}};
    case Op::move:
        return {{{0b11111'111'00000000, 0b1111111},              // All feel the same forces,
                 {0b11111'000'00000000, 0b1111111},              // or each its own,
                 {0b01000'111'00000000, 0b00110'000'01111111}}}; // or has its own time or drag.
    case Op::course: return {{{0b1111111111111'000000, 0b111111}}};
    case Op::sprite: return {{{0b11'000000000, 0b111}, {0b10'000000000, 0b01'0000'11'111}}};
    case Op::fading_sprite: return {{{0b111111111111'000000, 0b1111}}};
    default: return {};
    }
}

/// `signature` or `usages` as an array, which is quicker where the op is known only at run time.
template <auto describe>
inline constexpr auto of_each_op = [] {
    std::array<decltype(describe(Op::copy)), static_cast<std::size_t>(Op::look_up) + 1> all{};
    for (std::size_t op = 0; op < all.size(); ++op) all[op] = describe(static_cast<Op>(op));
    return all;
}();

/// Steps, bursts and deaths are due within this share of a step of their time.
inline constexpr double step_tolerance = 1e-3;

} // namespace motes::detail
