#pragma once

#include "files/import/convert/curve_range.hpp"
#include "files/import/convert/gradient.hpp"
#include "files/import/unity/yaml.hpp"

#include <array>
#include <cmath>

namespace motes::detail::unity {

/// Unity's MinMaxCurve. It may be a plain number, as many were in old files.
[[nodiscard]] CurveRange read_curve(const Node& node, double fallback = 0);

/// Three members of a module.
[[nodiscard]] std::array<CurveRange, 3>
read_axes(const Node& module, std::array<std::string_view, 3> names, double fallback = 0);

[[nodiscard]] bool are_all(std::span<const CurveRange> parts, double value);

/// Unity's MinMaxGradient: each particle makes one draw between two gradients.
struct GradientRange {
    Gradient low{};
    Gradient high{};
    bool is_picked = false; ///< Each particle takes one place in the gradient.

    [[nodiscard]] bool is_curve() const {
        return !is_picked && (!low.is_flat() || !high.is_flat());
    }
    [[nodiscard]] GradientRange times(Color tint) const {
        return {low.times(tint), high.times(tint), is_picked};
    }
    [[nodiscard]] GradientRange opaque() const;
    [[nodiscard]] Value to_value(const std::string& over = {}) const;
};

/// White if the node is missing.
[[nodiscard]] GradientRange read_colors(const Node& node);

/// A value of colours, each of them multiplied by an expression.
[[nodiscard]] Value colors_times(Value colors, const std::string& factor);

} // namespace motes::detail::unity
