#pragma once

#include <vulkan/vulkan_core.h>

// The Vulkan functions that the library calls. All are in version 1.0.
// clang-format off
#define MOTES_VULKAN_INSTANCE_FUNCTIONS(X) \
    X(vkGetDeviceProcAddr) X(vkGetPhysicalDeviceFormatProperties) \
    X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceProperties)

#define MOTES_VULKAN_DEVICE_FUNCTIONS(X) \
    X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) X(vkAllocateMemory) \
    X(vkBeginCommandBuffer) X(vkBindBufferMemory) X(vkBindImageMemory) X(vkCmdBeginRenderPass) \
    X(vkCmdBindDescriptorSets) X(vkCmdBindIndexBuffer) X(vkCmdBindPipeline) \
    X(vkCmdBindVertexBuffers) X(vkCmdClearColorImage) X(vkCmdClearDepthStencilImage) \
    X(vkCmdCopyBuffer) X(vkCmdCopyBufferToImage) X(vkCmdCopyImage) X(vkCmdCopyImageToBuffer) \
    X(vkCmdDraw) X(vkCmdDrawIndexed) X(vkCmdEndRenderPass) X(vkCmdPipelineBarrier) \
    X(vkCmdPushConstants) X(vkCmdResolveImage) X(vkCmdSetScissor) X(vkCmdSetViewport) \
    X(vkCreateBuffer) X(vkCreateCommandPool) X(vkCreateDescriptorPool) \
    X(vkCreateDescriptorSetLayout) X(vkCreateFramebuffer) X(vkCreateGraphicsPipelines) \
    X(vkCreateImage) X(vkCreateImageView) X(vkCreatePipelineLayout) X(vkCreateRenderPass) \
    X(vkCreateSampler) X(vkCreateShaderModule) X(vkDestroyBuffer) X(vkDestroyCommandPool) \
    X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout) X(vkDestroyFramebuffer) \
    X(vkDestroyImage) X(vkDestroyImageView) X(vkDestroyPipeline) X(vkDestroyPipelineLayout) \
    X(vkDestroyRenderPass) X(vkDestroySampler) X(vkDestroyShaderModule) X(vkEndCommandBuffer) \
    X(vkFreeMemory) X(vkGetBufferMemoryRequirements) X(vkGetDeviceQueue) \
    X(vkGetImageMemoryRequirements) X(vkMapMemory) X(vkQueueSubmit) X(vkQueueWaitIdle) \
    X(vkResetCommandPool) X(vkResetDescriptorPool) X(vkUpdateDescriptorSets)
// clang-format on

namespace motes::vulkan::detail {

/// They come from the host's `vkGetInstanceProcAddr`, so that it may load Vulkan in any way.
struct Functions {
#define MOTES_DECLARE(name) PFN_##name name = nullptr;
    MOTES_VULKAN_INSTANCE_FUNCTIONS(MOTES_DECLARE)
    MOTES_VULKAN_DEVICE_FUNCTIONS(MOTES_DECLARE)
#undef MOTES_DECLARE
};

} // namespace motes::vulkan::detail
