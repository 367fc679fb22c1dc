#pragma once

#include <motes/camera.hpp>
#include <motes/effect.hpp>
#include <motes/math.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>

namespace motes::cli {

inline constexpr Color default_background{0.07F, 0.075F, 0.095F, 1};

[[nodiscard]] inline glm::vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}

[[nodiscard]] inline Vec3 from_glm(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

/// A camera that circles a point. Pixels count from the picture's top left corner.
struct View {
    struct Axes {
        glm::vec3 right;
        glm::vec3 up;
        glm::vec3 back; ///< From the target toward the eye.
    };

    bool flat = false; ///< Orthographic, as for a 2D effect.
    glm::vec3 target{0};
    float height = 2; ///< Of the picture, in world units at the target.
    float yaw = 0;    ///< Degrees about +y; at 0 the eye is on the side of +z.
    float pitch = 0;  ///< Degrees by which the eye is above the target.

    /// Straight on for a 2D effect, and from a little above and aside for a 3D one.
    [[nodiscard]] static View for_effect(const Effect& effect);

    [[nodiscard]] Axes axes() const;

    /// How much the picture's half height grows for each unit farther from the eye.
    [[nodiscard]] float slope() const;

    [[nodiscard]] Camera camera(Viewport viewport) const;

    /// Nothing if the point is behind the eye.
    [[nodiscard]] std::optional<glm::vec2> pixel_of(glm::vec3 point, Viewport viewport) const;

    /// The point that shows at the pixel and is as far from the eye's plane as `level` is.
    [[nodiscard]] glm::vec3 point_at(glm::vec2 pixel, glm::vec3 level, Viewport viewport) const;

    /// Magnifies about a point, which keeps its place in the picture.
    void zoom(float factor, glm::vec3 about);

private:
    [[nodiscard]] float height_at(glm::vec3 point) const;
};

} // namespace motes::cli
