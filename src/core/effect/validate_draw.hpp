#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/field.hpp"

#include <motes/effect.hpp>

#include <cstdint>

namespace motes::detail {

/// What a `draw` section means where it leaves a field out.
[[nodiscard]] Facing facing_of(const Draw& draw);
[[nodiscard]] std::uint32_t frame_count(const Flipbook& flipbook);

/// What a field of `Draw` needs, if the type makes no use of it: `none` has no field, and a light
/// only a size and a layer.
[[nodiscard]] std::string_view need_of_type(DrawType type, const Field& field);

[[nodiscard]] inline bool is_strip(DrawType type) {
    return type == DrawType::ribbon || type == DrawType::trail || type == DrawType::beam;
}

[[nodiscard]] inline bool runs_out(const Draw& draw) {
    return draw.type == DrawType::trail && draw.ribbon.run_out;
}

[[nodiscard]] inline bool limits_pixels(const Draw& draw) {
    return draw.min_pixels != Value(0) || draw.max_pixels != Value(0);
}

/// Whether it faces the camera with its middle at its position, and its size as it is given.
[[nodiscard]] inline bool is_centred(const Draw& draw) {
    return facing_of(draw) == Facing::camera && draw.pivot == Value(0, 0) && !limits_pixels(draw);
}

/// Checks the names of its files, and that no field is given which would do nothing.
[[nodiscard]] Finding validate_draw(const Draw& draw);

[[nodiscard]] Finding validate_head(const Emitter& emitter);

} // namespace motes::detail
