#pragma once

namespace motes {

/// The post-processing passes, each of which is off by default. A number that is negative or not
/// finite counts as 0.
struct PostOptions {
    /// The strength of the halo round bright light. 1 suits most effects.
    float bloom = 0;
    /// A colour whose channels are all below this has no halo. Above it the halo grows smoothly.
    /// The threshold is raised to the background's brightest channel, so that a light background
    /// does not glow.
    float bloom_threshold = 0.5F;
    /// The radius of the widest blur, as a share of the picture's height, up to 1.
    float bloom_radius = 0.14F;
    /// Rolls colours that exceed 1 toward white, in place of clipping them. Other colours do not
    /// change.
    bool tone_map = false;
    /// Light lingers where it was, and falls to a tenth in this time.
    float afterimage_seconds = 0;
    /// Anti-aliasing: blurs along sharp edges, such as those of meshes, so that they show no steps.
    bool smooth_edges = false;
    /// The picture hides the afterimages as far as its alpha covers them, as if it were painted
    /// over its past. This needs a clear background.
    bool cover_afterimages = false;

    /// True if a pass is on.
    [[nodiscard]] bool any() const {
        return bloom > 0 || tone_map || afterimage_seconds > 0 || smooth_edges;
    }
};

} // namespace motes
