// Draws a second of fire through the half-float target, and then bakes it. Writes fire.webp.
#include <motes/bake.hpp>
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/gl_post.hpp>
#include <motes/motes.hpp>

#include <iostream>

namespace {

motes::Status draw_frame(motes::gl::Post& post, motes::gl::Renderer& renderer, motes::World& world,
                         const motes::Camera& camera, double dt) {
    if (motes::Status begun = post.begin({0, 0, 0, 1}); !begun) return begun;
    // The game draws its scene here.
    const motes::Result<std::uint32_t> depth = post.copy_depth();
    const motes::Status drawn =
        renderer.draw(world.draw_list(camera), camera, {.depth_texture = depth ? *depth : 0});
    const motes::Status ended = post.end({.bloom = 1, .tone_map = true}, dt);
    return drawn ? ended : drawn;
}

motes::Status play(const motes::CompiledEffect& fire) {
    constexpr motes::Viewport size{160, 120};
    constexpr double dt = 0.1;
    const auto screen = motes::gl::Offscreen::create({.size = size});
    if (!screen) return screen.error();
    auto renderer = motes::gl::Renderer::create();
    auto post = motes::gl::Post::create();
    if (!renderer || !post) return renderer ? post.error() : renderer.error();
    const motes::Camera camera = motes::perspective_camera({.eye = {0, 1, 3}}, size);
    motes::World world;
    world.play(fire);
    motes::Status status;
    for (int frame = 0; status && frame < 10; ++frame) {
        world.advance(dt);
        status = draw_frame(*post, *renderer, world, camera, dt);
    }
    return status;
}

motes::Status bake(const motes::CompiledEffect& fire) {
    const motes::bake::Take take{fire, {.seed = 7}};
    const motes::bake::Options options{.shot = {.size = {96, 128}}, .frames = 30, .loop = true};
    const auto baked = motes::bake::write_frames(take, options, "fire.webp");
    if (!baked) return baked.error();
    std::cout << baked->frames << " frames at " << baked->fps << " a second\n";
    return {};
}

} // namespace

int main() {
    const auto fire = motes::load_preset("fire");
    motes::Status status = fire ? play(*fire) : fire.error();
    if (status) status = bake(*fire);
    if (!status) std::cerr << status.error().text() << '\n';
    return status ? 0 : 1;
}
