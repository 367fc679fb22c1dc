#pragma once

#include "model/birth_box.hpp"
#include "ui/gizmos.hpp"
#include "ui/graphics.hpp"
#include "ui/pictures.hpp"

namespace motes::editor {

/// The effect in the real renderer, with a camera to move and gizmos to drag.
class ViewportPanel {
public:
    ViewportPanel(Session& session, Graphics& graphics, Pictures& pictures)
        : gizmos(session), session_(session), graphics_(graphics), pictures_(pictures) {}

    /// Fills the current window, which must have no background.
    void show();

    /// Fits the effect into the picture, in the next frame.
    void frame() { wants_framing_ = true; }

    [[nodiscard]] const bake::View& view() const { return projection_.view; }
    [[nodiscard]] const std::string& draw_error() const { return draw_error_; }

    Gizmos gizmos;

private:
    enum class Mode : std::uint8_t { shaded, overdraw, cost };

    // viewport.cpp: the camera and the marks.
    void follow_effect();
    void navigate();
    void draw_marks(const Outlines& outlines);
    void draw_polyline(const Polyline& line, ImU32 color, glm::vec3 offset = {}) const;

    // viewport_toolbar.cpp
    void show_toolbar(const Outlines& outlines);
    void show_scene_options();
    void show_view_options();
    void show_motion_options();

    // viewport_picture.cpp
    void draw_picture();
    void draw_backdrop();
    void draw_particles();
    Status draw_scene(const Camera& camera, const DrawList& particles);
    void draw_overdraw_key(ImVec2 corner) const;
    void draw_costs(ImVec2 corner) const;
    [[nodiscard]] Color background() const;

    Session& session_;
    Graphics& graphics_;
    Pictures& pictures_;
    BirthBox birth_box_;
    Scenery scenery_;
    Overdraw overdraw_;
    Projection projection_;
    Mode mode_ = Mode::shaded;
    std::uint32_t dimensions_ = 0;
    bool wants_framing_ = true;
    bool is_aimed_ = false; ///< The user has panned or zoomed since it was last fitted.
    std::string draw_error_;
};

} // namespace motes::editor
