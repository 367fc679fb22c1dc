#pragma once

#include "core/program/graph.hpp"
#include "core/program/inline.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

// Arithmetic on the tracing type. A sum with 0 and a product with 0 or 1 record nothing.
namespace motes::detail {

inline constexpr float pi = 3.14159265F;
inline constexpr float radians_per_degree = pi / 180;

template <Op op, class... Inputs>
std::array<Real, signature(op).outputs> apply(const Inputs&... inputs) {
    static_assert(sizeof...(Inputs) == signature(op).inputs);
    std::array<Real, signature(op).outputs> outputs;
    Graph::apply(op, std::array<Real, sizeof...(Inputs)>{Real(inputs)...}, outputs);
    return outputs;
}

Real operator+(Real a, Real b);
Real operator-(Real a, Real b);
Real operator-(Real a);
Real operator*(Real a, Real b);
Real operator/(Real a, Real b);

// clang-format off
/// `min` and `max` give `b` if either is a NaN.
inline Real min(Real a, Real b) { return apply<Op::min>(a, b)[0]; }
inline Real max(Real a, Real b) { return apply<Op::max>(a, b)[0]; }
inline Real abs(Real a) { return apply<Op::abs>(a)[0]; }
inline Real sqrt(Real a) { return apply<Op::sqrt>(a)[0]; }
inline Real floor(Real a) { return apply<Op::floor>(a)[0]; }
inline Real exp(Real a) { return apply<Op::exp>(a)[0]; }
inline Real log(Real a) { return apply<Op::log>(a)[0]; }
inline Real atan2(Real y, Real x) { return apply<Op::atan2>(y, x)[0]; }

/// An integer, held in a float's bits.
inline Real integer(std::uint32_t value) { return std::bit_cast<float>(value); }

/// Joins two integers into one that looks random.
inline Real hash(Real key, Real salt) { return apply<Op::hash>(key, salt)[0]; }

/// A number from 0 up to 1 that depends on nothing but the two integers.
inline Real random(Real key, std::uint32_t salt) { return apply<Op::random>(key, integer(salt))[0]; }
// clang-format on

/// `max(0, a)`, which records nothing if `a` is known not to be negative.
Real at_least_zero(Real a);

Real pow(Real base, Real exponent);
Real if_less(Real a, Real b, Real then, Real otherwise);
Real if_less_equal(Real a, Real b, Real then, Real otherwise);
Real if_equal(Real a, Real b, Real then, Real otherwise);

/// a × b + c as one op, rounded twice.
Real multiply_add(Real a, Real b, Real c);
Real mix(Real a, Real b, Real t);

/// From 0 to 1, with no slope at either.
Real smooth(Real t);

struct SinCos {
    Real sin;
    Real cos;
};

SinCos sin_cos(Real radians);

// Tracing is not hot, so nothing of it is forced inline.
#pragma push_macro("MOTES_INLINE")
#undef MOTES_INLINE
#define MOTES_INLINE inline
#include "core/program/vector.inl"
#pragma pop_macro("MOTES_INLINE")

struct Quaternion {
    Vector axis{};
    Real w = 1.0F;
};

struct Polar {
    Vector direction; ///< Zero for a zero vector.
    Real length;
};

Polar polar(const Vector& vector);

/// The vector's direction, or `fallback` if it is zero.
Vector direction_or(const Vector& vector, const Vector& fallback);

/// Whether both are known to be the same.
bool same(const Vector& a, const Vector& b);

/// a × scale + b.
Vector multiply_add(const Vector& a, Real scale, const Vector& b);
Vector rotate(const Quaternion& rotation, const Vector& vector);

/// The unit vector that leans from the unit `axis` by the angle whose cosine is 1 - `drop`, and is
/// `turns` of the way round it.
Vector lean(const Vector& axis, Real drop, Real turns);

/// Turns as `b` does, and then as `a`.
Quaternion operator*(const Quaternion& a, const Quaternion& b);

Quaternion inverse(const Quaternion& rotation);

/// Scales by a factor along each of three axes.
struct Stretch {
    Vector factors{};
    Quaternion axes{}; ///< Takes x, y and z to them.
};

/// Maps one space into another: stretches, scales, turns, then moves.
struct Frame {
    Vector origin{};
    Quaternion rotation{};
    Real scale = 1.0F;
    std::vector<Stretch> stretches{}; ///< They act in order.

    /// Only turns it.
    [[nodiscard]] Vector direction(const Vector& v) const { return rotate(rotation, v); }
    [[nodiscard]] Vector offset(const Vector& v) const;
    [[nodiscard]] Vector point(const Vector& v) const;

    /// What its stretches alone make of a vector of the space that it maps into, and the reverse.
    [[nodiscard]] Vector stretched(const Vector& v) const;
    [[nodiscard]] Vector unstretched(const Vector& v) const;

    [[nodiscard]] Frame inverse() const;
};

/// Maps as `inner` does, and then as `outer`.
Frame operator*(const Frame& outer, const Frame& inner);

} // namespace motes::detail
