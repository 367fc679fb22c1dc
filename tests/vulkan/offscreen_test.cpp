#include "gl/picture.hpp"
#include "view/billboards.hpp"
#include "vulkan/checked_driver.hpp"
#include "vulkan/difference.hpp"

#include <motes/effect_file.hpp>
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/presets.hpp>
#include <motes/take.hpp>
#include <motes/vulkan_offscreen.hpp>

#include <filesystem>

namespace motes::test {
namespace {

constexpr Viewport picture_size{128, 96};
constexpr Color slate{0.1F, 0.15F, 0.2F, 1};

vulkan::OffscreenOptions offscreen_options() {
    return {.size = picture_size,
            .renderer = renderer_options(),
            .get_instance_proc_addr = CheckedDriver::find};
}

/// An effect that is played as `motes render` plays it, and a camera that sees it.
struct Playing {
    explicit Playing(const CompiledEffect& effect) : take{effect} {
        if (bake::needs_motion(effect.expanded())) take.motion = bake::looping_motion(take);
        camera = bake::frame_take(take, bake::View::for_effect(effect.expanded()), picture_size)
                     .camera(picture_size);
        instance = world.play(effect);
    }

    DrawList after(int steps) {
        for (int i = 0; i < steps; ++i) {
            world.move_to(instance, take.motion.position_at(seconds += 1 / 60.0));
            world.advance(1 / 60.0);
        }
        // Both layouts of strips get their turns.
        return world.draw_list(camera, {.compact = steps > 10});
    }

    bake::Take take;
    Camera camera;
    World world;
    Instance instance;
    double seconds = 0;
};

class VulkanAndOpenGl : public CheckedDriver {
protected:
    /// Draws some moments with both. A picture may be mostly background, so the difference must
    /// also be a small share of what the effect adds to that.
    static void expect_same_pictures(const std::map<std::string, CompiledEffect>& effects) {
        auto screen = value_of(gl::Offscreen::create({.size = picture_size}));
        auto renderer = value_of(gl::Renderer::create());
        auto offscreen = value_of(vulkan::Offscreen::create(offscreen_options()));
        ASSERT_TRUE(screen.clear(slate));
        const Image background = value_of(screen.read());
        for (const auto& [name, effect] : effects) {
            SCOPED_TRACE(name);
            Playing playing(effect);
            double shown = 0;
            double differs = 0;
            for (const int steps : {10, 30, 50}) {
                const DrawList list = playing.after(steps);
                ASSERT_TRUE(screen.clear(slate));
                EXPECT_EQ(text_of(renderer.draw(list, playing.camera)), "");
                EXPECT_EQ(text_of(offscreen.draw(list, playing.camera, {slate})), "");
                const Image expected = value_of(screen.read());
                const double difference = mean_difference(value_of(offscreen.read()), expected);
                EXPECT_LT(difference, 1);
                differs += difference;
                shown += mean_difference(expected, background);
            }
            EXPECT_LT(differs, 0.1 * shown);
            RecordProperty(name, std::to_string(differs / 3));
        }
    }
};

TEST_F(VulkanAndOpenGl, DrawEveryPresetAlike) {
    std::map<std::string, CompiledEffect> effects;
    for (const Preset& preset : presets())
        effects.emplace(preset.name, value_of(load_preset(preset.name)));
    expect_same_pictures(effects);
}

TEST_F(VulkanAndOpenGl, DrawEveryLayerOfAMaterialAlike) {
    std::map<std::string, CompiledEffect> effects;
    for (const auto& file :
         std::filesystem::directory_iterator(MOTES_SOURCE_DIR "/examples/materials")) {
        if (file.path().extension() == ".json")
            effects.emplace(file.path().stem().string(), value_of(load_effect(file.path())));
    }
    ASSERT_FALSE(effects.empty());
    expect_same_pictures(effects);
}

TEST_F(VulkanAndOpenGl, RunThePassesAlike) {
    const PostOptions passes{
        .bloom = 2, .tone_map = true, .afterimage_seconds = 0.5F, .smooth_edges = true};
    auto screen = value_of(gl::Offscreen::create({.size = picture_size}));
    auto renderer = value_of(gl::Renderer::create());
    auto post = value_of(gl::Post::create());
    auto offscreen = value_of(vulkan::Offscreen::create(offscreen_options()));
    Playing playing(value_of(load_preset("explosion")));
    DrawList list;
    for (int frame = 0; frame < 4; ++frame) {
        list = playing.after(4);
        ASSERT_TRUE(screen.clear({0, 0, 0, 0}) && post.begin(slate) &&
                    renderer.draw(list, playing.camera) && post.end(passes, 0.1));
        ASSERT_EQ(text_of(offscreen.draw(list, playing.camera,
                                         {.background = slate, .passes = passes, .dt = 0.1})),
                  "");
    }
    const Image expected = value_of(screen.read());
    const double difference = mean_difference(value_of(offscreen.read()), expected);
    EXPECT_LT(difference, 1);
    ASSERT_TRUE(offscreen.draw(list, playing.camera, {slate}));
    EXPECT_GT(mean_difference(value_of(offscreen.read()), expected), 10 * difference);
}

using VulkanOffscreen = CheckedDriver;

TEST_F(VulkanOffscreen, TellsReversedDepthFromTheProjectionAlone) {
    auto offscreen = value_of(vulkan::Offscreen::create(offscreen_options()));
    Camera camera = perspective_camera({.depth_range = DepthRange::one_to_zero}, picture_size);
    camera.depth_range.reset();
    const Texture square{"builtin:white", 1};
    const std::vector near_then_far{billboard({0, 0, 1}, 2, 2, {1, 0, 0, 1}),
                                    billboard({0, 0, -1}, 2, 2, {0, 0, 1, 1})};
    std::vector batches{batch_of(near_then_far, &square)};
    batches[0].material.solid = true;
    ASSERT_TRUE(offscreen.draw({batches}, camera));
    EXPECT_EQ(pixel_at(value_of(offscreen.read()), 64, 48), red);
}

TEST_F(VulkanOffscreen, SaysThatTheDeviceIsLost) {
    auto offscreen = value_of(vulkan::Offscreen::create(offscreen_options()));
    failing = "vkQueueSubmit";
    failure = VK_ERROR_DEVICE_LOST;
    EXPECT_EQ(text_of(offscreen.draw({}, {})), "Vulkan cannot draw: the device is lost");
    failing = "";
    EXPECT_FALSE(offscreen.draw({}, {}));
    EXPECT_FALSE(offscreen.read());
}

TEST_F(VulkanOffscreen, FailsAndLeaksNothingWhereverItsMakingFails) {
    int successes = 0;
    for (;; ++successes) {
        successes_left = successes;
        failure = VK_ERROR_OUT_OF_HOST_MEMORY;
        const auto made = vulkan::Offscreen::create(offscreen_options());
        if (made) break;
        EXPECT_THAT(made.error().text(), testing::EndsWith("out of host memory"));
        if (calls.contains("vkQueueSubmit")) break; // Only a lost device fails after that.
    }
    EXPECT_GT(successes, 10);
}

TEST_F(VulkanOffscreen, RefusesASizeThatItCannotDraw) {
    for (const Viewport size : {Viewport{0, 10}, Viewport{10, 1'000'000}}) {
        vulkan::OffscreenOptions options = offscreen_options();
        options.size = size;
        const auto made = vulkan::Offscreen::create(options);
        ASSERT_FALSE(made);
        EXPECT_THAT(made.error().text(), testing::HasSubstr("each side must be from 1 to"));
    }
}

} // namespace
} // namespace motes::test
