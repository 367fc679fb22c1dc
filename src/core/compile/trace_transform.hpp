#pragma once

#include "core/modules/turning.hpp"
#include "core/program/scope.hpp"

#include <motes/effect.hpp>

namespace motes::detail {

/// Scales along each axis. The frame's own scale is the median of the three.
[[nodiscard]] Frame scaling(const Vector& factors);

/// The least rotation that takes +y to a unit vector.
[[nodiscard]] Quaternion tilt_to(const Vector& up);

/// Traces a field that takes a number or a vector, and refuses any other value.
[[nodiscard]] Parts trace_number_or_vector(const Value& value, const Field& field,
                                           const Place& place, Scope& scope);

/// `owner` is the place of the emitter that has it.
[[nodiscard]] Frame trace_transform(const EmitterTransform& transform, bool is_flat,
                                    const Place& owner, Scope& scope);

} // namespace motes::detail
