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
    /// Fails if there is no display, or the display has no OpenGL 3.3.
    static Result<Window> open(const std::string& title, Viewport size);

    /// The picture, after it is drawn and before `present`.
    [[nodiscard]] Image screenshot() const;

    void present() const;
    void set_title(const std::string& title) const;

    /// The window's size, in the units of the mouse.
    [[nodiscard]] Viewport size() const;

    /// The window's size in pixels, which on a dense display is more than `size`.
    [[nodiscard]] Viewport pixels() const;

    /// The display's frames a second.
    [[nodiscard]] double refresh_rate() const;

    [[nodiscard]] SDL_Window* sdl_window() const;
    [[nodiscard]] void* sdl_context() const;

    /// A window that was moved from may only be assigned to or destroyed.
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
