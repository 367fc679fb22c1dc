#pragma once

#include "model/preferences.hpp"

#include <imgui.h>

namespace motes::editor {

struct Panel {
    ImVec2 corner{};
    ImVec2 size{};
};

/// Begins a window with no frame at a fixed place. `ImGui::End` follows.
void begin_panel(const char* id, const Panel& panel, ImGuiWindowFlags flags = 0);

/// The tree and the viewport lie over the foot, and the inspector is at the right of all three.
struct PanelLayout {
    /// Fills the window below `top`. The foot has a height of its own for curves.
    PanelLayout(const PanelSizes& sizes, float top, bool has_curves);

    /// The edges between the panels. A drag changes `sizes`, and a double click resets one.
    void show_splitters(PanelSizes& sizes, bool has_curves) const;

    Panel tree;
    Panel viewport;
    Panel foot;
    Panel inspector;
};

} // namespace motes::editor
