#include "graphics/scene/events.hpp"
#include "graphics/scene/pacer.hpp"
#include "scene/staging.hpp"
#include "support/scratch_folder.hpp"

#include <motes/effect_file.hpp>
#include <motes/image.hpp>

#include <SDL.h>

namespace motes::scene {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Writes down each call that it gets.
class Recorder : public Actor {
public:
    Recorder(Scene& scene, std::string name, std::vector<std::string>& log)
        : Actor(scene), name_(std::move(name)), log_(log) {}
    ~Recorder() override { log_.push_back(name_ + " ends"); }

    std::function<void()> on_update = [] {};

    void input(const Input& /*input*/) override { log_.push_back(name_ + " input"); }
    void update() override {
        log_.push_back(name_ + " update");
        on_update();
    }
    void late_update() override { log_.push_back(name_ + " late"); }

private:
    std::string name_;
    std::vector<std::string>& log_;
};

class Actors : public testing::Test {
protected:
    std::vector<std::string> log;
    Assets assets;
    Stage stage{assets, std::make_unique<Scene>()};
    Scene& scene = stage.scene();
};

TEST_F(Actors, GetEachCallInTurnAndAreDestroyedOnlyAtTheEndOfTheStep) {
    auto& a = scene.spawn<Recorder>("a", log);
    auto& b = scene.spawn<Recorder>("b", log);
    const std::uint64_t b_id = b.id();
    a.on_update = [&] {
        b.remove();
        EXPECT_EQ(scene.find(b_id), nullptr);
        scene.spawn<Recorder>("c", log);
    };
    stage.step();
    EXPECT_THAT(log, ElementsAre("a input", "b input", "a update", "c update", "a late", "c late",
                                 "b ends"));
    EXPECT_EQ(scene.find<Recorder>(a.id()), &a);
}

TEST_F(Actors, ASceneIsReplacedOnlyAfterItsStep) {
    scene.spawn<Recorder>("a", log).on_update = [&] { scene.replace_with<Scene>(7); };
    stage.step();
    EXPECT_THAT(log, ElementsAre("a input", "a update", "a late", "a ends"));
    EXPECT_EQ(stage.scene().world().settings().seed, 7U);
    EXPECT_EQ(stage.steps(), 1U);
}

TEST_F(Actors, AChildMovesWithItsParentAndGoesWithIt) {
    Actor& child = scene.spawn();
    Actor& parent = scene.spawn();
    ASSERT_TRUE(child.set_parent(&parent));
    EXPECT_FALSE(parent.set_parent(&child));
    parent.position = {10, 0, 0};
    parent.scale = 2;
    parent.set_angles({0, 90, 0});
    child.position = {0, 0, -1};
    EXPECT_TRUE(are_near(child.transform().position, {8, 0, 0}));
    child.add<BoxCollider>(Bounds{{0, 0, 0}, {1, 1, 1}});
    parent.remove();
    stage.step();
    EXPECT_TRUE(scene.all().empty());
    EXPECT_EQ(scene.world().bodies().size(), 0U);
}

TEST_F(Actors, AnglesWrapAndTurnAboutYThenTheTurnedXThenTheTurnedZ) {
    Actor& actor = scene.spawn();
    actor.set_angles({-330, 450, -1e-7F});
    EXPECT_TRUE(are_near(actor.angles(), {30, 90, 0}));
    // It turns left and then lifts its nose. A roll leaves the nose where it is.
    const Vec3 nose{-std::sqrt(0.75F), 0.5F, 0};
    EXPECT_TRUE(are_near(actor.forward(), nose));
    actor.turn({0, 0, 90});
    EXPECT_TRUE(are_near(actor.forward(), nose));
    EXPECT_TRUE(
        are_near(rotate(actor.transform().rotation, {1, 0, 0}), {0.5F, std::sqrt(0.75F), 0}));
}

TEST_F(Actors, ABoxColliderIsTheWorldBoxOfItsCornersInTheEnginesIndex) {
    Actor& actor = scene.spawn();
    const auto& collider = actor.add<BoxCollider>(Bounds{{-1, 0, -1}, {1, 3, 1}});
    actor.position = {10, 0, 0};
    actor.scale = 2;
    actor.set_angles({0, 45, 0});
    stage.step();
    const float reach = 2 * std::sqrt(2.0F);
    EXPECT_TRUE(are_near(collider.bounds().max, {10 + reach, 6, reach}));
    const auto hit = scene.world().bodies().cast({{0, 5, 2.5F}, {20, 5, 2.5F}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->body_id, actor.id());
    EXPECT_NEAR(hit->point.x, 10 - reach, 1e-3);
}

TEST_F(Actors, AnEffectFollowsItsActorAndOutlivesIt) {
    Actor& actor = scene.spawn();
    const auto effect = read_effect(R"({"motes": 1, "emitters": [{"emit": {"per_distance": 1}}]})");
    const Instance instance = actor.add<EffectComponent>(*effect, Vec3{0, 1, 0}).instance();
    actor.position.x = 10.5F;
    stage.step();
    actor.remove();
    stage.step();
    EXPECT_EQ(scene.world().counts(instance).live, 10U);
    EXPECT_EQ(scene.world().particles(instance, 0).at(0).position.y, 1);
    run_steps(stage, 60);
    EXPECT_FALSE(scene.world().is_playing(instance));
}

TEST_F(Actors, AFailureStopsTheStage) {
    Actor& actor = scene.spawn();
    actor.position.x = HUGE_VALF;
    actor.add<BoxCollider>(Bounds{});
    stage.step();
    EXPECT_FALSE(stage.status());
    EXPECT_EQ(stage.steps(), 0U);
}

TEST(Stage, TakesSixtyStepsASecondAtAnyFrameRate) {
    Assets assets;
    for (const int rate : {7, 30, 60, 144, 1000}) {
        Stage stage(assets, std::make_unique<Scene>());
        for (int frame = 0; frame < 2 * rate; ++frame) stage.advance(1.0 / rate);
        for (const double wrong : {-1.0, HUGE_VAL, std::nan("")}) stage.advance(wrong);
        EXPECT_EQ(stage.steps(), 120U) << rate;
        stage.advance(1000);
        EXPECT_EQ(stage.steps(), 135U) << rate;
    }
}

TEST(Input, APressShorterThanAStepIsSeenOnceAndThenReleased) {
    Input input;
    input.set(Key::k, true);
    input.set(Key::k, false);
    EXPECT_TRUE(input.held(Key::k) && input.pressed(Key::k) && !input.released(Key::k));
    input.end_step();
    EXPECT_TRUE(!input.held(Key::k) && !input.pressed(Key::k) && input.released(Key::k));
    input.end_step();
    EXPECT_FALSE(input.released(Key::k));
}

TEST(Input, EachFingerTapsOnceWhereItTouchesTheLetterboxedScreen) {
    Input input;
    detail::EventReader reader;
    // The screen is the middle 640 by 360 of the window.
    const auto send = [&](const SDL_Event& event) {
        reader.read(event, {640, 720}, {1280, 720}, input);
    };
    SDL_Event event{};
    for (const float x : {0.25F, 1.0F}) {
        event.tfinger = {};
        event.type = SDL_FINGERDOWN;
        event.tfinger.x = x;
        event.tfinger.y = 0.25F;
        send(event);
    }
    event.button = {};
    event.type = SDL_MOUSEBUTTONDOWN;
    event.button.button = SDL_BUTTON_LEFT;
    event.button.which = SDL_TOUCH_MOUSEID;
    send(event);
    EXPECT_THAT(std::vector(input.taps().begin(), input.taps().end()),
                ElementsAre(Vec2{-320, 360}, Vec2{640, 360}));
    EXPECT_TRUE(input.held(Key::pointer));
}

TEST(Input, OnlyTheFirstFingerDownMovesAndReleasesThePointer) {
    Input input;
    detail::EventReader reader;
    const auto send = [&](std::uint32_t type, SDL_FingerID finger, float x) {
        SDL_Event event{};
        event.tfinger.type = type;
        event.tfinger.fingerId = finger;
        event.tfinger.x = x;
        reader.read(event, {1280, 720}, {1280, 720}, input);
        input.end_step();
        return std::pair(input.pointer().x, input.held(Key::pointer));
    };
    send(SDL_FINGERDOWN, 7, 0.25F);
    for (const std::uint32_t type : {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP})
        EXPECT_EQ(send(type, 8, 1), std::pair(-320.0F, true));
    EXPECT_EQ(send(SDL_FINGERMOTION, 7, 0.5F), std::pair(0.0F, true));
    EXPECT_EQ(send(SDL_FINGERUP, 7, 0.5F), std::pair(0.0F, false));
    EXPECT_EQ(send(SDL_FINGERDOWN, 8, 1), std::pair(640.0F, true));
}

TEST(Input, EachKeyOfTheKeyboardIsTheKeyOfItsName) {
    const std::pair<const char*, Key> keys[] = {{"A", Key::a},
                                                {"Z", Key::z},
                                                {"1", Key::digit_1},
                                                {"0", Key::digit_0},
                                                {"Left", Key::left},
                                                {"Right", Key::right},
                                                {"Up", Key::up},
                                                {"Down", Key::down},
                                                {"Space", Key::space},
                                                {"Return", Key::enter},
                                                {"Tab", Key::tab},
                                                {"Right Shift", Key::shift},
                                                {"Left Ctrl", Key::control}};
    for (const auto& [name, key] : keys) {
        Input input;
        SDL_Event event{};
        event.key.type = SDL_KEYDOWN;
        event.key.keysym.scancode = SDL_GetScancodeFromName(name);
        detail::EventReader().read(event, {1280, 720}, {1280, 720}, input);
        EXPECT_TRUE(input.pressed(key)) << name;
    }
}

TEST(Pacer, AJitteryClockGivesOneStepAFrame) {
    detail::Pacer pacer;
    for (int frame = 0; frame < 600; ++frame)
        ASSERT_EQ(pacer.without_jitter((frame % 2 == 0 ? 1.03 : 0.97) / 60), 1.0 / 60);
}

TEST(Pacer, TheGameKeepsTimeWithTheClockAtAnyFrameRate) {
    for (const int rate : {30, 58, 59, 61, 62, 144}) {
        detail::Pacer pacer;
        double seconds = 0;
        for (int frame = 0; frame < 10 * rate; ++frame) seconds += pacer.without_jitter(1.0 / rate);
        EXPECT_NEAR(seconds, 10, 1.01 / 60) << rate;
    }
}

TEST(Window, ItsEndLeavesTheGamesOwnPartsOfSdlRunning) {
    ASSERT_EQ(SDL_InitSubSystem(SDL_INIT_TIMER), 0);
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    std::ignore = Window::open("", {8, 8});
    EXPECT_EQ(SDL_WasInit(SDL_INIT_TIMER | SDL_INIT_VIDEO), SDL_INIT_TIMER);
    SDL_Quit();
}

TEST(View, ProjectsToTheScreenAndBack) {
    const View deep{.eye = {0, 0, 10}, .fov_degrees = 90};
    EXPECT_TRUE(are_near(*deep.to_screen({5, 10, 0}), {180, 360}));
    EXPECT_TRUE(are_near(deep.to_world({180, 360}), {5, 10, 0}));
    EXPECT_FALSE(deep.to_screen({0, 0, 11}));
    const View flat = flat_view(2, {1, 0, 0});
    EXPECT_TRUE(are_near(*flat.to_screen({2, 0.5F, 0}), {640, 320}));
    EXPECT_TRUE(are_near(flat.to_world({-640, 0}), {0, 0, 0}));
}

TEST(View, MarksWhatIsOffScreenOnItsOwnSideAlsoFromBehind) {
    const View view{.eye = {0, 0, 10}, .fov_degrees = 90};
    EXPECT_FALSE(view.marker({17, 9, 0}));
    for (const float z : {0.0F, 10.0F, 500.0F}) {
        EXPECT_TRUE(are_near(view.marker({20, 0, z}).value().at, {0.95F * 640, 0})) << z;
        const Marker corner = view.marker({-30, 30, z}).value();
        EXPECT_TRUE(are_near(corner.at, {-0.95F * 360, 0.95F * 360})) << z;
        EXPECT_NEAR(corner.degrees, 135, 0.01);
    }
    EXPECT_TRUE(are_near(view.marker({0, 0, 20}).value().at, {0, -0.95F * 360}));
}

TEST(Terrain, ItsHeightItsBodyAndItsMeshAgree) {
    const Terrain terrain(40, 5,
                          [](float x, float z) { return std::sin(x) * 3 + std::cos(x * z); });
    World world;
    ASSERT_TRUE(terrain.add_to(world.bodies(), 1));
    const MeshData mesh = terrain.mesh();
    ASSERT_EQ(mesh.vertices.size(), 5U * 5 * 6);
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 3) {
        const Vec3 at = mesh.vertices[i].position * 0.5F + mesh.vertices[i + 1].position * 0.3F +
                        mesh.vertices[i + 2].position * 0.2F;
        const RayHit hit = world.bodies().cast({{at.x, 9, at.z}, {at.x, -9, at.z}}).value();
        EXPECT_NEAR(terrain.height_at(at), at.y, 1e-4);
        EXPECT_TRUE(are_near(hit.point, at, 1e-3F));
        EXPECT_TRUE(are_near(hit.normal, mesh.vertices[i].normal, 1e-3F));
    }
    EXPECT_EQ(terrain.height_at({1e9F, 0, -50}), terrain.height_at({20, 0, -20}));
}

class AssetFiles : public testing::Test {
protected:
    AssetFiles() {
        folder.write("red.png", *encode_png({1, 1, {255, 0, 0, 255}}));
        folder.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 4 0 0\nv 0 1 -2\nvt 0 0\n"
                              "usemtl paint\nf 1/1 2/1 3/1\nusemtl lamp\nf 3/1 2/1 1/1\n");
        folder.write("a.mtl", "newmtl paint\nKd 0 0.5 1\nmap_Kd red.png\nnewmtl lamp\nKe 2 1 0\n");
    }

