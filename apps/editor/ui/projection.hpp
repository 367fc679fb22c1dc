#pragma once

#include "play/navigation.hpp"

#include <imgui.h>

namespace motes::editor {

[[nodiscard]] inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

[[nodiscard]] inline glm::vec2 mouse_point() {
    return {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
}

/// Between the world and the viewport's place in the window.
struct Projection {
    bake::View view{};
    glm::vec2 corner{};
    Viewport size{};
    glm::vec3 origin{}; ///< Where the instance is.

    /// Nothing if the point is behind the eye.
    [[nodiscard]] std::optional<glm::vec2> pixel(glm::vec3 point) const {
        const auto inside = cli::pixel_of(point, view, size);
        return inside ? std::optional(*inside + corner) : std::nullopt;
    }

    /// The point at a pixel that is as far from the eye as `level`.
    [[nodiscard]] glm::vec3 point(glm::vec2 at, glm::vec3 level) const {
        return cli::point_at(at - corner, level, view, size);
    }
};

} // namespace motes::editor
