// Each host's picture of each preset is held to one that motes draws by itself, in metres with y
// up, over the host's picture of its empty scene. So each number here is the example's own, in an
// effect's axes and units.
#include "support/shell.hpp"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/image.hpp>
#include <motes/presets.hpp>
#include <motes/world.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace motes::test {
namespace {

constexpr Viewport picture_size{640, 360};
constexpr int frames = 18;

struct Box {
    Vec3 center;
    Vec3 size;
};

/// Sums over the colours of some pixels.
struct Difference {
    double of_host = 0;  ///< Between the host's picture and ours.
    double of_scene = 0; ///< Between the empty scene and ours.

    void operator+=(const Difference& other) {
        of_host += other.of_host;
        of_scene += other.of_scene;
    }
    [[nodiscard]] double share() const { return of_host / of_scene; }
};

class Hosts : public testing::Test {
protected:
    void run(const std::string& host) {
        const Outcome outcome = run_shell(
            folder_.path(), "env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 800x600x24' " +
                                shell_word(MOTES_BIN_DIR "/example-" + host) + " . " +
                                std::to_string(frames / 60.0));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        scene = picture_of("scene");
    }

    [[nodiscard]] Image picture_of(std::string_view name) const {
        return *decode_image(contents_of(folder_.path() / (std::string(name) + ".png")));
    }

    /// A world in which the preset has played as the examples play it.
    static World played(std::string_view preset, Vec3 place = {}, bool mirror = false) {
        World world;
        const Instance instance = world.play(
            *load_preset(preset), {.position = place, .seed = 1, .modifiers = {.mirror = mirror}});
        const double swing = preset != "trail" && preset != "comet" ? 0 : mirror ? -2 : 2;
        for (int frame = 1; frame <= frames; ++frame) {
            const auto right = static_cast<float>(swing * std::sin(frame / 20.0));
            world.move_to(instance, {place.x + right, place.y, place.z});
            world.advance(1 / 60.0);
        }
        return world;
    }

    /// Draws the lists over the host's empty scene, behind the boxes.
    Image draw(std::initializer_list<DrawList> lists, const Camera& camera,
               std::span<const Box> boxes = {}) {
        EXPECT_TRUE(screen_.clear({}));
        std::vector<Sprite> cubes;
        for (const auto& [center, size] : boxes)
            cubes.push_back(
                {center, {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}, pack_color({})});
        const Batch solid{.texture = &backdrop_,
                          .layout = Layout::mesh,
                          .data = cubes.data(),
                          .stride = sizeof(Sprite),
                          .count = cubes.size(),
                          .material = {.solid = true},
                          .mesh = &cube_};
        EXPECT_TRUE(renderer_.draw({{&solid, 1}}, camera));

        const Billboard all{.width = 2, .height = 2, .color = pack_color({})};
        const Batch empty{.texture = &backdrop_,
                          .data = &all,
                          .count = 1,
                          .material = {.filter = Filter::nearest}};
        EXPECT_TRUE(renderer_.draw({{&empty, 1}}, {.viewport = picture_size},
                                   {.depth_test = gl::DepthTest::none}));
        for (const DrawList& list : lists) EXPECT_TRUE(renderer_.draw(list, camera));
        return *screen_.read();
    }

    [[nodiscard]] Difference difference(const Image& host, const Image& ours) const {
        Difference sums;
        for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
            sums.of_host += std::abs(host.pixels.at(i) - ours.pixels[i]);
            sums.of_scene += std::abs(scene.pixels.at(i) - ours.pixels[i]);
        }
        return sums;
    }

    void expect_the_scene_with_a_plinth();

    Image scene;

private:
    ScratchFolder folder_;
    Texture backdrop_{"scene", 1};
    MeshName cube_{"builtin:cube", source_id("builtin:cube")};
    gl::Offscreen screen_ = *gl::Offscreen::create({.size = picture_size});
    gl::Renderer renderer_ =
        *gl::Renderer::create({.load_texture = [this](std::string_view source) {
            return source == backdrop_.source ? Result<Image>(scene) : load_texture(source);
        }});
};

