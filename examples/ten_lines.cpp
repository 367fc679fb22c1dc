// The README's ten lines, run for a second in a context with no window. Writes fire.png.
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/image.hpp>
#include <motes/motes.hpp>

#include <iostream>

namespace {

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

/// Stands for a game's window and clock.
class Game {
public:
    explicit Game(motes::gl::Offscreen& screen) : screen_(screen) {}

    bool next_frame() { return frames_++ < 60 && screen_.clear({0, 0, 0, 1}); }

    static constexpr double dt = 1 / 60.0;
    static constexpr motes::Viewport size{320, 240};
    const motes::Camera camera =
        motes::perspective_camera({.eye = {0, 1, 3}, .target = {0, 0.8F, 0}}, size);

private:
    motes::gl::Offscreen& screen_;
    int frames_ = 0;
};

int play(Game& game) {
    auto fire = motes::load_preset("fire");        // or motes::load_effect("torch.json")
    auto renderer = motes::gl::Renderer::create(); // in the game's own OpenGL context
    if (!fire || !renderer) return report(fire ? renderer.error() : fire.error());
    motes::World world;
    world.play(*fire, {.position = {0, 0, 0}});
    while (game.next_frame()) {
        world.advance(game.dt);
        motes::DrawList list = world.draw_list(game.camera, {.compact = true});
        motes::Status drawn = renderer->draw(list, game.camera);
        if (!drawn) report(drawn.error()); // such as a texture that does not load
    }
    return 0;
}

} // namespace

int main() {
    auto screen = motes::gl::Offscreen::create({.size = Game::size});
    if (!screen) return report(screen.error());
    Game game(*screen);
    if (play(game) != 0) return 1;

    const auto picture = screen->read();
    if (!picture) return report(picture.error());
    const auto png = motes::encode_png(*picture);
    if (!png) return report(png.error());
    const motes::Status written = motes::write_file("fire.png", *png);
    return written ? 0 : report(written.error());
}
