#include <motes/scene/window.hpp>

#include <SDL.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <string_view>

namespace motes::scene {
namespace {

constexpr const char* no_display = "there is no display for a window";

/// With no display SDL falls back on a driver that shows nothing. That is fine only if asked for.
bool driver_shows_nothing() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* asked = SDL_getenv("SDL_VIDEODRIVER");
    return (driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
           (asked == nullptr || driver != asked);
}

Error sdl_error(const std::string& what) {
    return Error{what + " (" + SDL_GetError() + ")"};
}

} // namespace

struct Window::State {
    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    bool has_video = false;

    ~State() {
        if (context != nullptr) SDL_GL_DeleteContext(context);
        if (window != nullptr) SDL_DestroyWindow(window);
        // The game may still be using other parts of SDL, as for sound.
        if (has_video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
        if (SDL_WasInit(0) == 0) SDL_Quit();
    }
};

Result<Window> Window::open(const std::string& title, Viewport size) {
    auto state = std::make_unique<State>();
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
#ifdef __linux__
    // Wayland's library prints a complaint if it is tried where it cannot be.
    if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr)
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,KMSDRM");
#endif
    state->has_video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (!state->has_video) return sdl_error(no_display);
    if (driver_shows_nothing()) return Error{no_display};

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
#ifdef __APPLE__
    // Without this, macOS gives no core profile.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
#endif
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    state->window = SDL_CreateWindow(
        title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (state->window == nullptr) return sdl_error("cannot open a window");
    // Some drivers give no more than the version asked for, and compute shaders need 4.3.
    for (const int major : {4, 3}) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
        state->context = SDL_GL_CreateContext(state->window);
        if (state->context != nullptr) break;
    }
    if (state->context == nullptr) return sdl_error("the display has no OpenGL 3.3");
    SDL_GL_SetSwapInterval(1);
    return Window(std::move(state));
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

Image Window::screenshot() const {
    const auto [width, height] = pixels();
    Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    const std::size_t row_bytes = std::size_t{4} * image.width;
    image.pixels.resize(row_bytes * image.height);
    for (int y = 0; y < height; ++y) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.pixels[row_bytes * y]);
    }
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) image.pixels[i] = 255;
    return image;
}

void Window::present() const {
    SDL_GL_SwapWindow(state_->window);
}

void Window::set_title(const std::string& title) const {
    if (title != SDL_GetWindowTitle(state_->window))
        SDL_SetWindowTitle(state_->window, title.c_str());
}

Viewport Window::size() const {
    Viewport size;
    SDL_GetWindowSize(state_->window, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

Viewport Window::pixels() const {
    Viewport size;
    SDL_GL_GetDrawableSize(state_->window, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

double Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(state_->window), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

SDL_Window* Window::sdl_window() const {
    return state_->window;
}

void* Window::sdl_context() const {
    return state_->context;
}

} // namespace motes::scene