void Hosts::expect_the_scene_with_a_plinth() {
    constexpr std::array<Box, 4> boxes{{{{0, -1.3F, 0}, {12, 0.2F, 9}},
                                        {{0, -0.62F, 0}, {2.6F, 1.16F, 2.6F}},
                                        {{-1, 0.8F, -3}, {5, 4, 0.4F}},
                                        {{1.6F, 1.05F, 2.5F}, {0.3F, 4.5F, 0.3F}}}};
    const Camera camera = perspective_camera({.eye{3, 2.6F, 7.5F},
                                              .target{0, 1, 0},
                                              .fov_degrees = 40,
                                              .near_distance = 0.5F,
                                              .far_distance = 50},
                                             picture_size);
    Difference all;
    Difference if_nothing_hid;
    for (const Preset& preset : presets()) {
        World world = played(preset.name);
        const DrawList list = world.draw_list(camera);
        const Image host = picture_of(preset.name);
        const Difference one = difference(host, draw({list}, camera, boxes));
        EXPECT_GT(one.of_scene, 0) << preset.name;
        EXPECT_LT(one.share(), 0.03) << preset.name;
        all += one;
        if_nothing_hid += difference(host, draw({list}, camera));
    }
    EXPECT_GT(if_nothing_hid.of_host, 10 * all.of_host);
}

TEST_F(Hosts, OpenSceneGraphShowsEachPresetAmongItsBoxes) {
    ASSERT_NO_FATAL_FAILURE(run("osg"));
    expect_the_scene_with_a_plinth();
}

TEST_F(Hosts, IrrlichtShowsEachPresetAmongItsBoxes) {
    ASSERT_NO_FATAL_FAILURE(run("irrlicht"));
    expect_the_scene_with_a_plinth();
}

void copy_rectangle(const Image& from, Image& to, int left, int top, int width, int height) {
    for (int y = top; y < top + height; ++y) {
        const int first = 4 * (y * picture_size.width + left);
        std::copy_n(from.pixels.begin() + first, 4 * width, to.pixels.begin() + first);
    }
}

/// A list's quads with their 8-bit colours, which lack the glow and the light of its own records,
/// as strips for motes' renderer.
class Triangles {
public:
    Triangles(const DrawList& own, const Camera& camera) {
        Quads quads;
        build_quads(own, camera, quads);
        for (std::size_t i = 0; i < quads.indices.size(); i += 3) {
            for (const std::size_t corner : {0, 0, 1, 2, 2})
                vertices_.push_back(vertex_of(quads, quads.indices[i + corner]));
        }
        for (std::size_t i = 0; i < own.batches.size(); ++i) {
            const Batch& batch = own.batches[i];
            batches_.push_back({.texture = batch.texture,
                                .blend = batch.blend,
                                .layout = Layout::ribbon,
                                .data = vertices_.data() + quads.ranges[i].first_index / 3 * 5,
                                .count = quads.ranges[i].index_count / 3 * 5,
                                .material = {.repeat = batch.material.repeat}});
        }
    }

    [[nodiscard]] DrawList list() const { return {batches_}; }

private:
    static RibbonVertex vertex_of(const Quads& quads, std::uint32_t index) {
        const auto half = [](float value) { return pack_color({.r = value})[0]; };
        const QuadVertex& own = quads.vertices[index];
        RibbonVertex vertex{own.position, own.u, own.v, 0, half(1)};
        for (std::size_t part = 0; part < 4; ++part)
            vertex.color[part] = half(static_cast<float>(quads.colors[index][part]) / 255);
        return vertex;
    }

    std::vector<RibbonVertex> vertices_;
    std::vector<Batch> batches_;
};

TEST_F(Hosts, SfmlShowsEachPresetBetweenItsSprites) {
    ASSERT_NO_FATAL_FAILURE(run("sfml"));
    const Camera camera =
        orthographic_camera({.center{320 / 60.0F, -3, 0}, .height = 6}, picture_size);
    for (const Preset& preset : presets()) {
        World behind = played(preset.name, {250 / 60.0F, -260 / 60.0F, 0});
        World before = played(preset.name, {385 / 60.0F, -260 / 60.0F, 0}, true);
        const Triangles back(behind.draw_list(camera), camera);
        const Triangles front(before.draw_list(camera), camera);
        Image ours = draw({back.list(), front.list()}, camera);
        copy_rectangle(draw({front.list()}, camera), ours, 260, 90, 120, 170);

        const Image host = picture_of(preset.name);
        Image with_fence = host;
        for (int x = 55; x < 640; x += 100) {
            copy_rectangle(scene, ours, x, 225, 10, 75);
            copy_rectangle(scene, with_fence, x, 225, 10, 75);
        }
        EXPECT_TRUE(with_fence == host) << preset.name << " is drawn over the fence";
        const Difference one = difference(host, ours);
        // Specks of a pixel or less are not sampled quite alike.
        EXPECT_LT(one.share(), 0.1) << preset.name;
    }
}

} // namespace
} // namespace motes::test
