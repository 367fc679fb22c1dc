#include "graphics/vulkan/view.hpp"

namespace motes::vulkan::detail {

void View::record(const Device& device, VkPipelineLayout layout, VkCommandBuffer commands) const {
    constexpr VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    const auto bind_set = [&](std::uint32_t number, VkDescriptorSet set) {
        if (set == VK_NULL_HANDLE) return;
        device.vkCmdBindDescriptorSets(commands, graphics, layout, number, 1, &set, 0, nullptr);
    };
    const PreparedDraw* last = nullptr;
    for (const PreparedDraw& draw : draws) {
        if (draw.copies_scene) {
            scene.record(device, commands, region);
            last = nullptr; // The host may have bound anything.
        }
        if (last == nullptr) {
            device.vkCmdSetViewport(commands, 0, 1, &viewport);
            device.vkCmdSetScissor(commands, 0, 1, &scissor);
            bind_set(0, uniforms);
        }
        if (last == nullptr || last->pipeline != draw.pipeline)
            device.vkCmdBindPipeline(commands, graphics, draw.pipeline);
        if (last == nullptr || last->textures != draw.textures) bind_set(1, draw.textures);
        last = &draw;
        device.vkCmdPushConstants(commands, layout, both_stages, 0, sizeof draw.uniforms,
                                  &draw.uniforms);
        const bool is_mesh = draw.buffers[2] != VK_NULL_HANDLE;
        if (draw.buffers[0] != VK_NULL_HANDLE) {
            device.vkCmdBindVertexBuffers(commands, 0, is_mesh ? 4 : 2, draw.buffers.data(),
                                          draw.offsets.data());
        }
        if (is_mesh) {
            device.vkCmdBindIndexBuffer(commands, draw.buffers[2], draw.indices_offset,
                                        VK_INDEX_TYPE_UINT32);
            device.vkCmdDrawIndexed(commands, draw.vertex_count, draw.instance_count, 0, 0, 0);
        } else {
            device.vkCmdDraw(commands, draw.vertex_count, draw.instance_count, 0, 0);
        }
    }
}

} // namespace motes::vulkan::detail
