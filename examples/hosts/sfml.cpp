// The presets in an SFML game. Each plays twice: behind the game's tower, and mirrored in front of
// it. The fence is in front of both. gallery.hpp says how to run it.
#include "gallery.hpp"
#include "sfml_glue.hpp"

#include <motes/presets.hpp>

namespace {

constexpr float pixels_per_meter = 60;
constexpr int front_layer = 100;
constexpr motes::Vec3 behind_tower{250, 260, 0};
constexpr motes::Vec3 before_tower{385, 260, 0};

template <class T>
T or_quit(motes::Result<T> result) {
    if (!result) gallery::quit(result.error().text());
    return *std::move(result);
}

/// Two rows of bricks, to be repeated.
sf::Texture make_bricks() {
    sf::Image image;
    image.create(20, 20, {214, 206, 196});
    for (unsigned y = 0; y < 20; ++y) {
        for (unsigned x = 0; x < 20; ++x) {
            if (y % 10 == 0 || x == y / 10 * 10) image.setPixel(x, y, {140, 135, 130});
        }
    }
    sf::Texture texture;
    texture.loadFromImage(image);
    texture.setRepeated(true);
    return texture;
}

class Game final : public gallery::Host {
public:
    Game() { window_.setFramerateLimit(60); }

    void play(const char* preset) override {
        const motes::CompiledEffect effect = or_quit(motes::load_preset(preset));
        world_.kill(far_);
        world_.kill(near_);
        far_ = or_quit(world_.try_play(effect, {.position = behind_tower, .seed = 1}));
        near_ = or_quit(world_.try_play(effect, {.position = before_tower,
                                                 .seed = 1,
                                                 .modifiers = {.mirror = true},
                                                 .layer = front_layer}));
    }

    void advance(double dt, float right) override {
        world_.move_to(far_, {behind_tower.x + right * pixels_per_meter, behind_tower.y});
        world_.move_to(near_, {before_tower.x - right * pixels_per_meter, before_tower.y});
        world_.advance(dt);
    }

    bool draw(const std::function<void()>& drawn) override {
        for (sf::Event event{}; window_.pollEvent(event);) {
            if (event.type == sf::Event::Closed) return false;
        }
        window_.clear({16, 18, 30});
        draw_wall({0, 260, 640, 100}, {50, 56, 70});
        draw_particles({.max_layer = front_layer / 2 - 1});
        draw_wall({260, 90, 120, 170}, {110, 90, 100});
        draw_particles({.min_layer = front_layer / 2});
        for (int x = 55; x < 640; x += 100) draw_wall({x, 225, 10, 75}, {150, 120, 80});
        drawn();
        window_.display();
        return true;
    }

private:
    void draw_wall(sf::IntRect place, sf::Color color) {
        sf::Sprite sprite(bricks_, place);
        sprite.setPosition(static_cast<float>(place.left), static_cast<float>(place.top));
        sprite.setColor(color);
        window_.draw(sprite);
    }

    void draw_particles(const motes::DrawListOptions& layers) {
        const motes::Status drawn = particles_.draw(world_, window_, layers);
        if (!drawn) gallery::quit(drawn.error().text());
    }

    sf::RenderWindow window_{{gallery::width, gallery::height}, "motes in SFML", sf::Style::Close};
    sf::Texture bricks_ = make_bricks();
    motes::World world_ = or_quit(make_sfml_world(pixels_per_meter));
    SfmlParticles particles_;
    motes::Instance far_;
    motes::Instance near_;
};

} // namespace

int main(int argc, char** argv) {
    Game game;
    return gallery::run(game, argc, argv);
}
