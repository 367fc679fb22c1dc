// A whole game with motes::scene: steer a spark with the arrow keys, and collect the stars. With
// the argument "test" it plays itself, with no window.
#include <motes/presets.hpp>
#include <motes/scene.hpp>

#include <iostream>

using namespace motes;
using namespace motes::scene;

namespace {

constexpr Bounds unit_box{{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}};

class Player : public Actor {
public:
    Player(Scene& scene, const CompiledEffect& trail) : Actor(scene) {
        add<EffectComponent>(trail);
    }

    void input(const Input& input) override {
        const Vec3 way{input.axis(Key::left, Key::right), input.axis(Key::down, Key::up)};
        position += way * (6 * step_seconds);
    }

    void late_update() override {
        std::vector<Overlap> touched;
        scene().world().bodies().overlaps(world_box(unit_box, transform()), touched);
        for (const Overlap& each : touched) {
            if (Actor* star = scene().find(each.body_id)) star->remove();
        }
    }
};

class Level : public Scene {
public:
    Level(Assets& assets, const CompiledEffect& trail) {
        view = flat_view(16);
        spawn<Player>(trail);
        for (const float x : {2.0F, 4.0F, 6.0F}) {
            Actor& star = spawn();
            star.position = {x, 0};
            star.add<SpriteComponent>(assets.texture("builtin:star"), SpriteStyle{});
            star.add<BoxCollider>(unit_box);
        }
    }

    void draw_overlay(Overlay& overlay) const override {
        overlay.text(std::to_string(world().bodies().size()) + " stars left", {0, 300});
    }
};

Status play_in_window(Stage& stage) {
    const Result<Window> window = Window::open("Stars", {1280, 720});
    if (!window) return window.error();
    const Result<Image> last_frame = run(stage, *window);
    return last_frame ? Status() : last_frame.error();
}

Status play_unseen(Stage& stage) {
    stage.input.set(Key::right, true);
    for (int i = 0; i < 40; ++i) stage.step();
    std::cout << stage.scene().world().bodies().size() << " star left\n";
    return stage.status();
}

} // namespace

int main(int argc, char** argv) {
    const Result<CompiledEffect> trail = load_preset("trail");
    if (!trail) return 1;
    Assets assets("assets");
    Stage stage(assets, std::make_unique<Level>(assets, *trail));

    const bool is_test = argc > 1 && std::string_view(argv[1]) == "test";
    const Status played = is_test ? play_unseen(stage) : play_in_window(stage);
    if (!played) std::cerr << played.error().text() << '\n';
    return played ? 0 : 1;
}
