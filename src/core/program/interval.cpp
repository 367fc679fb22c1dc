#include "core/program/interval.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace motes::detail {
namespace {

struct Interval {
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
};

Interval hull(Interval a, Interval b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

Interval sum(Interval a, Interval b) {
    return {a.least + b.least, a.most + b.most};
}

Interval negated(Interval a) {
    return {-a.most, -a.least};
}

Interval product(Interval a, Interval b) {
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
    const auto [least, most] = std::minmax({times(a.least, b.least), times(a.least, b.most),
                                            times(a.most, b.least), times(a.most, b.most)});
    return {least, most};
}

/// `visits_left` bounds the work, since a node is visited once for each way to it.
Interval interval_of(const Real& value, int& visits_left) {
    if (value.is_constant() && std::isfinite(value.constant()))
        return {value.constant(), value.constant()};
    const std::optional<Real::Source> source = value.source();
    if (!source || --visits_left < 0) return {};
    std::array<Interval, 4> in{};
    const auto& [op, output, inputs] = *source;
    if (op == Op::random || op == Op::ramp) return {0, 1};
    if (op == Op::sin_cos) return {-1, 1};
    for (std::size_t i = 0; i < std::min(inputs.size(), in.size()); ++i)
        in[i] = interval_of(inputs[i], visits_left);
    const auto [a, b, c, d] = in;
    switch (op) {
    case Op::add: return sum(a, b);
    case Op::subtract: return sum(a, negated(b));
    case Op::multiply: return product(a, b);
    case Op::multiply_add: return sum(product(a, b), c);
    case Op::divide: return b.least > 0 ? product(a, {1 / b.most, 1 / b.least}) : Interval{};
    case Op::min: return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Op::max: return {std::max(a.least, b.least), std::max(a.most, b.most)};
    case Op::abs: return {0, std::max(-a.least, a.most)};
    case Op::sqrt: return {0, std::sqrt(std::max(a.most, 0.0))};
    case Op::mix: return c.least >= 0 && c.most <= 1 ? hull(a, b) : Interval{};
    case Op::if_less:
    case Op::if_less_equal:
    case Op::if_equal: return hull(c, d);
    default: return {};
    }
}

} // namespace

double upper_bound(const Real& value) {
    int visits_left = 256;
    return interval_of(value, visits_left).most;
}

} // namespace motes::detail
