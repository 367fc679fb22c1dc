#pragma once

#include <motes/bake.hpp>

namespace motes::bake {

/// The number of frames near `wanted` that fills a sheet of a good shape. Unless it may `grow`, it
/// is no greater.
[[nodiscard]] int frames_to_fill_sheet(int wanted, const Options& options, bool grow);

/// The options with the `Shot::size` that each frame is drawn at.
[[nodiscard]] Options with_frame_size(Options options, Format format);

} // namespace motes::bake
