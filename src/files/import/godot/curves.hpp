#pragma once

#include "files/import/convert/curve_range.hpp"
#include "files/import/convert/gradient.hpp"
#include "files/import/godot/object.hpp"

namespace motes::detail::godot {

/// A draw for each particle, times a curve over its life.
struct Setting {
    MinMax range{};
    Spline curve = Spline::steady(1);

    [[nodiscard]] bool is_zero() const { return curves().least() == 0 && high() == 0; }
    [[nodiscard]] CurveRange curves() const {
        return {curve.times(range.min), curve.times(range.max)};
    }
    [[nodiscard]] double high() const { return curves().most(); }
    [[nodiscard]] Setting times(double factor) const { return {range.times(factor), curve}; }

    /// A number, a range, a curve, or a range between two curves. No key is below `least`.
    [[nodiscard]] Value to_value(double least = -1e30) const {
        return curves().within(least).to_value();
    }
};

/// The `Curve` that a property holds, by itself or in a texture. Of a `CurveXYZTexture`, that of
/// the axis.
[[nodiscard]] std::optional<Spline> curve_in(const Object& owner, std::string_view key,
                                             std::size_t axis = 0);

/// Likewise, a `Gradient`.
[[nodiscard]] std::optional<Gradient> gradient_in(const Object& owner, std::string_view key);

/// A linear gradient that follows the function from 0 to 1. It has those keys that it needs of the
/// other's, and of samples between them.
[[nodiscard]] Gradient resampled(const Gradient& keyed, const std::function<Color(double)>& color);

/// The rate at which t × curve(t) changes.
[[nodiscard]] Spline slope_of_product(const Spline& curve);

} // namespace motes::detail::godot
