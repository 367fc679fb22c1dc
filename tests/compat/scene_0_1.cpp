// Uses motes::scene as the docs of 0.1 show. Its argument is the folder of samples.
#include "check.h"

#include <motes/scene.hpp>
#include <motes/scene/batcher.hpp>
#include <motes/scene/frame_clock.hpp>

using namespace motes;
using namespace motes::scene;

namespace {

bool is_near(Vec3 a, Vec3 b) {
    return distance(a, b) < 1e-3F;
}

void use_maths() {
    CHECK((Vec2{.x = 1, .y = 2} + Vec2{1, 1} - Vec2{0, 1}) * 2 == Vec2{4, 4});
    Vec3 v = Vec3{1, 0, 0} * 2 + Vec3{0, 4, 0} - Vec3{};
    (v += {2, 0, 0}) -= {1, 0, 0};
    CHECK(length(v) == 5 && dot(v, v) == 25 && is_near(normalize(v), mix({}, v, 0.2F)));
    CHECK(mix(1.0F, 3.0F, 0.5F) == 2 && mix(rgb(0xff0000), rgb(0), 0.5F).r == 0.5F &&
          with_alpha({}, 0).a == 0);
    CHECK_NEAR(degrees(radians(30)), 30);
    CHECK(smoothstep(0, 2, 1) == 0.5F && std::abs(noise(v, 2)) <= 1);
    CHECK(wrap_degrees(-90) == 270 && turn_between(350, 10) == 20);
    CHECK_NEAR(bearing_of(along_bearing(90)), 90);
    const Transform pose{{1, 0, 0}, rotation_of({0, 90, 0}), 2};
    CHECK(is_near(rotate(pose.rotation, {0, 0, -1}), {-1, 0, 0}) &&
          is_near(place(pose, {0, 0, -1}), {-1, 0, 0}));
    CHECK(compose(pose, pose).scale == 4 &&
          is_near(world_box({{}, {0, 1, 0}}, pose).max, {1, 2, 0}));
}

void use_views() {
    const View view{
        .eye = {0, 0, 10}, .target = {}, .fov_degrees = 50, .flat_width = 0, .screen = {1280, 720}};
    CHECK(view.camera({16, 9}).view[14] == -10 &&
          is_near(view.to_world(*view.to_screen({1, 2, 0})), {1, 2, 0}));
    const Marker marker = flat_view(2, {}).marker({9, 0, 0}, 0.5F).value_or(Marker{});
    CHECK(marker.at.x == 320 && marker.degrees == 0);
    const View behind = follow_view({}, 0, {.behind = 3, .above = 4, .ahead = 0});
    CHECK(is_near(fly_in_view(view, behind, 1).eye, {0, 4, 3}));

    const Terrain slope(4, 2, [](float x, float) { return x; });
    World world;
    CHECK(slope.height_at({1, 0, 0}) == 1 && slope.normal_at({}).x < 0 &&
          slope.mesh().indices.size() == 24);
    CHECK(slope.add_to(world.bodies(), 1, 1) && world.bodies().size() == 1);
}

void use_input() {
    using enum Key;
    int next = 0;
    for (const Key key :
         {a,       b,       c,       d,       e,       f,       g,       h,       i,
          j,       k,       l,       m,       n,       o,       p,       q,       r,
          s,       t,       u,       v,       w,       x,       y,       z,       digit_1,
          digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
          left,    right,   up,      down,    space,   enter,   tab,     shift,   control}) {
        CHECK(static_cast<int>(key) == next++);
    }
    Input input;
    input.set(left, true);
    input.press_pointer({1, 2});
    input.move_pointer({3, 4});
    CHECK(input.pressed(pointer) && input.axis(left, right) == -1 && input.taps()[0].x == 1 &&
          input.pointer().x == 3);
    input.end_step();
    input.set(left, false);
    CHECK(input.released(left) && !input.held(left));

    Stopwatch watch;
    FrameLimiter().wait(1000);
    CHECK(watch.lap() >= 0);
}

void use_drawing(Assets& assets) {
    const Texture& sky =
        assets.texture("sky", [] { return paint_skybox(2, [](Vec3) { return Color{}; }); });
    const Model& cube =
        assets.model("cube", [] { return ModelData{{{.mesh = *generate_mesh("builtin:cube")}}}; });
    const Model::Part& part = cube.parts.at(0);
    CHECK(assets.image_of(sky.source)->width == 6 &&
          assets.mesh_of(part.mesh.source)->indices.size() == 36);
    CHECK(part.size > 0 && part.texture != nullptr && part.color == Color{} && !part.glows &&
          cube.bounds.max.x > 0);
    const Picture picture = Picture::cell(assets.texture("images/red.png"), 1, 2, 1);
    CHECK(picture.frame.x == 0.5F && picture.texture != &sky);

    const SpriteStyle style{
        .size = {1, 1}, .degrees = 0, .color = {}, .blend = blend::add, .layer = 1};
    Canvas canvas;
    canvas.start({});
    canvas.skybox(sky, {});
    canvas.sprite(picture, {}, style);
    for (const Shading shading :
         {Shading::unlit, Shading::lambert, Shading::phong, Shading::sprite})
        canvas.model(cube, {}, {.shading = shading, .color = {}, .specular = 1, .shininess = 8});
    const Canvas::Lists lists = canvas.finish({});
    CHECK(lists.sky.batches.size() == 1 && lists.solid.batches.size() == 3 &&
          lists.blended.batches.size() == 2);

    Batcher batcher;
    batcher.start({});
    batcher.add(lists.sky);
    batcher.add(lists.blended.batches[1], Sprite{});
    CHECK(batcher.size() == 2 && batcher.finish().batches.size() == 2);

    const TextStyle text{.size = 10, .color = {}, .align = Align::left, .spacing = 0};
    Overlay overlay(assets);
    overlay.start({64, 32}, 5);
    overlay.text("A", {}, text);
    overlay.panel({}, {9, 9}, {}, 2);
    overlay.sprite(picture, {}, style);
    CHECK(overlay.screen().x == 64 && overlay.draw_calls() == 7 &&
          overlay.finish().batches.size() == 2);
    CHECK(text_width("AA", text) > text_width("A", text) && Align::center < Align::right);
}

struct Counter : Component {
    Counter(Actor& actor, int& count) : Component(actor), calls(count) {}
    void input(const Input&) override { ++calls; }
    void update() override { ++calls; }
    void late_update() override { calls += actor().is_removed() ? 0 : 1; }
    void draw(Canvas&) const override { calls += 10; }
    void draw_overlay(Overlay&) const override { calls += 10; }
    int& calls;
};

struct Ship : Actor {
    using Actor::Actor;
};

void use_actors(Stage& stage) {
    Scene& scene = stage.scene();
    Assets& assets = stage.assets();
    Ship& ship = scene.spawn<Ship>();
    Actor& gun = scene.spawn();
    ship.position = {1, 0, 0};
    ship.scale = 2;
    ship.set_angles({0, 45, 0});
    ship.turn({0, 45, 0});
    CHECK(gun.set_parent(&ship) && gun.parent() == &ship && &gun.scene() == &scene &&
          gun.transform().scale == 2);
    CHECK(ship.angles().y == 90 && is_near(gun.forward(), {-1, 0, 0}));
    CHECK(scene.find<Ship>(ship.id()) == &ship && scene.all().size() == 2);

    const Texture& glow = assets.texture("builtin:glow");
    int calls = 0;
    const Behaviour& counter = gun.add<Counter>(calls);
    gun.add<MeshComponent>(assets.model("meshes/triangle.obj")).surface.shading = Shading::phong;
    SpriteComponent& sprite = gun.add<SpriteComponent>(Picture(glow), SpriteStyle{});
    TextComponent& label = gun.add<TextComponent>("A");
    gun.add<SkyboxComponent>(glow);
    CHECK(sprite.picture.texture == &glow && sprite.style.layer == 0 && label.text == "A" &&
          label.style.size > 0);
    CHECK(is_near(gun.add<BoxCollider>(Bounds{{}, {0, 1, 0}}, 1U).bounds().max, {1, 2, 0}));
    EffectComponent& effect =
        gun.add<EffectComponent>(assets.effect("effects/version_1.json"), Vec3{});
    CHECK(!effect.set("no such", 1) && scene.world().is_playing(effect.instance()));
    CHECK(dynamic_cast<const MeshComponent*>(&counter) == nullptr);

    stage.advance(2.5 * step_seconds);
    const Frame frame = stage.frame({16, 9});
    CHECK(calls == 26 && scene.steps() == 2 && scene.seconds() == 2.0F / steps_a_second);
    CHECK(!frame.world.solid.batches.empty() && frame.overlay.batches.size() == 1);
    CHECK(frame.camera.viewport == frame.overlay_camera.viewport);
    ship.remove();
    stage.step();
    CHECK(scene.all().empty() && stage.peak_particles() > 0);
}

// It needs a display, so it is only built.
Result<Image> use_window(Stage& stage) {
    Result<Window> opened = Window::open("A game", {64, 36});
    Window window(std::move(*opened));
    *opened = std::move(window);
    opened->set_title("Its title");
    opened->present();
    CHECK(opened->screenshot().width > 0 && opened->size().width <= opened->pixels().width);
    CHECK(opened->refresh_rate() > 0 && opened->sdl_window() != nullptr &&
          opened->sdl_context() != nullptr);
    return run(stage, *opened, {.frame_rate = 60, .title = [] { return std::string("A game"); }});
}

} // namespace

int main(int argc, char** argv) {
    use_maths();
    use_views();
    use_input();
    Assets assets(argv[1]);
    use_drawing(assets);
    Stage stage(assets, std::make_unique<Scene>(7));
    use_actors(stage);

    stage.scene().replace_with<Scene>();
    stage.step();
    Scene& scene = stage.scene();
    scene.view = flat_view(2);
    scene.background = {1, 0, 0};
    scene.light = {};
    scene.passes = {};
    scene.check(assets.status());
    stage.bot = [](Input& input) { input.set(Key::a, true); };
    stage.step_limit = 6;
    const Image last = scene.check(argc > 2 ? use_window(stage) : run_offscreen(stage, {16, 9}));
    CHECK(stage.status() && stage.is_over() && stage.steps() == 6 && stage.input.held(Key::a));
    CHECK(last.pixels.at(0) == 255 && last.pixels[1] == 0 && !program_folder().empty());
}
