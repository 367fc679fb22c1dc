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
    transform,
    axes,
    blend_poses,
    scatter,
    curl_2d,
    curl_3d,
    drag_terms,
    move,
    extrapolate,
    point_velocity,
    judge_shift,
    course,
    pack_color,
    sprite,
    fading_sprite,
    // Each of these is two ops in one, as `fusions` says.
    multiply_add,
    multiply_multiply,
    multiply_subtract,
    subtract_product,
    sum_of_products,
    scaled_sum_of_products,
    difference_of_products,
    add_add,
    subtract_multiply,
    subtract_multiply_add,
    if_less_multiply,
    mix_multiply,
    ramp_mix,
    ramp_mix_multiply,
    ramp_mix_colors,
    saturate,
    clamp,
    random_range,
    clamped_random_range,
    /// Has no body: the interpreter's owner runs it. Its operands are in collide/swept_paths.hpp.
    collide,
    /// Has no body either. Gives the four numbers of a row of `Bank::table`. It stays the last.
    look_up,
};

/// Of those with a body.
inline constexpr std::size_t op_count = static_cast<std::size_t>(Op::collide);
inline constexpr std::size_t max_op_inputs = 19;
inline constexpr std::size_t max_op_outputs = 9;

/// An op that gives the same bits as one op whose result is an input of another, and spares storing
/// that result. Its inputs are the inner op's, and then the outer op's other ones.
struct Fusion {
    Op fused;
    Op inner;
    Op outer;
    std::uint8_t input; ///< Of the outer op.
};

/// In the order of `Op`. Lowering takes the first that fits.
inline constexpr std::array fusions{
    Fusion{Op::multiply_add, Op::multiply, Op::add, 0},
    Fusion{Op::multiply_multiply, Op::multiply, Op::multiply, 0},
    Fusion{Op::multiply_subtract, Op::multiply, Op::subtract, 0},
    Fusion{Op::subtract_product, Op::multiply, Op::subtract, 1},
    Fusion{Op::sum_of_products, Op::multiply, Op::multiply_add, 2},
    Fusion{Op::scaled_sum_of_products, Op::sum_of_products, Op::multiply, 0},
    Fusion{Op::difference_of_products, Op::multiply, Op::multiply_subtract, 2},
    Fusion{Op::add_add, Op::add, Op::add, 0},
    Fusion{Op::subtract_multiply, Op::subtract, Op::multiply, 0},
    Fusion{Op::subtract_multiply_add, Op::subtract, Op::multiply_add, 0},
    Fusion{Op::if_less_multiply, Op::if_less, Op::multiply, 0},
    Fusion{Op::mix_multiply, Op::mix, Op::multiply, 0},
    Fusion{Op::ramp_mix, Op::ramp, Op::mix, 2},
    Fusion{Op::ramp_mix_multiply, Op::ramp_mix, Op::multiply, 0},
    Fusion{Op::ramp_mix_colors, Op::ramp, Op::mix_colors, 8},
    Fusion{Op::saturate, Op::max, Op::min, 0},
    Fusion{Op::clamp, Op::max, Op::min, 1},
    Fusion{Op::random_range, Op::random, Op::multiply_add, 0},
    Fusion{Op::clamped_random_range, Op::random_range, Op::clamp, 1},
};

constexpr bool is_fused(Op op) {
    return op >= fusions.front().fused && op <= fusions.back().fused;
}

constexpr Fusion fusion_of(Op op) {
    return fusions[static_cast<std::size_t>(op) - static_cast<std::size_t>(fusions.front().fused)];
}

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
    /// How many of its first inputs are often a block's first columns. Its loop then needs one
    /// address for all of those.
    std::uint8_t leading = 0;
    /// As many outputs then replace them, and its loop runs from the last block to the first, as a
    /// step's chunks do.
    bool is_in_place = false;

    [[nodiscard]] constexpr std::size_t in_place() const { return is_in_place ? leading : 0; }
};

constexpr Signature signature(Op op) {
    if (is_fused(op)) {
        const Signature outer = signature(fusion_of(op).outer);
        return {static_cast<std::uint8_t>(signature(fusion_of(op).inner).inputs + outer.inputs - 1),
                outer.outputs};
    }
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
    case Op::mix:
    case Op::life_share:
    case Op::ramp: return {3, 1};
    case Op::mix_colors: return {9, 4};
    case Op::sin_cos: return {1, 2};
    case Op::normalize: return {3, 4};
    case Op::rotate: return {7, 3};
    case Op::transform: return {11, 3};
    case Op::axes: return {4, 9};
    case Op::blend_poses: return {17, 8};
    case Op::scatter: return {5, 3};
    case Op::curl_2d: return {3, 2};
    case Op::curl_3d: return {4, 3};
    case Op::drag_terms: return {2, 3};
    case Op::move: return {16, 8, 8, 7, true};
    case Op::extrapolate: return {15, 5, 8, 7};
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
    case Op::mix_colors: return {{{0b1111'1111, 0b1'0000'0000}}};
    case Op::ramp: return {{{0b110, 0b001}}};
    case Op::ramp_mix:
    case Op::ramp_mix_multiply: return {{{0b1'0'110, 0b001}}};
    case Op::ramp_mix_colors: return {{{0b1111'1111'110, 0b001}, {0b1111'0000'110, 0b0111'001}}};
    case Op::clamped_random_range: return {{{0b11'11'10, 0b01}}};
    case Op::transform: return {{{0b1111'1111, 0b111'0000'0000}}};
    case Op::life_share: return {{{0b100, 0b011}}};
    case Op::rotate:
    case Op::point_velocity: return {{{0b1111, 0b111'0000}}};
    case Op::judge_shift: return {{{0b11'0'00000000000, 0b11111111111}}};
    case Op::blend_poses: return {{{0b11111111'11111111'0, 0b1}}};
    case Op::scatter: return {{{0b111, 0b11'000}}};
    case Op::move:
        return {{{0b11111'111'00000000, 0b1111111},              // All feel the same forces,
                 {0b11111'000'00000000, 0b1111111},              // or each its own,
                 {0b01000'111'00000000, 0b00110'000'01111111}}}; // or has its own time or drag.
    case Op::extrapolate: return {{{0b1111'111'00000000, 0b1111111}}};
    case Op::curl_2d: return {{{0b100, 0b011}}};
    case Op::curl_3d: return {{{0b1000, 0b0111}}};
    case Op::course: return {{{0b1111111111111'000000, 0b111111}}};
    case Op::sprite: return {{{0b1'0000000000, 0b11111}}};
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
