#include "core/program/real.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

bool is_zero(const Vector& v) {
    return v.x.is(0) && v.y.is(0) && v.z.is(0);
}

Vector stretch(const std::vector<Stretch>& stretches, Vector v) {
    for (const auto& [by, axes] : stretches) {
        const Vector own = rotate(inverse(axes), v);
        v = rotate(axes, {own.x * by.x, own.y * by.y, own.z * by.z});
    }
    return v;
}

template <Op op>
Real choose(Real a, Real b, Real then, Real otherwise) {
    if (then.same_as(otherwise)) return then;
    if (a.is_constant() && b.is_constant()) {
        return apply<op>(a, b, 1.0F, 0.0F)[0].is(1) ? then : otherwise;
    }
    return apply<op>(a, b, then, otherwise)[0];
}

/// Whether it is known to be between 0 and 1.
bool is_share(Real a) {
    const std::optional<Real::Source> source = a.source();
    return source &&
           (source->op == Op::ramp || source->op == Op::random || source->op == Op::life_share);
}

/// It may still be a NaN.
bool is_never_negative(Real a, int depth) {
    if (a.is_constant()) return a.constant() >= 0;
    const std::optional<Real::Source> source = a.source();
    if (!source || depth == 0) return false;
    const auto holds = [&](std::size_t i) {
        return is_never_negative(source->inputs[i], depth - 1);
    };
    const std::size_t part = source->output;
    switch (source->op) {
    case Op::add:
    case Op::multiply:
    case Op::min: return holds(0) && holds(1);
    case Op::max: return source->inputs[0].is(0) || holds(1);
    case Op::multiply_add: return holds(0) && holds(1) && holds(2);
    case Op::mix: return is_share(source->inputs[2]) && holds(0) && holds(1);
    case Op::mix_colors: return is_share(source->inputs[8]) && holds(part) && holds(part + 4);
    default: return source->op == Op::abs || source->op == Op::sqrt || is_share(a);
    }
}

} // namespace

Real operator+(Real a, Real b) {
    if (a.is(0)) return b;
    return b.is(0) ? a : apply<Op::add>(a, b)[0];
}

Real operator-(Real a, Real b) {
    return b.is(0) ? a : apply<Op::subtract>(a, b)[0];
}

Real operator-(Real a) {
    return 0.0F - a;
}

Real operator*(Real a, Real b) {
    if (a.is(0) || b.is(1)) return a;
    if (b.is(0) || a.is(1)) return b;
    return apply<Op::multiply>(a, b)[0];
}

Real operator/(Real a, Real b) {
    return b.is(1) ? a : apply<Op::divide>(a, b)[0];
}

Real at_least_zero(Real a) {
    constexpr int deepest = 8;
    return is_never_negative(a, deepest) ? a : max(0.0F, a);
}

Real pow(Real base, Real exponent) {
    if (exponent.is(0.5F)) return sqrt(base);
    // A small whole power is exact as a product, and has a meaning for a negative base.
    const float size = std::fabs(exponent.constant());
    if (exponent.is_constant() && size <= 64 && size == std::floor(size)) {
        Real product = 1.0F;
        for (auto bits = static_cast<unsigned>(size); bits != 0; bits >>= 1U) {
            if ((bits & 1U) != 0) product = product * base;
            base = base * base;
        }
        return exponent.constant() < 0 ? 1.0F / product : product;
    }
    return if_equal(exponent, 0.0F, 1.0F, exp(exponent * log(base)));
}

Real if_less(Real a, Real b, Real then, Real otherwise) {
    return choose<Op::if_less>(a, b, then, otherwise);
}

Real if_less_equal(Real a, Real b, Real then, Real otherwise) {
    return choose<Op::if_less_equal>(a, b, then, otherwise);
}

Real if_equal(Real a, Real b, Real then, Real otherwise) {
    return choose<Op::if_equal>(a, b, then, otherwise);
}

Real multiply_add(Real a, Real b, Real c) {
    const bool simple = a.is(0) || b.is(0) || c.is(0) || a.is(1) || b.is(1);
    if (simple || (!a.varies() && !b.varies())) return a * b + c;
    return apply<Op::multiply_add>(a, b, c)[0];
}

