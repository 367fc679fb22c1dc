#pragma once

#include "core/modules/shape.hpp"

// The fields that stretch and turn a shape, and nothing else of its emitter.
namespace motes::detail::placing {

inline constexpr Field scale{.name = "scale",
                             .type = FieldType::vector,
                             .initial = {1, 1, 1},
                             .min = 0,
                             .help = "Stretches the shape and `outward`, and not the particles.",
                             .group = "Placing"};
inline constexpr Field rotation{
    .name = "rotation",
    .type = FieldType::vector,
    .unit = "degrees",
    .help = "Rotates the shape about x, y and z, after `scale`. In 2D only z counts.",
    .group = "Placing"};

/// A point of the shape, with those of the two fields that it has.
[[nodiscard]] ShapePoint sample(const ShapeType& type, const Settings& settings);

} // namespace motes::detail::placing
