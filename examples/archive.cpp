// Takes an effect, and the image that it emits from and draws, out of the game's own archive.
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/image.hpp>
#include <motes/mesh_file.hpp>
#include <motes/motes.hpp>

#include <iostream>
#include <map>

namespace {

constexpr const char* logo_text = R"({
  "motes": 1,
  "emitters": [{
    "emit": { "bursts": [{ "count": 50 }] },
    "shape": { "type": "image", "file": "../art/logo.png" },
    "start": { "size": 0.1 },
    "draw": { "texture": "../art/logo.png" }
  }]
})";

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a Result that has been tested does not throw.
int main() {
    const auto png =
        motes::encode_png(motes::generate_texture("builtin:star").value_or(motes::Image{}));
    if (!png) return report(png.error());
    const std::map<std::string, std::string, std::less<>> files{{"effects/logo.json", logo_text},
                                                                {"art/logo.png", *png}};
    const motes::FileReader archive = [&](std::string_view path) -> motes::Result<std::string> {
        std::cout << "reading " << path << '\n';
        const auto found = files.find(path);
        if (found == files.end()) return motes::Error{"the archive has no such file"};
        return found->second;
    };
    const auto screen = motes::gl::Offscreen::create({.size = {64, 64}});
    if (!screen) return report(screen.error());

    const auto images = std::bind_front(motes::load_texture_from, archive);
    const auto meshes = std::bind_front(motes::load_mesh_from, archive);
    auto effect = motes::load_effect_from(archive, "effects/logo.json", {meshes, images});
    auto renderer = motes::gl::Renderer::create({.load_texture = images, .load_mesh = meshes});
    if (!effect || !renderer) return report(effect ? renderer.error() : effect.error());

    motes::World world;
    world.play(*effect);
    world.step();
    const motes::Camera camera = motes::orthographic_camera({}, {64, 64});
    const motes::Status drawn = renderer->draw(world.draw_list(camera), camera);
    return drawn ? 0 : report(drawn.error());
}
