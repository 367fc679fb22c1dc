#pragma once

#include "model/samples.hpp"
#include "ui/graphics.hpp"
#include "ui/pictures.hpp"

namespace motes::editor {

/// Small pictures of effects, from the window's own renderer.
class Thumbnails {
public:
    explicit Thumbnails(Graphics& graphics) : graphics_(graphics) {}

    /// Draws it in the current window. One picture is made in each frame, and none during a drag,
    /// so this one may be missing or out of date for a moment.
    void show(const std::string& name, Sample sample, const Loaders& loaders, ImVec2 corner,
              float side);

    /// Each is made again, as when an image has changed.
    void forget() { samples_.clear(); }

private:
    [[nodiscard]] Image render(const Sample& sample, const Loaders& loaders);

    Graphics& graphics_;
    Pictures pictures_;
    std::map<std::string, Sample> samples_;
    int last_made_ = 0; ///< ImGui's frame.
};

} // namespace motes::editor
