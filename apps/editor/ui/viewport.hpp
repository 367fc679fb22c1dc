#pragma once

#include "model/birth_box.hpp"
#include "model/outlines.hpp"
#include "ui/graphics.hpp"
#include "ui/pictures.hpp"
#include "ui/session.hpp"

#include <glm/vec2.hpp>

namespace motes::editor {

[[nodiscard]] inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

/// The effect in the real renderer, with a camera to move and handles to drag.
class ViewportPanel {
public:
    ViewportPanel(Session& session, Graphics& graphics, Pictures& pictures)
        : session_(session), graphics_(graphics), pictures_(pictures) {}

    /// Fills the current window, which must have no background.
    void show();

    /// Fits the effect into the picture, in the next frame.
    void frame() { wants_framing_ = true; }

    [[nodiscard]] const bake::View& view() const { return view_; }
    [[nodiscard]] const std::string& draw_error() const { return draw_error_; }

private:
    struct Grip {
        Handle handle;
        std::optional<glm::vec3> axis{}; ///< The only way that it moves.
    };

    void show_toolbar();
    void show_background_options();
    void show_motion_options();
    void follow_effect();
    void follow_mouse(const Outlines& outlines);
    void drag(const Grip& grip);
    void draw_picture();
    void draw_particles();
    void draw_marks(const Outlines& outlines);
    void draw_handles(const Outlines& outlines);
    void draw_line(const Polyline& line, ImU32 color, glm::vec3 offset = {}) const;

    [[nodiscard]] std::optional<Grip> grip_at_mouse(const Outlines& outlines) const;
    [[nodiscard]] std::vector<glm::vec3> arrows_of(const Handle& handle) const;
    [[nodiscard]] std::optional<glm::vec2> pixel(glm::vec3 point) const;
    [[nodiscard]] glm::vec2 mouse() const;
    [[nodiscard]] float units_per_pixel() const {
        return view_.height / static_cast<float>(size_.height);
    }

    Session& session_;
    Graphics& graphics_;
    Pictures& pictures_;
    BirthBox birth_box_;
    bake::View view_;
    glm::vec2 corner_{};
    Viewport size_;
    glm::vec3 origin_{}; ///< Where the instance is.
    std::uint32_t dimensions_ = 0;
    bool wants_framing_ = true;
    std::optional<Grip> hovered_;
    std::optional<Grip> held_;
    glm::vec2 pressed_at_{};
    std::string with_arrows_; ///< The path of the handle that was last held.
    std::string draw_error_;
};

} // namespace motes::editor
