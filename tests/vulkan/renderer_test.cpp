#include "gl/picture.hpp"
#include "graphics/vulkan/offscreen/target.hpp"
#include "support/effects.hpp"
#include "view/billboards.hpp"
#include "vulkan/difference.hpp"
#include "vulkan/host.hpp"

#include <motes/presets.hpp>
#include <motes/shaders.hpp>

namespace motes::test {
namespace {

using testing::HasSubstr;

class VulkanRenderer : public CheckedDriver {
protected:
    /// Its textures are white, but for "right", which shifts what it distorts to the right.
    static vulkan::RendererOptions plain_options() {
        vulkan::RendererOptions options = renderer_options();
        options.load_texture = [](std::string_view source) {
            return image_of(1, {source == "right" ? Pixel{255, 128, 0, 255} : white});
        };
        return options;
    }

    Batch plain(const std::vector<Billboard>& billboards) const {
        return batch_of(billboards, &white_texture);
    }

    Image picture_of(VulkanHost& host, const std::vector<Batch>& batches) const {
        EXPECT_EQ(host.draw({batches}, camera), "");
        return host.read();
    }

    /// Its world units are pixels, from the middle of the picture. It sees from z = 10 to -10.
    Camera camera = orthographic_camera(
        {.height = 48, .depth = 20, .depth_range = DepthRange::zero_to_one}, VulkanHost::size);
    Texture white_texture{"white", 1};
    Texture right_texture{"right", 2};
    std::vector<Billboard> upper_left{billboard({-16, 12, 0}, 8, 4, {1, 0, 0, 1})};
};

constexpr Box upper_left_box{12, 10, 20, 14};

TEST_F(VulkanRenderer, DrawsUprightWhicheverWayTheProjectionHasY) {
    VulkanHost host;
    host.create_renderer(plain_options());
    EXPECT_EQ(box_of(picture_of(host, {plain(upper_left)}), red), upper_left_box);
    camera.projection[5] *= -1;
    EXPECT_EQ(box_of(picture_of(host, {plain(upper_left)}), red), upper_left_box);
}

TEST_F(VulkanRenderer, KeepsToTheHostsViewportAndScissor) {
    VulkanHost host;
    host.create_renderer(plain_options());
    host.options.viewport = {32, 48, 32, -24, 0, 1};
    EXPECT_EQ(box_of(picture_of(host, {plain(upper_left)}), red), (Box{38, 29, 42, 31}));
    host.options.scissor = {{40, 0}, {10, 30}};
    EXPECT_EQ(box_of(picture_of(host, {plain(upper_left)}), red), (Box{40, 29, 42, 30}));
}

TEST_F(VulkanRenderer, DrawsAllThatACameraForOpenGlSees) {
    VulkanHost host;
    host.create_renderer(plain_options());
    camera = orthographic_camera({.height = 48, .depth = 20}, VulkanHost::size);
    upper_left[0].position.z = 9;
    EXPECT_EQ(box_of(picture_of(host, {plain(upper_left)}), red), upper_left_box);
    camera.depth_range.reset();
    host.options.attachments.depth = VK_FORMAT_UNDEFINED;
    EXPECT_EQ(box_of(picture_of(host, {plain(upper_left)}), red), upper_left_box);
}

// The scene is a wall at z = 0. A particle 1 before it, with a softness of 4, shows a quarter.
TEST_F(VulkanRenderer, HidesAndFadesParticlesByTheScenesDepth) {
    for (const DepthRange range : {DepthRange::zero_to_one, DepthRange::one_to_zero}) {
        VulkanHost host;
        host.create_renderer(plain_options());
        camera = perspective_camera({.near_distance = 1, .far_distance = 50, .depth_range = range},
                                    VulkanHost::size);
        host.scene_depth = project(camera, {}).z;
        host.options.depth_texture = {host.filled_image(VK_FORMAT_D32_SFLOAT, {host.scene_depth})};
        const std::vector before{billboard({0, 0, 1}, 2, 2)};
        const std::vector behind{billboard({0, 0, -1}, 2, 2)};
        EXPECT_EQ(pixel_at(picture_of(host, {plain(before)}), 32, 24), white);
        EXPECT_EQ(pixel_at(picture_of(host, {plain(behind)}), 32, 24), black);
        Batch soft = plain(before);
        soft.material.softness = 4;
        EXPECT_THAT(pixel_at(picture_of(host, {soft}), 32, 24), looks_like({64, 64, 64, 255}));
    }
}

TEST_F(VulkanRenderer, SamplesTheDepthAttachmentWhileItIsReadOnly) {
    VulkanHost host;
    host.create_renderer(plain_options());
    host.scene_depth = project(camera, {}).z;
    picture_of(host, {});
    host.options.depth_texture = host.read_only_depth();
    host.options.attachments.read_only_depth = true;

    // If the solid one wrote its depth, the soft one behind it would be hidden.
    const std::vector nearest{billboard({0, 0, 5}, 8, 8, {0, 0, 0, 1})};
    const std::vector before{billboard({0, 0, 1}, 8, 8)};
    const std::vector behind{billboard({0, 0, -1}, 8, 8)};
    Batch solid = plain(nearest);
    solid.material.solid = true;
    Batch soft = plain(before);
    soft.material.softness = 4;
    EXPECT_THAT(pixel_at(picture_of(host, {solid, soft, plain(behind)}), 32, 24),
                looks_like({64, 64, 64, 255}));
}

TEST_F(VulkanRenderer, MakesItsPipelinesAgainForARenderPassThatWasForgotten) {
    VulkanHost host;
    host.create_renderer(plain_options());
    const auto device = value_of(vulkan::detail::Device::open(host.device));
    const auto kind =
        value_of(vulkan::detail::TargetKind::create(*device, VK_FORMAT_R8G8B8A8_UNORM, false));
    const std::vector batches{plain(upper_left)};
    const auto pipelines_made_for = [&](const vulkan::Attachments& attachments) {
        calls.clear();
        VkCommandBuffer commands = host.begin_frame();
        EXPECT_TRUE(host.renderer->prepare(commands, {batches}, camera, {attachments}));
        host.submit(commands);
        return calls["vkCreateGraphicsPipelines"];
    };
    EXPECT_EQ(pipelines_made_for(kind.attachments), 1);
    EXPECT_EQ(pipelines_made_for(host.options.attachments), 1);
    EXPECT_EQ(pipelines_made_for(kind.attachments), 0);
    host.renderer->forget_render_pass(kind.render_pass.handle);
    EXPECT_EQ(pipelines_made_for(kind.attachments), 1);
    EXPECT_EQ(pipelines_made_for(host.options.attachments), 0);
}

TEST_F(VulkanRenderer, DistortsThePictureSoFar) {
    for (const auto samples : {VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_4_BIT}) {
        VulkanHost host(VK_FORMAT_R8G8B8A8_UNORM, samples);
        host.create_renderer(plain_options());
        const std::vector all{billboard({}, 64, 48)};
        Batch lens = batch_of(all, &right_texture);
        lens.material.distortion = 4;
        const auto reddish = [](Pixel pixel) { return pixel[0] > 128; };
        const Box moved = box_where(picture_of(host, {plain(upper_left), lens}), reddish);
        EXPECT_EQ(std::abs(moved.left - upper_left_box.left), 4);
        EXPECT_EQ(moved.top, upper_left_box.top);
        EXPECT_EQ(moved.width(), upper_left_box.width());

        host.options.scene = {};
        const std::vector batches{plain(upper_left), lens};
        EXPECT_THAT(host.draw({batches}, camera), HasSubstr("distortion is skipped"));
        EXPECT_EQ(box_of(host.read(), red), upper_left_box);
        host.options.color_texture = {host.filled_image(VK_FORMAT_R8G8B8A8_UNORM, {0, 0, 1, 1})};
        EXPECT_EQ(pixel_at(picture_of(host, batches), 32, 24), blue);
    }
}

TEST_F(VulkanRenderer, GivesAnSrgbAttachmentWhatALinearWorldWould) {
    VulkanHost host(VK_FORMAT_R8G8B8A8_SRGB);
    const std::vector orange{billboard({}, 20, 20, {1, 0.5F, 0.25F, 1})};
    host.create_renderer(plain_options());
    EXPECT_THAT(pixel_at(picture_of(host, {plain(orange)}), 32, 24),
                looks_like({255, 128, 64, 255}));

    host.create_renderer();
    camera = perspective_camera({.eye{0, 1, 4}, .target{0, 1, 0}}, VulkanHost::size);
    std::vector<Image> pictures;
    for (const ColorSpace space : {ColorSpace::srgb, ColorSpace::linear}) {
        World world = value_of(World::create({.color_space = space}));
        world.play(value_of(load_preset("campfire")));
        take_steps(world, 60);
        EXPECT_EQ(host.draw(world.draw_list(camera), camera), "");
        pictures.push_back(host.read());
    }
    EXPECT_NE(box_where(pictures[0], [](Pixel pixel) { return pixel[0] > 200; }), Box{});
    EXPECT_LT(mean_difference(pictures[0], pictures[1]), 0.05);
}

TEST_F(VulkanRenderer, TakesTheHostsTextures) {
    VulkanHost host;
    VkImageView green_view = host.filled_image(VK_FORMAT_R8G8B8A8_UNORM, {0, 1, 0, 1});
    vulkan::RendererOptions options = renderer_options();
    options.find_texture = [&](const Texture&) { return vulkan::HostImage{green_view}; };
    host.create_renderer(options);
    const std::vector middle{billboard({}, 8, 8)};
    EXPECT_EQ(pixel_at(picture_of(host, {plain(middle)}), 32, 24), green);
}

TEST_F(VulkanRenderer, TakesAllItsMemoryFromTheHostsAllocator) {
    VulkanHost host;
    constexpr VkDeviceSize offset = 65'536;
    int live = 0;
    const auto allocate = [&](const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties,
                              vulkan::Allocation& made) {
        VkPhysicalDeviceMemoryProperties types{};
        vkGetPhysicalDeviceMemoryProperties(host.device.physical_device, &types);
        VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr,
                                  offset + needs.size, 0};
        while ((needs.memoryTypeBits >> info.memoryTypeIndex & 1U) == 0 ||
               (types.memoryTypes[info.memoryTypeIndex].propertyFlags & properties) != properties)
            ++info.memoryTypeIndex;
        ++live;
        made.offset = offset;
        const VkResult result = vkAllocateMemory(host.device.device, &info, nullptr, &made.memory);
        if ((properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) == 0) return result;
        return vkMapMemory(host.device.device, made.memory, offset, needs.size, 0, &made.mapped);
    };
    const auto release = [&](const vulkan::Allocation& made) {
        --live;
        vkFreeMemory(host.device.device, made.memory, nullptr);
    };
    host.create_renderer(plain_options(), {allocate, release});
    calls.clear();
    const std::vector batches{plain(upper_left)};
    EXPECT_EQ(host.draw({batches}, camera), "");
    EXPECT_FALSE(calls.contains("vkAllocateMemory"));
    EXPECT_EQ(box_of(host.read(), red), upper_left_box);
    EXPECT_GT(live, 0);
    host.create_renderer();
    EXPECT_EQ(live, 0);
}

TEST_F(VulkanRenderer, DrawsTheRestWhileATextureHasNoMemory) {
    VulkanHost host;
    int loads = 0;
    vulkan::RendererOptions options = renderer_options();
    options.load_texture = [&](std::string_view) {
        return image_of(1, {++loads > 1 ? green : white});
    };
    host.create_renderer(options);
    const std::vector middle{billboard({}, 8, 8)};
    const std::vector batches{plain(upper_left), batch_of(middle, &right_texture)};
    picture_of(host, {batches[0]});
    failing = "vkCreateImage";
    for (int frame = 0; frame < 3; ++frame)
        EXPECT_THAT(host.draw({batches}, camera), HasSubstr("out of device memory"));
    EXPECT_EQ(box_of(host.read(), red), upper_left_box);
    failing = "";
    EXPECT_EQ(pixel_at(picture_of(host, batches), 32, 24), green);
    EXPECT_EQ(loads, 2);
}

TEST_F(VulkanRenderer, DrawsSeveralViewsOfAFrameAfterTheirListsHaveEnded) {
    VulkanHost host;
    host.create_renderer(plain_options());
    VkCommandBuffer commands = host.begin_frame();
    for (const std::uint32_t view : {0U, 7U}) {
        // The second is large enough to outgrow the frame's buffer.
        std::vector<Billboard> records(1 + 1000 * view);
        records[0] = billboard({view == 0 ? -8.0F : 8.0F, 0, 0}, 16, 8, {0, 1, 0, 1});
        const std::vector batches{plain(records)};
        EXPECT_TRUE(host.renderer->prepare(commands, {batches}, camera, host.options, view));
        host.renderer->forget_textures();
    }
    EXPECT_THAT(text_of(host.renderer->prepare(commands, {}, camera, host.options, 7)),
                HasSubstr("call begin_frame"));
    host.begin_rendering(commands);
    EXPECT_TRUE(host.renderer->draw(commands, 7) && host.renderer->draw(commands));
    EXPECT_THAT(text_of(host.renderer->draw(commands, 1)), HasSubstr("call prepare"));
    vkCmdEndRendering(commands);
    host.submit(commands);
    EXPECT_EQ(box_of(host.read(), green), (Box{16, 20, 48, 28}));
}

TEST_F(VulkanRenderer, LoadsShadersByTheirKeysAndNeedsNoCompiler) {
    VulkanHost host;
    const ShaderOptions language{.language = ShaderLanguage::glsl_vulkan};
    const Batch known = plain(upper_left);
    vulkan::RendererOptions options = plain_options();
    options.compile_shader = nullptr;
    options.load_shader = [&](std::uint64_t key) -> Result<SpirvShader> {
        if (key != shader_key(known, language)) return Error{"not exported"};
        return compile_spirv(make_shader(known, language));
    };
    host.create_renderer(options);
    Batch unknown = known;
    unknown.material.lighting = 1;
    const std::vector batches{unknown, known};
    EXPECT_EQ(host.draw({batches}, camera), "not exported");
    EXPECT_EQ(box_of(host.read(), red), upper_left_box);
    EXPECT_THAT(vulkan::Renderer::create(host.device, {}).error().text(),
                HasSubstr("compile_shader"));
}

/// Has meshes, strips, a material and distortion.
class VulkanFrames : public VulkanRenderer {
protected:
    VulkanFrames() {
        camera = perspective_camera({.depth_range = DepthRange::zero_to_one}, VulkanHost::size);
        for (const char* draw :
             {R"({"type": "mesh", "mesh": "builtin:cube"})", R"({"type": "trail"})",
              R"({"texture": "builtin:glow", "distortion": 0.3})"}) {
            world.play(effect_of(burst_of(
                5, std::string(R"("start": {"speed": 3, "spread": 180}, "draw": )") + draw)));
        }
        take_steps(world, 20);
    }

