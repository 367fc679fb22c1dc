#include "files/import/convert/curve_range.hpp"

#include <set>

namespace motes::detail {
namespace {

double slope_at(const Spline& spline, double time, double side) {
    constexpr double step = 1e-6;
    return (spline.at(time + side * 2 * step) - spline.at(time + side * step)) / (side * step);
}

} // namespace

bool CurveRange::is(double value) const {
    return is_constant() && tidy(low.keys[0].value) == tidy(value);
}

double CurveRange::mean() const {
    constexpr int samples = 32;
    double sum = 0;
    for (int i = 0; i < samples; ++i)
        sum += low.at((i + 0.5) / samples) + high.at((i + 0.5) / samples);
    return sum / (2 * samples);
}

CurveRange CurveRange::between(double first, double last) const {
    const double span = std::max(last - first, 1e-3);
    CurveRange moved = *this;
    for (Spline* spline : {&moved.low, &moved.high}) {
        for (Spline::Key& key : spline->keys)
            key = {first + key.time * span, key.value, key.in / span, key.out / span};
    }
    return moved;
}

CurveRange CurveRange::averaged() const {
    if (!is_random()) return *this;
    std::set<double> times;
    for (const Spline* spline : {&low, &high}) {
        for (const Spline::Key& key : spline->keys) times.insert(key.time);
    }
    Spline middle{{}};
    for (const double time : times) {
        const auto slope = [&](double side) {
            return (slope_at(low, time, side) + slope_at(high, time, side)) / 2;
        };
        middle.keys.push_back({time, (low.at(time) + high.at(time)) / 2, slope(-1), slope(1)});
    }
    return {middle, middle};
}

Value CurveRange::to_value(const std::string& over) const {
    Value first = low.to_value(over);
    Value second = high.to_value(over);
    if (first == second) return first;
    if (!is_curve() && second.number < first.number) std::swap(first, second);
    return Value::range(std::move(first), std::move(second));
}

} // namespace motes::detail
