#pragma once

#include "graphics/bake/reporter.hpp"
#include "graphics/bake/timeline.hpp"

namespace motes::bake {

struct Framing {
    Camera camera{};
    /// The share of each side over which the picture is to fade out, since its edge cuts something.
    float fade = 0;
};

/// The shot's camera. Unless the shot aims it, the body of the effect over all the frames, or the
/// whole of it, fills it to the margin.
Result<Framing> frame_job(const Timeline& timeline, const Options& options, Reporter& reporter);

/// The first and the last of the frames in which something shows where `frame_job` would look.
/// Nothing if none does. It keeps a small picture of each, so they must be few.
Result<std::optional<FrameRange>> find_shown_frames(const Timeline& timeline,
                                                    const Options& options, Reporter& reporter);

/// Where a point shows, in shares of the picture from its top left corner.
[[nodiscard]] std::array<float, 2> place_of(Vec3 point, const Camera& camera);

} // namespace motes::bake
