#pragma once

#include <imgui.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace motes::editor {

struct Chord {
    int key = 0; ///< An SDL key code.
    bool control = false;
    bool shift = false;
    bool alt = false;

    bool operator==(const Chord&) const = default;
};

/// Hands SDL's events to ImGui. That sees only a state for each frame, so a frame gets at most one
/// click or command key: none is lost, or lands in the wrong place, however slow frames are.
class Input {
public:
    struct Frame {
        std::optional<Chord> chord{};
        std::vector<std::string> dropped{};
        bool quit = false;
        bool idle = true; ///< No event came, and none waits.
    };

    Frame read();

    /// Between the back end's new frame and ImGui's. One of ImGui's units becomes `scale` of the
    /// window's.
    void apply(float scale) const;

private:
    std::optional<ImVec2> mouse_;
    std::array<bool, 3> buttons_{};
    int modifiers_ = 0;
    int pause_frames_ = 0; ///< For ImGui to open a popup or move the focus.
};

} // namespace motes::editor
