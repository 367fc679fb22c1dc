#pragma once

#include "model/bars.hpp"
#include "model/tree.hpp"
#include "ui/session.hpp"

#include <optional>

namespace motes::editor {

/// The controls of time, on one line.
void show_transport(Preview& preview);

/// A ruler in which one scrubs, and a row for each emitter with a bar to drag.
class Timeline {
public:
    explicit Timeline(Session& session) : session_(session) {}

    /// Fills the rest of the current window. The names are `names_width` wide.
    void show(float names_width);

private:
    struct Held {
        std::size_t entry = 0;
        std::optional<BarGrip> grip{}; ///< With none, it scrubs.
        double from = 0;
    };

    /// A part of a bar that can be dragged, and where it is in the window.
    struct Part {
        BarGrip grip;
        float left;
        float right;
        std::string name;
    };

    void show_ruler(float names_width);
    void show_row(const TreeRow& row, float names_width);
    void follow_mouse(const TreeRow& row, const Bar& bar, const std::vector<Part>& parts);
    void explain(const TreeRow& row, const Bar& bar, const Part* part) const;
    void draw_bar(const Bar& bar, float top, ImU32 color) const;
    void draw_bursts(const Bar& bar, float middle, ImU32 color) const;
    void draw_track(std::size_t entry, float top, ImU32 color) const;
    void scrub();

    [[nodiscard]] std::vector<Part> parts_of(const Bar& bar) const;
    [[nodiscard]] double seconds() const;
    [[nodiscard]] float x_of(double time) const;
    [[nodiscard]] double time_at(float x) const;
    [[nodiscard]] double step() const; ///< By which a dragged time is rounded.

    Session& session_;
    float left_ = 0; ///< Where time starts in the window, and where the timeline ends.
    float right_ = 1;
    float max_cost_ = 1;
    std::optional<Held> held_;
    std::size_t scrolled_to_ = 0;
};

} // namespace motes::editor
