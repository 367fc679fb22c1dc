#pragma once

#include "program/scope.hpp"

#include <motes/effect.hpp>

namespace motes::detail {

/// Scales along each axis. The frame's own scale is the median of the three.
[[nodiscard]] Frame scaling(const Vector& factors);

/// About a unit axis.
[[nodiscard]] Quaternion turning_about(const Vector& axis, Real degrees);

/// The least rotation that takes +y to a unit vector.
[[nodiscard]] Quaternion tilt_to(const Vector& up);

/// About x, then y, then z.
[[nodiscard]] Quaternion turning_by(const Vector& degrees);

/// Traces a field that takes a number or a vector, and refuses any other value.
[[nodiscard]] Parts trace_number_or_vector(const Value& value, const Field& field,
                                           const Place& place, Scope& scope);

/// `owner` is the place of the emitter that has it.
[[nodiscard]] Frame trace_transform(const EmitterTransform& transform, bool is_flat,
                                    const Place& owner, Scope& scope);

} // namespace motes::detail
