#pragma once

namespace motes::detail {

/// Cloudy noise from 0 to 1, whose largest features are about one unit wide. It is for pictures:
/// the simulation has noise of its own.
[[nodiscard]] float fractal_noise(float x, float y);
[[nodiscard]] float fractal_noise(float x, float y, float z);

/// Round lumps about one unit wide, with creases between them: 1 at the top of each, and at least
/// 0.
[[nodiscard]] float lump_noise(float x, float y);

} // namespace motes::detail
