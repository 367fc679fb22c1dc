#pragma once

#include <motes/camera.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <memory>
#include <string>

struct SDL_Window;

namespace motes::scene {

/// A resizable SDL window, with a current OpenGL 3.3 context. There can be one at a time.
class Window {
public:
    /// Fails if there is no display, or it has no such OpenGL.
    static Result<Window> open(const std::string& title, Viewport size);

    /// The picture, after it is drawn and before `present`.
    [[nodiscard]] Image screenshot() const;

    void present() const;
    void set_title(const std::string& title) const;

    /// In the units of the mouse.
    [[nodiscard]] Viewport size() const;

    /// The same as `size`, or more on a dense display.
    [[nodiscard]] Viewport pixels() const;

    /// Of the display, in frames a second.
    [[nodiscard]] double refresh_rate() const;

    [[nodiscard]] SDL_Window* sdl_window() const;
    [[nodiscard]] void* sdl_context() const;

    /// One that was moved from may only be assigned to or destroyed.
    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

private:
    struct State;
    explicit Window(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes::scene
