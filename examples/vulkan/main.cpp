// A game's own SDL2 and Vulkan 1.3 loop, with motes in it: a campfire. Give a
// number to quit after that many frames. window.cpp has the game's device and swapchain.
#include "window.hpp"

#include <motes/motes.hpp>
#include <motes/shaders.hpp>
#include <motes/vulkan.hpp>

#include <cstdlib>
#include <iostream>

namespace {

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

motes::Status draw_frame(Window& window, VkCommandBuffer commands,
                         motes::vulkan::Renderer& renderer, motes::World& world) {
    const motes::Camera camera = motes::perspective_camera(
        {.eye = {0, 1.6F, 4.5F},
         .target = {0, 1, 0},
         .depth_range = motes::DepthRange::zero_to_one},
        {static_cast<int>(window.size.width), static_cast<int>(window.size.height)});
    const motes::vulkan::DrawOptions options{
        .attachments = {.colors = {window.format}, .depth = Window::depth_format},
        .scene = {.image = window.image(),
                  .size = window.size,
                  .suspend = vkCmdEndRendering,
                  .resume = [&](VkCommandBuffer own) { window.resume_rendering(own); }}};

    renderer.begin_frame(); // The game has waited for this frame's fence.
    const motes::Status prepared =
        renderer.prepare(commands, world.draw_list(camera, {.compact = true}), camera, options);
    window.begin_rendering(commands);
    // The game draws its scene here, and the particles after it.
    const motes::Status drawn = renderer.draw(commands);
    vkCmdEndRendering(commands);
    return prepared ? drawn : prepared;
}

int play(Window& window, long frames) {
    const auto campfire = motes::load_preset("campfire");
    if (!campfire) return report(campfire.error());
    auto renderer = motes::vulkan::Renderer::create(
        {vkGetInstanceProcAddr, window.instance, window.physical_device, window.device},
        {.frames_in_flight = Window::frames_in_flight, .compile_shader = motes::compile_spirv});
    if (!renderer) return report(renderer.error());

    motes::World world;
    world.play(*campfire);
    motes::Status status;
    for (long frame = 0; frame != frames && status && window.is_open(); ++frame) {
        world.advance(window.seconds_since_last_frame());
        VkCommandBuffer commands = window.begin_frame();
        status = draw_frame(window, commands, *renderer, world);
        window.present(commands);
    }
    vkDeviceWaitIdle(window.device); // Before the renderer ends.
    return status ? 0 : report(status.error());
}

} // namespace

int main(int argc, char** argv) {
    try {
        Window window("A campfire in Vulkan");
        return play(window, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
    } catch (const std::exception& error) {
        return report({error.what()});
    }
}