Real mix(Real a, Real b, Real t) {
    if (a.same_as(b) || t.is(0)) return a;
    if (t.is(1)) return b;
    return a.is(0) ? b * t : apply<Op::mix>(a, b, t)[0];
}

Real smooth(Real t) {
    const Real slope = multiply_add(t, -2.0F, 3.0F);
    return t * t * slope;
}

SinCos sin_cos(Real radians) {
    const auto [sin, cos] = apply<Op::sin_cos>(radians);
    return {sin, cos};
}

Polar polar(const Vector& vector) {
    const auto [x, y, z, size] = apply<Op::normalize>(vector.x, vector.y, vector.z);
    return {{x, y, vector.z.is(0) ? vector.z : z}, size};
}

Vector direction_or(const Vector& vector, const Vector& fallback) {
    const Polar found = polar(vector);
    return if_less(found.length, 1e-18F, fallback, found.direction);
}

bool same(const Vector& a, const Vector& b) {
    const auto alike = [](Real x, Real y) { return x.same_as(y) || (x.is(0) && y.is(0)); };
    return alike(a.x, b.x) && alike(a.y, b.y) && alike(a.z, b.z);
}

Vector multiply_add(const Vector& a, Real scale, const Vector& b) {
    return {multiply_add(a.x, scale, b.x), multiply_add(a.y, scale, b.y),
            multiply_add(a.z, scale, b.z)};
}

Vector rotate(const Quaternion& rotation, const Vector& vector) {
    if (is_zero(vector) || is_zero(rotation.axis)) return vector;
    const Vector& axis = rotation.axis;
    const auto [x, y, z] =
        apply<Op::rotate>(axis.x, axis.y, axis.z, rotation.w, vector.x, vector.y, vector.z);
    return {x, y, z};
}

Vector lean(const Vector& axis, Real drop, Real turns) {
    if (drop.is(0)) return axis;
    const auto [x, y, z] = apply<Op::scatter>(axis.x, axis.y, axis.z, drop, turns * (2 * pi));
    return {x, y, z};
}

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {b.axis * a.w + a.axis * b.w + cross(a.axis, b.axis), a.w * b.w - dot(a.axis, b.axis)};
}

Quaternion inverse(const Quaternion& rotation) {
    return {Vector{} - rotation.axis, rotation.w};
}

Vector Frame::offset(const Vector& v) const {
    return direction(stretch(stretches, v) * scale);
}

Vector Frame::point(const Vector& v) const {
    const Vector own = stretch(stretches, v);
    if (is_zero(own) || is_zero(rotation.axis) || scale.is_constant())
        return multiply_add(direction(own), scale, origin);
    const Vector& axis = rotation.axis;
    const auto [x, y, z] = apply<Op::transform>(axis.x, axis.y, axis.z, rotation.w, scale, origin.x,
                                                origin.y, origin.z, own.x, own.y, own.z);
    return {x, y, z};
}

Vector Frame::stretched(const Vector& v) const {
    if (stretches.empty()) return v;
    return direction(stretch(stretches, rotate(detail::inverse(rotation), v)));
}

Vector Frame::unstretched(const Vector& v) const {
    return stretch(inverse().stretches, v);
}

Frame Frame::inverse() const {
    Frame back{{}, detail::inverse(rotation), 1.0F / scale};
    for (const auto& each : stretches) {
        const auto [x, y, z] = each.factors;
        back.stretches.push_back({{1.0F / x, 1.0F / y, 1.0F / z}, rotation * each.axes});
    }
    std::ranges::reverse(back.stretches);
    back.origin = Vector{} - back.offset(origin);
    return back;
}

Frame operator*(const Frame& outer, const Frame& inner) {
    Frame both{outer.point(inner.origin), outer.rotation * inner.rotation,
               outer.scale * inner.scale, inner.stretches};
    for (const Stretch& each : outer.stretches)
        both.stretches.push_back({each.factors, inverse(inner.rotation) * each.axes});
    return both;
}

} // namespace motes::detail
