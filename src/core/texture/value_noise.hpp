#pragma once

namespace motes::detail {

/// Cloudy noise from 0 to 1, whose largest features are about one unit wide. It is for pictures:
/// the simulation has noise of its own.
[[nodiscard]] float fractal_noise(float x, float y);
[[nodiscard]] float fractal_noise(float x, float y, float z);

/// Round lumps about one unit wide, with creases between them: 1 at the top of each, and at least
/// 0.
[[nodiscard]] float lump_noise(float x, float y);

/// Cloudy noise from 0 to 1 that repeats as x or y goes from -1 to 1, with so many features across.
/// Each `variant` is another pattern.
[[nodiscard]] float tiling_noise(float x, float y, int across, int variant);

/// The distances to the two nearest of some scattered points, in cells.
struct Cells {
    float nearest = 0;
    float second = 0;
};

/// The points repeat as `tiling_noise` does.
[[nodiscard]] Cells tiling_cells(float x, float y, int across);

} // namespace motes::detail
