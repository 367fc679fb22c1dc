#pragma once

#include <motes/camera.hpp>
#include <motes/math.hpp>
#include <motes/result.hpp>
#include <motes/scene/window.hpp>

#include <functional>
#include <memory>

union SDL_Event;

namespace motes::cli {

/// A window with Dear ImGui. There can be one at a time.
class Window : public scene::Window {
public:
    static Result<std::unique_ptr<Window>> open(Viewport size);

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Takes the next event, after showing it to ImGui. False if there is none.
    static bool poll(SDL_Event& event);

    /// Fills the picture with an opaque colour, clears its depth and starts an ImGui frame.
    /// `adjust_input` may change what the back end has told ImGui.
    void begin_frame(Color background, const std::function<void()>& adjust_input = {}) const;

    /// Lets a callback of ImGui draw anywhere: its back end leaves the last scissor box in force.
    void unclip() const;

    /// Draws ImGui's frame.
    static void end_frame();

private:
    explicit Window(scene::Window window);
};

} // namespace motes::cli
