#pragma once

#include "model/gizmo.hpp"
#include "ui/projection.hpp"
#include "ui/session.hpp"

namespace motes::editor {

enum class Tool : std::uint8_t { move, turn, scale };

/// What one drags in the viewport: the arrows, rings and knobs that move, turn and scale the
/// selected emitter, and the handles of its shape, its forces, its beam and the colliders.
class Gizmos {
public:
    explicit Gizmos(Session& session) : session_(session) {}

    /// The last item is the picture. Returns whether a gizmo has the mouse.
    bool show(const Outlines& outlines, const Projection& projection);

    /// A menu of what the tool can work on.
    void show_targets(const Outlines& outlines);

    Tool tool = Tool::move;

private:
    struct Control {
        enum class Kind : std::uint8_t { place, arrow, ground, length, ring, knob, all };

        Kind kind = Kind::place;
        std::string name{};
        std::vector<glm::vec2> line{}; ///< In the window. Its last point has the tip.
        ImU32 color = 0;
        Handle handle{};
        int axis = 0;
    };

    struct Held {
        Control control;
        Placement placement;
        glm::vec2 from{};   ///< Where the mouse went down.
        glm::vec2 middle{}; ///< Of the gizmo, in the window.
        double angle = 0;   ///< Of a turn so far, in radians.
        glm::vec2 last{};
    };

    [[nodiscard]] std::vector<Control> controls_of(const Outlines& outlines) const;
    [[nodiscard]] const Handle* lead_of(const Outlines& outlines) const;

    /// What the rings and the knobs are on.
    [[nodiscard]] Placement placement() const;
    void add_arrows(const Handle& handle, std::vector<Control>& controls) const;
    void add_rings(const Placement& placement, std::vector<Control>& controls) const;
    void add_knobs(const Placement& placement, std::vector<Control>& controls) const;
    void add(Control control, std::span<const glm::vec3> points,
             std::vector<Control>& controls) const;
    static void draw(const Control& control, bool is_lit);

    void drag_handle(const Held& held);
    void drag_ring(Held& held);
    void drag_knob(const Held& held);

    [[nodiscard]] glm::vec3 world_of(const Handle& handle) const;

    /// The length in the world of one pixel at a point.
    [[nodiscard]] float pixel_size(glm::vec3 at) const;

    Session& session_;
    Projection projection_;
    std::string lead_; ///< The path of the place that has the arrows.
    std::optional<Held> held_;
};

} // namespace motes::editor
