#pragma once

#include "graphics/bake/spots.hpp"

#include <span>

namespace motes::bake {

/// How far a spot seems to reach across and up the picture.
[[nodiscard]] glm::vec2 radius_of(const Spot& spot);

/// How much a spot draws the eye.
[[nodiscard]] float weight_of(const Spot& spot);

/// The automatic view of the effect, turned as the shot says. It is not yet aimed.
[[nodiscard]] View direction_of(const Shot& shot, const Effect& effect);

/// The view with the centre and the height that the shot gives, if it does.
[[nodiscard]] View overruled(View view, const Shot& shot);

/// Moves the view, keeping its direction, so that the spots fill the picture. A thin or faint
/// fringe, a few that are far from the rest, and the far part of a very sparse effect may fall
/// outside it.
[[nodiscard]] View frame_bulk(View view, std::span<const Spot> spots, Viewport viewport);

/// Finds the view that leaves out no part of any spot, without keeping them.
class Enclosure {
public:
    Enclosure(const View& direction, Viewport viewport);

    void add(const Spot& spot, glm::vec3 offset);

    /// Nothing if no spot was added.
    [[nodiscard]] std::optional<View> view() const;

private:
    View direction_;
    Viewport viewport_;
    glm::vec2 slope_;
    glm::vec3 low_{std::numeric_limits<float>::infinity()};
    glm::vec3 high_ = -low_;
};

} // namespace motes::bake
