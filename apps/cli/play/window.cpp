#include "play/window.hpp"

#include "play/imgui_versions.hpp"
#include "play/theme.hpp"

#include <SDL.h>
#include <epoxy/gl.h>
#include <imgui.h>

namespace motes::cli {

Result<std::unique_ptr<Window>> Window::open(Viewport size) {
    Result<scene::Window> plain = scene::Window::open("motes", size);
    if (!plain)
        return Error{plain.error().message + "; 'motes render' draws to a file with no display"};
    return std::unique_ptr<Window>(new Window(*std::move(plain)));
}

Window::Window(scene::Window window) : scene::Window(std::move(window)) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_theme(static_cast<float>(pixels().height) / static_cast<float>(size().height));
    ImGui_ImplSDL2_InitForOpenGL(sdl_window(), sdl_context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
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

} // namespace motes::cli
