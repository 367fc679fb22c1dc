#pragma once

#include "graphics/vulkan/scene_copy.hpp"

namespace motes::vulkan::detail {

/// A `DrawCall`, with all that it binds.
struct PreparedDraw {
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkDescriptorSet textures = VK_NULL_HANDLE;
    BatchUniforms uniforms{};
    /// By `ShaderInput::Source`. The last two are null unless it draws a mesh.
    std::array<VkBuffer, 4> buffers{};
    std::array<VkDeviceSize, 4> offsets{};
    VkDeviceSize indices_offset = 0; ///< In the mesh's buffer.
    std::uint32_t vertex_count = 0;
    std::uint32_t instance_count = 0;
    bool copies_scene = false;
};

/// One list of a frame, from `prepare` to `draw`.
struct View {
    bool is_used = false; ///< It has been prepared in this frame.
    VkViewport viewport{};
    VkRect2D region{}; ///< Of the picture, that a copy takes.
    VkRect2D scissor{};
    VkDescriptorSet uniforms = VK_NULL_HANDLE;
    std::vector<PreparedDraw> draws{};
    SceneCopy scene{};

    /// Records the draws, inside the host's rendering.
    void record(const Device& device, VkPipelineLayout layout, VkCommandBuffer commands) const;
};

} // namespace motes::vulkan::detail
