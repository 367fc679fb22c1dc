#include "graphics/vulkan/resources.hpp"

namespace motes::vulkan::detail {
namespace {

bool serves(const Device& device, std::uint32_t type, const VkMemoryRequirements& needs,
            VkMemoryPropertyFlags properties) {
    const auto [flags, heap] = device.memory_properties.memoryTypes[type];
    return (needs.memoryTypeBits >> type & 1U) != 0 && (flags & properties) == properties &&
           needs.size <= device.memory_properties.memoryHeaps[heap].size;
}

VkMemoryPropertyFlags properties_for(const Device& device, const VkMemoryRequirements& needs,
                                     Placement placement) {
    constexpr VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    constexpr VkMemoryPropertyFlags cached = coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    if (placement == Placement::device) return VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    for (std::uint32_t i = 0; i < device.memory_properties.memoryTypeCount; ++i) {
        if (placement == Placement::readback && serves(device, i, needs, cached)) return cached;
    }
    return coherent;
}

/// Tries each type of memory that has the properties. A driver lists its best first.
VkResult allocate_alone(const Device& device, const VkMemoryRequirements& needs,
                        VkMemoryPropertyFlags properties, Allocation& made) {
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (std::uint32_t i = 0; i < device.memory_properties.memoryTypeCount; ++i) {
        if (!serves(device, i, needs, properties)) continue;
        const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                        .allocationSize = needs.size,
                                        .memoryTypeIndex = i};
        result = device.vkAllocateMemory(device.host.device, &info,
                                         device.host.allocation_callbacks, &made.memory);
        if (result != VK_ERROR_OUT_OF_DEVICE_MEMORY) break;
    }
    return result;
}

/// Sets `free` to what frees it.
Result<Allocation> allocate(const Device& device, const VkMemoryRequirements& needs,
                            Placement placement, Finally& free) {
    const bool is_mapped = placement != Placement::device;
    const VkMemoryPropertyFlags properties = properties_for(device, needs, placement);
    const Allocator& hosts = device.host.allocator;
    Allocation made;
    const Status found = check(hosts.allocate ? hosts.allocate(needs, properties, made)
                                              : allocate_alone(device, needs, properties, made),
                               "allocate " + std::to_string(needs.size) + " bytes");
    if (!found) return found.error();
    if (hosts.allocate) {
        free = Finally([&hosts, made] { hosts.free(made); });
        if (is_mapped && made.mapped == nullptr)
            return Error{"the host's allocator gave host-visible memory that is not mapped"};
        return made;
    }
    free = device.own(made.memory, device.vkFreeMemory).destroy;
    if (!is_mapped) return made;
    const Status mapped = check(
        device.vkMapMemory(device.host.device, made.memory, 0, VK_WHOLE_SIZE, 0, &made.mapped),
        "map memory");
    if (!mapped) return mapped.error();
    return made;
}

} // namespace

Result<Buffer> Buffer::create(const Device& device, VkDeviceSize size, VkBufferUsageFlags usage,
                              Placement placement) {
    auto buffer =
        device.create(device.vkCreateBuffer, device.vkDestroyBuffer,
                      {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage},
                      "create a buffer");
    if (!buffer) return buffer.error();
    Buffer made{.buffer = *std::move(buffer), .size = size};
    VkMemoryRequirements needs{};
    device.vkGetBufferMemoryRequirements(device.host.device, made.buffer.handle, &needs);
    const Result<Allocation> memory = allocate(device, needs, placement, made.free_memory);
    if (!memory) return memory.error();
    made.mapped = static_cast<std::byte*>(memory->mapped);
    const Status bound = check(device.vkBindBufferMemory(device.host.device, made.buffer.handle,
                                                         memory->memory, memory->offset),
                               "bind a buffer's memory");
    if (!bound) return bound.error();
    return made;
}

Result<DeviceImage> DeviceImage::create(const Device& device, const ImageInfo& info) {
    auto image = device.create(device.vkCreateImage, device.vkDestroyImage,
                               {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .imageType = VK_IMAGE_TYPE_2D,
                                .format = info.format,
                                .extent = {info.width, info.height, 1},
                                .mipLevels = info.levels,
                                .arrayLayers = 1,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .usage = info.usage},
                               "create an image");
    if (!image) return image.error();
    DeviceImage made{.image = *std::move(image), .info = info};
    VkMemoryRequirements needs{};
    device.vkGetImageMemoryRequirements(device.host.device, made.image.handle, &needs);
    const Result<Allocation> memory = allocate(device, needs, Placement::device, made.free_memory);
    if (!memory) return memory.error();
    const Status bound = check(device.vkBindImageMemory(device.host.device, made.image.handle,
                                                        memory->memory, memory->offset),
                               "bind an image's memory");
    if (!bound) return bound.error();
    auto view = device.create(device.vkCreateImageView, device.vkDestroyImageView,
                              {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                               .image = made.image.handle,
                               .viewType = VK_IMAGE_VIEW_TYPE_2D,
                               .format = info.format,
                               .subresourceRange = made.range()},
                              "create an image view");
    if (!view) return view.error();
    made.view = *std::move(view);
    return made;
}

VkImageSubresourceRange DeviceImage::range() const {
    const bool is_depth = (info.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    const VkImageAspectFlags aspect =
        is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return {aspect, 0, info.levels, 0, 1};
}

void barrier(const Device& device, VkCommandBuffer commands, const Use& before, const Use& after) {
    const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = before.access,
                                 .dstAccessMask = after.access};
    device.vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &memory, 0, nullptr, 0,
                                nullptr);
}

void transition(const Device& device, VkCommandBuffer commands, VkImage image,
                const VkImageSubresourceRange& range, const Use& before, const Use& after) {
    const VkImageMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = before.access,
                                      .dstAccessMask = after.access,
                                      .oldLayout = before.layout,
                                      .newLayout = after.layout,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image,
                                      .subresourceRange = range};
    device.vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, nullptr, 0, nullptr, 1,
                                &memory);
}

void read_back(const Device& device, VkCommandBuffer commands, VkImage image, VkExtent2D size,
               const Use& use, const Buffer& buffer) {
    constexpr VkImageSubresourceRange range{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkBufferImageCopy whole{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                  .imageExtent = {size.width, size.height, 1}};
    barrier(device, commands, use::copy_target, use::copy_target);
    transition(device, commands, image, range, use, use::copy_source);
    device.vkCmdCopyImageToBuffer(commands, image, use::copy_source.layout, buffer.buffer.handle, 1,
                                  &whole);
    transition(device, commands, image, range, use::copy_source, use);
    barrier(device, commands, use::copy_target,
            {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT});
}

} // namespace motes::vulkan::detail
