#include "graphics/vulkan/scene_copy.hpp"

#include <algorithm>

namespace motes::vulkan::detail {
namespace {

constexpr Use any_attachment{
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
        VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT |
        VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};

/// `Region` is `VkImageCopy` or `VkImageResolve`. It keeps at least a pixel of the picture.
template <class Region>
Region region_within(const VkRect2D& wanted, VkExtent2D size) {
    const auto along = [](std::int32_t offset, std::uint32_t length, std::uint32_t whole) {
        const std::uint32_t first = std::min(static_cast<std::uint32_t>(offset), whole - 1);
        return std::pair(static_cast<std::int32_t>(first), std::clamp(length, 1U, whole - first));
    };
    const auto [x, width] = along(wanted.offset.x, wanted.extent.width, size.width);
    const auto [y, height] = along(wanted.offset.y, wanted.extent.height, size.height);
    constexpr VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    return {color, {x, y, 0}, color, {x, y, 0}, {width, height, 1}};
}

} // namespace

Result<VkImageView> SceneCopy::prepare(const Device& device, Frame& frame,
                                       const DrawOptions& options) {
    const SceneAccess& scene = options.scene;
    if (scene.image == VK_NULL_HANDLE || scene.size.width == 0 || scene.size.height == 0 ||
        !scene.suspend || !scene.resume) {
        return Error{"distortion is skipped, since it needs the picture; give the draw options a "
                     "color_texture, or all of their scene"};
    }
    const ImageInfo wanted{options.attachments.colors[0], scene.size.width, scene.size.height,
                           VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (copy_.info != wanted) {
        if (!device.supports(wanted.format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT |
                                                VK_FORMAT_FEATURE_TRANSFER_DST_BIT)) {
            return Error{"distortion is skipped, since the device cannot filter a picture of this "
                         "format"};
        }
        auto made = DeviceImage::create(device, wanted);
        if (!made) return made.error();
        frame.retire(std::exchange(copy_, *std::move(made)));
    }
    scene_ = scene;
    resolves_ = options.attachments.samples != VK_SAMPLE_COUNT_1_BIT;
    return copy_.view.handle;
}

void SceneCopy::record(const Device& device, VkCommandBuffer commands,
                       const VkRect2D& region) const {
    VkImage copy = copy_.image.handle;
    const VkImageSubresourceRange range = copy_.range();
    Use drawn = any_attachment;
    drawn.layout = scene_.layout;
    scene_.suspend(commands);
    // The end of a render pass may change the picture's layout at any stage.
    transition(device, commands, scene_.image, range,
               {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, drawn.access, drawn.layout}, use::copy_source);
    transition(device, commands, copy, range, {use::sampled.stages}, use::copy_target);
    if (resolves_) {
        const auto part = region_within<VkImageResolve>(region, scene_.size);
        device.vkCmdResolveImage(commands, scene_.image, use::copy_source.layout, copy,
                                 use::copy_target.layout, 1, &part);
    } else {
        const auto part = region_within<VkImageCopy>(region, scene_.size);
        device.vkCmdCopyImage(commands, scene_.image, use::copy_source.layout, copy,
                              use::copy_target.layout, 1, &part);
    }
    transition(device, commands, copy, range, use::copy_target, use::sampled);
    transition(device, commands, scene_.image, range, use::copy_source, drawn);
    // The other attachments were stored, and are loaded again.
    barrier(device, commands, any_attachment, any_attachment);
    scene_.resume(commands);
}

} // namespace motes::vulkan::detail
