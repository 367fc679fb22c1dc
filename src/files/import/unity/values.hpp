#pragma once

#include "files/import/spline.hpp"
#include "files/import/unity/yaml.hpp"

#include <array>
#include <cmath>

namespace motes::detail::unity {

/// Unity's MinMaxCurve: each particle makes one draw between two splines, which may be the same.
struct Varying {
    Spline low{};
    Spline high{};

    [[nodiscard]] static Varying steady(double value) {
        return {Spline::steady(value), Spline::steady(value)};
    }

    [[nodiscard]] bool is_random() const { return low.to_value() != high.to_value(); }
    [[nodiscard]] bool is_curve() const { return !low.is_flat() || !high.is_flat(); }
    [[nodiscard]] bool is_constant() const { return !is_curve() && !is_random(); }
    [[nodiscard]] bool is(double value) const;
    [[nodiscard]] double least() const { return std::min(low.low(), high.low()); }
    [[nodiscard]] double most() const { return std::max(low.high(), high.high()); }
    [[nodiscard]] double mean() const;

    [[nodiscard]] Varying times(double factor) const {
        return {low.times(factor), high.times(factor)};
    }
    /// With no key outside these.
    [[nodiscard]] Varying within(double least, double most = HUGE_VAL) const;
    /// With its times from 0 to 1 moved to these.
    [[nodiscard]] Varying between(double first, double last) const;
    /// Halfway between the two, for what Unity draws anew in each frame.
    [[nodiscard]] Varying averaged() const;

    [[nodiscard]] Value to_value(const std::string& over = {}) const;
};

/// It may be a plain number, as many were in old files.
[[nodiscard]] Varying read_varying(const Node& node, double fallback = 0);

/// Three members of a module.
[[nodiscard]] std::array<Varying, 3>
read_axes(const Node& module, std::array<std::string_view, 3> names, double fallback = 0);

[[nodiscard]] bool are_all(std::span<const Varying> parts, double value);

/// Unity's MinMaxGradient, likewise.
struct Colors {
    Gradient low{};
    Gradient high{};
    bool is_picked = false; ///< Each particle takes one place in the gradient.

    [[nodiscard]] bool is_curve() const {
        return !is_picked && (!low.is_flat() || !high.is_flat());
    }
    [[nodiscard]] Colors times(Color tint) const {
        return {low.times(tint), high.times(tint), is_picked};
    }
    [[nodiscard]] Colors opaque() const;
    [[nodiscard]] Value to_value(const std::string& over = {}) const;
};

/// White if the node is missing.
[[nodiscard]] Colors read_colors(const Node& node);

/// A value of colours, each of them multiplied by an expression.
[[nodiscard]] Value colors_times(Value colors, const std::string& factor);

/// As "vec3(1, 0, 0)", for a constant of any size.
[[nodiscard]] std::string constant_expression(const Value& constant);

} // namespace motes::detail::unity
