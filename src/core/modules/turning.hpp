#pragma once

#include "core/program/real.hpp"

namespace motes::detail {

/// About a unit axis.
[[nodiscard]] Quaternion turning_about(const Vector& about, Real degrees);

/// About x, then y, then z.
[[nodiscard]] Quaternion turning_by(const Vector& degrees);

} // namespace motes::detail
