// A game's own SDL2 and OpenGL loop, with motes in it. A trail follows the mouse, and a click sets
// off an explosion. Give a number to quit after that many frames.
#include <motes/gl.hpp>
#include <motes/motes.hpp>

#include <SDL.h>
#include <epoxy/gl.h>

#include <cstdlib>
#include <iostream>

namespace {

constexpr float view_height = 10; // In world units.

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

motes::Vec3 mouse_in_world(SDL_Window* window) {
    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;
    SDL_GetMouseState(&x, &y);
    SDL_GetWindowSize(window, &width, &height);
    const float scale = view_height / static_cast<float>(2 * height);
    return {static_cast<float>(2 * x - width) * scale, static_cast<float>(height - 2 * y) * scale};
}

int play(SDL_Window* window, long frames) {
    const auto trail = motes::load_preset("trail");
    if (!trail) return report(trail.error());
    const auto explosion = motes::load_preset("explosion");
    if (!explosion) return report(explosion.error());
    auto renderer = motes::gl::Renderer::create(); // Ends before the context does.
    if (!renderer) return report(renderer.error());

    motes::World world;
    const motes::Instance wand = world.play(*trail, {.position = mouse_in_world(window)});
    Uint64 last_milliseconds = SDL_GetTicks64();
    for (long frame = 0; frame != frames; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return 0;
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                world.play(*explosion, {.position = mouse_in_world(window)});
            }
        }
        const Uint64 milliseconds = SDL_GetTicks64();
        world.move_to(wand, mouse_in_world(window));
        world.advance(static_cast<double>(milliseconds - last_milliseconds) / 1000);
        last_milliseconds = milliseconds;

        motes::Viewport viewport;
        SDL_GL_GetDrawableSize(window, &viewport.width, &viewport.height);
        glViewport(0, 0, viewport.width, viewport.height);
        glClearColor(0.03F, 0.04F, 0.07F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        // The game draws its scene here, and the particles after it.
        const motes::Camera camera = motes::orthographic_camera({.height = view_height}, viewport);
        const motes::DrawList list = world.draw_list(camera, {.compact = true});
        const motes::Status drawn = renderer->draw(list, camera);
        if (!drawn) return report(drawn.error());
        SDL_GL_SwapWindow(window);
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return report({SDL_GetError()});
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window = SDL_CreateWindow("Move the mouse, and click", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, 960, 540,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    if (context == nullptr) return report({SDL_GetError()});
    SDL_GL_SetSwapInterval(1);

    const int status = play(window, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
