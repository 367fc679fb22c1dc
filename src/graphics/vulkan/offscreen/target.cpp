#include "graphics/vulkan/offscreen/target.hpp"

#include "core/render/pixels.hpp"

#include <algorithm>
#include <bit>

namespace motes::vulkan::detail {
namespace {

/// Each device has one of the two.
VkFormat depth_format(const Device& device) {
    return device.supports(VK_FORMAT_D32_SFLOAT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

Status check_size(const Device& device, Viewport size) {
    const VkPhysicalDeviceLimits& allowed = device.properties.limits;
    return motes::detail::check_picture_size(
        size, std::min({allowed.maxFramebufferWidth, allowed.maxFramebufferHeight,
                        allowed.maxImageDimension2D}));
}

} // namespace

Result<TargetKind> TargetKind::create(const Device& device, VkFormat color, bool has_depth) {
    const VkFormat depth = has_depth ? depth_format(device) : VK_FORMAT_UNDEFINED;
    const auto kept = [](VkFormat format) {
        return VkAttachmentDescription{.format = format,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .initialLayout = any_use.layout,
                                       .finalLayout = any_use.layout};
    };
    const std::array attachments{kept(color), kept(depth)};
    const VkAttachmentReference first{0, any_use.layout};
    const VkAttachmentReference second{1, any_use.layout};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1,
                                       .pColorAttachments = &first,
                                       .pDepthStencilAttachment = has_depth ? &second : nullptr};
    auto pass = device.create(device.vkCreateRenderPass, device.vkDestroyRenderPass,
                              {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                               .attachmentCount = has_depth ? 2U : 1U,
                               .pAttachments = attachments.data(),
                               .subpassCount = 1,
                               .pSubpasses = &subpass},
                              "create a render pass");
    if (!pass) return pass.error();
    const Attachments described{.render_pass = pass->handle, .colors = {color}, .depth = depth};
    return TargetKind{*std::move(pass), described};
}

Result<Target> Target::create(const Device& device, const TargetKind& kind, Viewport size) {
    if (const Status valid = check_size(device, size); !valid) return valid.error();
    const auto width = static_cast<std::uint32_t>(size.width);
    const auto height = static_cast<std::uint32_t>(size.height);
    Target made;
    made.device_ = &device;
    made.attachments_ = kind.attachments;
    made.size_ = size;
    auto color = DeviceImage::create(
        device, {kind.attachments.colors[0], width, height,
                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                     VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    if (!color) return color.error();
    made.color_ = *std::move(color);
    const bool has_depth = kind.attachments.depth != VK_FORMAT_UNDEFINED;
    if (has_depth) {
        auto depth = DeviceImage::create(device, {kind.attachments.depth, width, height,
                                                  VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                                      VK_IMAGE_USAGE_TRANSFER_DST_BIT});
        if (!depth) return depth.error();
        made.depth_ = *std::move(depth);
    }
    const std::array views{made.color_.view.handle, made.depth_.view.handle};
    auto framebuffer = device.create(device.vkCreateFramebuffer, device.vkDestroyFramebuffer,
                                     {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                      .renderPass = kind.render_pass.handle,
                                      .attachmentCount = has_depth ? 2U : 1U,
                                      .pAttachments = views.data(),
                                      .width = width,
                                      .height = height,
                                      .layers = 1},
                                     "create a framebuffer");
    if (!framebuffer) return framebuffer.error();
    made.framebuffer_ = *std::move(framebuffer);
    return made;
}

void Target::clear(VkCommandBuffer commands, const std::array<float, 4>& color, float depth) const {
    constexpr Use discarded{any_use.stages, any_use.access};
    const auto fill = std::bit_cast<VkClearColorValue>(color);
    VkImageSubresourceRange range = color_.range();
    transition(*device_, commands, color_.image.handle, range, discarded, any_use);
    device_->vkCmdClearColorImage(commands, color_.image.handle, any_use.layout, &fill, 1, &range);
    if (attachments_.depth == VK_FORMAT_UNDEFINED) return;
    const VkClearDepthStencilValue farthest{depth, 0};
    range = depth_.range();
    transition(*device_, commands, depth_.image.handle, range, discarded, any_use);
    device_->vkCmdClearDepthStencilImage(commands, depth_.image.handle, any_use.layout, &farthest,
                                         1, &range);
}

void Target::begin(VkCommandBuffer commands) const {
    barrier(*device_, commands, any_use, any_use);
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = attachments_.render_pass,
                                     .framebuffer = framebuffer_.handle,
                                     .renderArea = {{}, extent()}};
    device_->vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

void Target::end(VkCommandBuffer commands) const {
    device_->vkCmdEndRenderPass(commands);
}

} // namespace motes::vulkan::detail
