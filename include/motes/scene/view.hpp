#pragma once

#include <motes/camera.hpp>
#include <motes/scene/math.hpp>

#include <optional>

namespace motes::scene {

/// An arrow at the edge of the screen.
struct Marker {
    Vec2 at{};
    float degrees = 0; ///< The way that the arrow points, anticlockwise from the right.
};

/// A scene's camera. It has no roll, and no far limit.
struct View {
    Vec3 eye{0, 0, 10};
    Vec3 target{};
    float fov_degrees = 50; ///< From the bottom of the screen to its top.
    float flat_width = 0;   ///< If not 0, there is no perspective, and this much is seen across.
    /// The screen's size in its own units, with the origin in the middle and +y up. It is scaled to
    /// fit the window, so nothing in a game depends on the window's size.
    Vec2 screen{1280, 720};

    [[nodiscard]] Camera camera(Viewport pixels) const;

    /// Where a point is seen, which may be past the screen's edge. Nothing if it is behind the eye.
    [[nodiscard]] std::optional<Vec2> to_screen(Vec3 point) const;

    /// The point that is seen at a place on the screen, as deep in the picture as `target` is.
    [[nodiscard]] Vec3 to_world(Vec2 on_screen) const;

    /// For a point that is off the screen or behind the eye: an arrow that points to it, at `share`
    /// of the way from the middle to the edge.
    [[nodiscard]] std::optional<Marker> marker(Vec3 point, float share = 0.95F) const;
};

/// The view of a 2D game: x to the right and y up, with `width` units across the screen.
[[nodiscard]] View flat_view(float width, Vec3 center = {});

/// Where `follow_view` puts the camera, measured from its subject.
struct Follow {
    float behind = 10;
    float above = 4;
    float ahead = 0; ///< How far in front of the subject the camera aims.
};

/// A view from behind a subject that faces along `bearing`.
[[nodiscard]] View follow_view(Vec3 subject, float bearing, const Follow& follow);

/// The view on the way from one view to another, as `progress` goes from 0 to 1. It starts fast and
/// slows to a stop.
[[nodiscard]] View fly_in_view(const View& from, const View& to, float progress);

} // namespace motes::scene
