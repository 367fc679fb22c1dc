#pragma once

#include "graphics/vulkan/device.hpp"

// Buffers and images with their memory, and the barriers between their uses.
namespace motes::vulkan::detail {

enum class Placement : std::uint8_t {
    device,
    mapped,   ///< For the processor to write.
    readback, ///< Mapped, and cached if the device has such memory, which is far quicker to read.
};

struct Buffer {
    Finally free_memory{};
    Object<VkBuffer> buffer{};
    VkDeviceSize size = 0;
    std::byte* mapped = nullptr; ///< Coherent, unless its placement is `device`.

    static Result<Buffer> create(const Device& device, VkDeviceSize size, VkBufferUsageFlags usage,
                                 Placement placement);
};

struct ImageInfo {
    VkFormat format = VK_FORMAT_UNDEFINED;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    VkImageUsageFlags usage = 0;
    std::uint32_t levels = 1;

    bool operator==(const ImageInfo&) const = default;
};

/// How some commands use a resource.
struct Use {
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
    VkAccessFlags access = 0;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

namespace use {
inline constexpr Use copy_source{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
inline constexpr Use copy_target{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
inline constexpr Use sampled{VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT,
                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
} // namespace use

/// A 2D image, and a view of all of it.
struct DeviceImage {
    Finally free_memory{};
    Object<VkImage> image{};
    Object<VkImageView> view{};
    ImageInfo info{};

    static Result<DeviceImage> create(const Device& device, const ImageInfo& info);

    [[nodiscard]] VkImageSubresourceRange range() const;
};

/// Has later commands wait for earlier ones, and see what they wrote.
void barrier(const Device& device, VkCommandBuffer commands, const Use& before, const Use& after);

/// A barrier for a part of one image, which also changes its layout.
void transition(const Device& device, VkCommandBuffer commands, VkImage image,
                const VkImageSubresourceRange& range, const Use& before, const Use& after);

/// Copies a colour image's first level to a mapped buffer, for the processor to read once the
/// commands are finished. `use` is that of the image before and after.
void read_back(const Device& device, VkCommandBuffer commands, VkImage image, VkExtent2D size,
               const Use& use, const Buffer& buffer);

} // namespace motes::vulkan::detail
