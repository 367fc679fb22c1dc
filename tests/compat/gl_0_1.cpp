// Uses motes::gl as the docs of 0.1 show.
#include "check.h"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/gl_post.hpp>
#include <motes/motes.hpp>

using namespace motes;

namespace {

/// A value after it has been through its move constructor and its move assignment.
template <class T>
T moved(Result<T> made) {
    CHECK(static_cast<bool>(made));
    T other(std::move(*made));
    *made = std::move(other);
    return *std::move(made);
}

void draw_a_red_picture(gl::Api api) {
    gl::Offscreen screen =
        moved(gl::Offscreen::create({.size = {4, 4}, .api = api, .half_float = true}));
    const gl::Driver driver = *gl::current_driver();
    CHECK(!driver.vendor.empty() && !driver.renderer.empty() && !driver.version.empty());
    int loads = 0;
    const auto load_red = [&](std::string_view) -> Result<Image> {
        return ++loads, Image{1, 1, {255, 0, 0, 255}};
    };
    gl::Renderer renderer = moved(gl::Renderer::create(
        {.find_texture = [](const Texture&) { return 0U; },
         .load_texture = load_red,
         .load_mesh = [](std::string_view) -> Result<MeshData> { return Error{}; }}));
    gl::Post post = moved(gl::Post::create());

    World world;
    world.play(*compile(
        {.emitters = {
             {.emit = {.bursts = {{}}}, .start = {.size = 9}, .draw = {.texture = "a.png"}}}}));
    world.step();
    const Camera camera = orthographic_camera({}, {4, 4});
    const gl::Light light{
        .direction = {0, -1, 0}, .color = {}, .ambient = {}, .fog = {}, .fog_distance = 0};
    const gl::PostOptions passes{.bloom = 0,
                                 .bloom_threshold = 1,
                                 .bloom_radius = 0.1F,
                                 .tone_map = true,
                                 .afterimage_seconds = 0,
                                 .smooth_edges = false};
    for (const auto test :
         {gl::DepthTest::reversed, gl::DepthTest::standard, gl::DepthTest::none}) {
        CHECK(screen.clear({0, 0, 1, 1}) && post.begin({0, 0, 1, 1}));
        CHECK(renderer.draw(
            world.draw_list(camera), camera,
            {.depth_test = test, .depth_texture = *post.copy_depth(), .light = light}));
        CHECK(passes.any() && post.end(passes, 0.1));
        renderer.forget_textures();
        post.forget_afterimages();
    }
    CHECK(loads == 3 && screen.read()->pixels[0] == 255 && screen.read_premultiplied()->at(2) == 0);
}

} // namespace

int main() {
    for (const gl::Api api : {gl::Api::opengl, gl::Api::opengl_es}) draw_a_red_picture(api);
}
