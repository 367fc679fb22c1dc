#pragma once

#include "effect/field.hpp"
#include "modules/settings.hpp"

#include <span>

namespace motes::detail {

/// A particle's place on a shape, in the instance's space.
struct ShapePoint {
    Vector position{};
    Vector outward{}; ///< Of length 1.
};

struct ShapeType {
    Kind kind{};
    ShapePoint (*body)(const Settings& settings) = nullptr;
};

[[nodiscard]] std::span<const ShapeType* const> shape_types();

/// An even choice among the unit vectors of the ground plane, x–z; in 2D, of x–y. Takes draw 0.
[[nodiscard]] Vector any_bearing(const Settings& settings);

/// An even choice among all unit vectors; in 2D, among those of x–y. Takes draws 0 and 1.
[[nodiscard]] Vector any_direction(const Settings& settings);

} // namespace motes::detail