    World world;
};

TEST_F(VulkanFrames, CreateNothingAndNeverWaitOnceTheyAreSteady) {
    VulkanHost host;
    const DrawList list = world.draw_list(camera);
    for (std::uint32_t i = 0; i < 2 * VulkanHost::frames_in_flight; ++i) {
        if (i == VulkanHost::frames_in_flight) calls.clear();
        EXPECT_EQ(host.draw(list, camera), "");
    }
    EXPECT_THAT(calls, testing::ElementsAre(testing::Key("vkAllocateDescriptorSets")));
}

TEST_F(VulkanFrames, FreeNothingThatAFrameInFlightNeeds) {
    VulkanHost host;
    for (int frame = 0; frame < 10; ++frame) {
        world.play(effect_of(burst_of(500 * frame, R"("start": {"size": 0})")));
        world.step();
        if (frame % 2 == 1) host.renderer->forget_textures();
        EXPECT_EQ(host.draw(world.draw_list(camera), camera), "");
    }
    EXPECT_NE(box_where(host.read(), [](Pixel pixel) { return pixel != black; }), Box{});
}

TEST_F(VulkanFrames, GiveAnErrorForAnyFailedCallAndThenRecover) {
    VulkanHost host;
    const DrawList list = world.draw_list(camera);
    ASSERT_EQ(host.draw(list, camera), "");
    const Image expected = host.read();
    failure = VK_ERROR_OUT_OF_HOST_MEMORY;
    int successes = 0;
    for (;; ++successes) {
        host.create_renderer();
        successes_left = successes;
        const std::string error = host.draw(list, camera);
        if (*std::exchange(successes_left, std::nullopt) >= 0) break;
        EXPECT_THAT(error, testing::EndsWith("out of host memory")) << successes;
        EXPECT_EQ(host.draw(list, camera), "") << successes;
        EXPECT_TRUE(host.read() == expected) << successes;
    }
    EXPECT_GT(successes, 30);

    host.create_renderer();
    failing = "vkAllocateMemory";
    failure = VK_ERROR_DEVICE_LOST;
    EXPECT_THAT(host.draw(list, camera), testing::EndsWith("the device is lost"));
}

} // namespace
} // namespace motes::test
