// What the recipes have in place of a game: a few props, and a picture of the last frame.
#pragma once

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/gl_post.hpp>
#include <motes/image.hpp>
#include <motes/motes.hpp>

#include <cstdlib>
#include <iostream>
#include <utility>

namespace preview {

inline constexpr double dt = 1 / 60.0;
inline constexpr motes::Viewport size{640, 320};

inline void check(const motes::Status& status) {
    if (status) return;
    std::cerr << status.error().text() << '\n';
    std::quick_exit(1);
}

template <class Value>
Value checked(motes::Result<Value> result) {
    if (!result) check(result.error());
    return std::move(*result);
}

/// Shows a grey mesh, such as "builtin:sphere", with these full widths.
inline motes::Instance add_prop(motes::World& world, const char* mesh, motes::Vec3 widths,
                                motes::Vec3 position) {
    motes::Emitter prop{.space = motes::Space::local};
    prop.emit.bursts = {{.count = 1}};
    prop.start.life = 1e6;
    prop.start.color = "#606880";
    prop.draw.type = motes::DrawType::mesh;
    prop.draw.mesh = mesh;
    prop.draw.lighting = 1;
    return world.play(checked(motes::compile({.emitters = {prop}})),
                      {.position = position, .modifiers = {.axis_scale = widths}});
}

/// Writes what the camera sees to a PNG file.
inline void save(motes::World& world, const motes::Camera& camera, const char* path) {
    auto screen = checked(motes::gl::Offscreen::create({.size = size}));
    auto renderer = checked(motes::gl::Renderer::create());
    auto post = checked(motes::gl::Post::create());
    check(post.begin({0.06F, 0.07F, 0.1F, 1}));
    check(renderer.draw(world.draw_list(camera), camera));
    check(post.end({.bloom = 0.6F, .tone_map = true, .smooth_edges = true}, dt));
    check(motes::write_file(path, checked(motes::encode_png(checked(screen.read())))));
}

} // namespace preview
