#include "graphics/vulkan/assets.hpp"

#include <algorithm>

namespace motes::vulkan::detail {
namespace {

using Bytes = std::span<const std::byte>;

/// A buffer with the parts, one after another.
Result<VkBuffer> stage(const Device& device, Frame& frame, std::span<const Bytes> parts) {
    VkDeviceSize size = 0;
    for (const Bytes part : parts) size += part.size();
    auto staging =
        Buffer::create(device, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Placement::mapped);
    if (!staging) return staging.error();
    std::byte* next = staging->mapped;
    for (const Bytes part : parts) next = std::ranges::copy(part, next).out;
    VkBuffer handle = staging->buffer.handle;
    frame.retire(*std::move(staging));
    return handle;
}

VkFilter vulkan_filter(Filter filter) {
    return filter == Filter::nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
}

VkSamplerAddressMode address_mode(Wrap wrap) {
    if (wrap == Wrap::clamp) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    return wrap == Wrap::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                : VK_SAMPLER_ADDRESS_MODE_REPEAT;
}

} // namespace

Result<DeviceImage> upload_texture(const Device& device, VkCommandBuffer commands, Frame& frame,
                                   std::span<const Image> levels) {
    std::vector<Bytes> parts;
    std::vector<VkBufferImageCopy> regions;
    VkDeviceSize offset = 0;
    std::uint32_t count = 0;
    for (const auto& [width, height, pixels] : levels) {
        parts.push_back(std::as_bytes(std::span(pixels)));
        regions.push_back({.bufferOffset = std::exchange(offset, offset + pixels.size()),
                           .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, count++, 0, 1},
                           .imageExtent = {width, height, 1}});
    }
    auto made = DeviceImage::create(
        device, {VK_FORMAT_R8G8B8A8_UNORM, levels[0].width, levels[0].height,
                 VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, count});
    if (!made) return made;
    const Result<VkBuffer> staging = stage(device, frame, parts);
    if (!staging) return staging.error();

    // A vertex shader may ask for its size.
    Use sampled = use::sampled;
    sampled.stages |= VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
    VkImage image = made->image.handle;
    transition(device, commands, image, made->range(), {}, use::copy_target);
    device.vkCmdCopyBufferToImage(commands, *staging, image, use::copy_target.layout, count,
                                  regions.data());
    transition(device, commands, image, made->range(), use::copy_target, sampled);
    return made;
}

Result<DeviceMesh> upload_mesh(const Device& device, VkCommandBuffer commands, Frame& frame,
                               const MeshData& mesh) {
    const std::array parts{std::as_bytes(std::span(mesh.vertices)),
                           std::as_bytes(std::span(mesh.colors)),
                           std::as_bytes(std::span(mesh.indices))};
    const VkDeviceSize indices_offset = parts[0].size() + parts[1].size();
    const VkBufferCopy whole{.size = indices_offset + parts[2].size()};
    auto made =
        Buffer::create(device, whole.size,
                       VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                           VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                       Placement::device);
    if (!made) return made.error();
    const Result<VkBuffer> staging = stage(device, frame, parts);
    if (!staging) return staging.error();
    device.vkCmdCopyBuffer(commands, *staging, made->buffer.handle, 1, &whole);
    barrier(device, commands, use::copy_target,
            {VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
             VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT});
    return DeviceMesh{*std::move(made), parts[0].size(), indices_offset};
}

Result<VkSampler> Samplers::find(const Sampling& sampling) {
    if (const auto found = samplers_.find(sampling); found != samplers_.end())
        return found->second.handle;
    const auto [minify, magnify, mipmap] = sampling.filter;
    // A quarter of a level keeps to the first, and still tells minifying from magnifying.
    auto made =
        device_->create(device_->vkCreateSampler, device_->vkDestroySampler,
                        {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                         .magFilter = vulkan_filter(magnify),
                         .minFilter = vulkan_filter(minify),
                         .mipmapMode = mipmap == Filter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                         .addressModeU = address_mode(sampling.wrap_u),
                         .addressModeV = address_mode(sampling.wrap_v),
                         .maxLod = mipmap ? VK_LOD_CLAMP_NONE : 0.25F},
                        "create a sampler");
    if (!made) return made.error();
    return samplers_.emplace(sampling, *std::move(made)).first->second.handle;
}

} // namespace motes::vulkan::detail