    /// Of a fresh cache that loads the model.
    [[nodiscard]] std::string model_failure() const {
        Assets fresh(folder.path().string());
        fresh.model("a.obj");
        return fresh.status().error().text();
    }

    test::ScratchFolder folder;
    Assets assets{folder.path().string()};
};

TEST_F(AssetFiles, AModelHasItsMaterialsAndIsLoadedOnce) {
    const Model& model = assets.model("a.obj");
    ASSERT_EQ(model.parts.size(), 2U) << assets.status().error().text();
    EXPECT_EQ(model.bounds, (Bounds{{0, 0, -2}, {4, 1, 0}}));
    EXPECT_EQ(model.parts[0].color, (Color{0, 0.5F, 1}));
    EXPECT_EQ(model.parts[0].texture, &assets.texture("red.png"));
    EXPECT_TRUE(model.parts[1].glows);
    EXPECT_EQ(model.parts[1].color, (Color{2, 1, 0}));
    std::filesystem::remove(folder.path() / "a.obj");
    EXPECT_EQ(&assets.model("a.obj"), &model);
    EXPECT_TRUE(assets.status());
}

TEST_F(AssetFiles, AGltfModelHasTheTextureThatItHolds) {
    folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "m", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"bufferView": 1, "mimeType": "image/png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 1, "byteLength": 200}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"},
                    {"byteLength": 200, "uri": "image.bin"}]})");
    folder.write(
        "image.bin",
        (test::contents_of(folder.path() / "red.png") + std::string(200, ' ')).substr(0, 200));
    const Model& model = assets.model("a.gltf");
    ASSERT_TRUE(assets.status()) << assets.status().error().text();
    EXPECT_THAT(assets.image_of(model.parts.at(0).texture->source)->pixels,
                ElementsAre(255, 0, 0, 255));
}

TEST_F(AssetFiles, AFailureNamesTheFileAtFault) {
    folder.write("red.png", "not a picture");
    EXPECT_THAT(model_failure(), HasSubstr("red.png"));
    folder.write("a.mtl", "not materials");
    EXPECT_THAT(model_failure(), HasSubstr("a.mtl"));
    std::filesystem::remove(folder.path() / "a.mtl");
    EXPECT_THAT(model_failure(), HasSubstr("a.mtl"));
    folder.write("a.obj", "not a mesh");
    EXPECT_THAT(model_failure(), HasSubstr("a.obj"));

    folder.write("e.json", R"({"motes": 1, "emitters": [{"draw": {"texture": "red.png"}}]})");
    assets.effect("e.json");
    EXPECT_THAT(assets.status().error().text(), testing::ContainsRegex("e.json:1:.*red.png"));
}

} // namespace
} // namespace motes::scene
