#pragma once

#include "graphics/bake/quad_sampler.hpp"

#include <span>

namespace motes::bake {

/// How far a quad seems to reach across and up the picture.
[[nodiscard]] glm::vec2 radius_of(const SampledQuad& quad);

/// How much a quad draws the eye.
[[nodiscard]] float weight_of(const SampledQuad& quad);

/// The automatic view of the effect, turned as the shot says. It is not yet aimed.
[[nodiscard]] View direction_of(const Shot& shot, const Effect& effect);

/// The view with the centre and the height that the shot gives, if it does.
[[nodiscard]] View with_overrides(View view, const Shot& shot);

/// Moves the view, keeping its direction, so that the quads fill the picture. A thin or faint
/// fringe, a few that are far from the rest, and the far part of a very sparse effect may fall
/// outside it.
[[nodiscard]] View frame_quads(View view, std::span<const SampledQuad> quads, Viewport viewport);

/// Finds the view that leaves out no part of any quad, without keeping them.
class BoundingView {
public:
    BoundingView(const View& direction, Viewport viewport);

    void add(const SampledQuad& quad, glm::vec3 offset);

    /// Nothing if no quad was added.
    [[nodiscard]] std::optional<View> view() const;

private:
    View direction_;
    Viewport viewport_;
    glm::vec2 slope_;
    glm::vec3 low_{std::numeric_limits<float>::infinity()};
    glm::vec3 high_ = -low_;
};

} // namespace motes::bake
