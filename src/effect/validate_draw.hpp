#pragma once

#include "effect/fault.hpp"

#include <motes/draw.hpp>

#include <cstdint>

namespace motes::detail {

/// What a `draw` section means where it leaves a field out.
[[nodiscard]] Facing facing_of(const Draw& draw);
[[nodiscard]] std::uint32_t frame_count(const Flipbook& flipbook);

[[nodiscard]] inline bool is_strip(DrawType type) {
    return type == DrawType::ribbon || type == DrawType::trail;
}

/// Whether it faces the camera with its middle at its position.
[[nodiscard]] inline bool is_centred(const Draw& draw) {
    return facing_of(draw) == Facing::camera && draw.pivot == Draw{}.pivot;
}

/// Checks the names of its files, and that no field is given which would do nothing.
[[nodiscard]] Finding validate_draw(const Draw& draw);

} // namespace motes::detail
