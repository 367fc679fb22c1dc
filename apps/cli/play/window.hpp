#pragma once

#include <motes/camera.hpp>
#include <motes/math.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <functional>
#include <memory>
#include <string>

struct SDL_Window;
union SDL_Event;

namespace motes::cli {

/// An SDL window with a current OpenGL 3.3 context and Dear ImGui. There can be one at a time.
class Window {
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

    /// The picture, between `end_frame` and `present`.
    [[nodiscard]] Image screenshot() const;

    void present() const;
    void set_title(const std::string& title) const;

    /// In the units of the mouse and of ImGui.
    [[nodiscard]] Viewport size() const;

    /// The same as `size`, or more on a dense display.
    [[nodiscard]] Viewport pixels() const;

    /// Of the display, in frames a second.
    [[nodiscard]] double refresh_rate() const;

private:
    Window() = default;

    Status start(Viewport size);
    void start_imgui();

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    bool has_imgui_ = false;
};

} // namespace motes::cli
