// Plays snow in compute shaders for a second, in a context with no window.
#include <motes/gl.hpp>
#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/motes.hpp>

#include <iostream>

namespace {

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

int play(const motes::CompiledEffect& snow, motes::gl::Renderer& renderer) {
    auto gpu = motes::gl::open_gpu(); // in the game's own OpenGL context
    if (!gpu) report(gpu.error());    // then everything runs on the CPU
    auto world = motes::World::create({.gpu = gpu ? *gpu : nullptr});
    if (!world) return report(world.error());
    const motes::Instance storm = world->play(snow, {.backend = motes::Backend::gpu});
    if (auto there = world->runs_on_gpu(storm, 0); !there) report(there.error());

    const motes::Camera camera = motes::perspective_camera({.eye = {0, 1, 8}}, {256, 256});
    for (int frame = 0; frame < 60; ++frame) {
        world->advance(1 / 60.0);
        const motes::Status drawn = renderer.draw(world->draw_list(camera), camera);
        if (!drawn) return report(drawn.error());
    }
    world->wait_for_gpu();
    std::cout << world->counts().live << " particles on the "
              << (world->runs_on_gpu(storm, 0) ? "GPU\n" : "CPU\n");
    return 0;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a Result that has been tested does not throw.
int main() {
    const auto screen = motes::gl::Offscreen::create({.size = {256, 256}});
    if (!screen) return report(screen.error());
    const auto snow = motes::load_preset("snow");
    auto renderer = motes::gl::Renderer::create();
    if (!snow || !renderer) return report(snow ? renderer.error() : snow.error());
    return play(*snow, *renderer);
}
