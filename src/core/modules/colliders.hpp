#pragma once

#include "core/effect/field.hpp"

#include <motes/bodies.hpp>

#include <array>
#include <span>

namespace motes::detail {

/// A kind of an effect's own colliders.
struct ColliderType {
    Kind kind{};
    /// Takes the values of its fields, in their order: three numbers each, of which a field that is
    /// a number has only the first.
    Geometry (*make)(std::span<const Vec3> values) = nullptr;
};

inline constexpr std::size_t max_collider_fields = 4;

[[nodiscard]] std::span<const ColliderType* const> collider_types();

} // namespace motes::detail
