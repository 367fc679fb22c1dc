#pragma once

#include "core/compile/trace_look.hpp"

#include <array>

namespace motes::detail {

/// The `frame`, `next_frame` and `frame_mix` of a `Sprite`: its flipbook's, or its whole texture.
[[nodiscard]] std::array<Real, frame_values> trace_frames(RenderAttributes& attributes);

} // namespace motes::detail
