#include "play/window.hpp"

#include "play/theme.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <epoxy/gl.h>
#include <imgui.h>

#include <algorithm>
#include <string_view>

namespace motes::cli {
namespace {

constexpr const char* advice = "; 'motes render' draws to a file with no display";

/// With no display SDL falls back on a driver that shows nothing. That is fine only if asked for.
bool driver_is_blind() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* asked = SDL_getenv("SDL_VIDEODRIVER");
    return (driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
           (asked == nullptr || driver != asked);
}

Error sdl_error(const std::string& what) {
    return Error{what + " (" + SDL_GetError() + ")" + advice};
}

} // namespace

Result<std::unique_ptr<Window>> Window::open(Viewport size) {
    std::unique_ptr<Window> window(new Window);
    if (const Status started = window->start(size); !started) return started.error();
    return window;
}

Status Window::start(Viewport size) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return sdl_error("there is no display for a window");
    if (driver_is_blind()) return Error{std::string("there is no display for a window") + advice};

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    window_ = SDL_CreateWindow("motes", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                               size.height,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window_ == nullptr) return sdl_error("cannot open a window");
    context_ = SDL_GL_CreateContext(window_);
    if (context_ == nullptr) return sdl_error("the display has no OpenGL 3.3");
    SDL_GL_SetSwapInterval(1);
    start_imgui();
    return {};
}

void Window::start_imgui() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_theme(static_cast<float>(pixels().height) / static_cast<float>(size().height));
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    has_imgui_ = true;
}

Window::~Window() {
    if (has_imgui_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
    }
    if (context_ != nullptr) SDL_GL_DeleteContext(context_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_Quit();
}

bool Window::poll(SDL_Event& event) {
    if (SDL_PollEvent(&event) == 0) return false;
    ImGui_ImplSDL2_ProcessEvent(&event);
    return true;
}

void Window::begin_frame(Color background, const std::function<void()>& adjust_input) const {
    const auto [width, height] = pixels();
    glViewport(0, 0, width, height);
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    if (adjust_input) adjust_input();
    ImGui::NewFrame();
}

void Window::unclip() const {
    const auto [width, height] = pixels();
    glScissor(0, 0, width, height);
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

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
    SDL_GL_SwapWindow(window_);
}

void Window::set_title(const std::string& title) const {
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
}

Viewport Window::size() const {
    Viewport size;
    SDL_GetWindowSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

Viewport Window::pixels() const {
    Viewport size;
    SDL_GL_GetDrawableSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

double Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

} // namespace motes::cli
