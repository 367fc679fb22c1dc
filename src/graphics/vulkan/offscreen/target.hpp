#pragma once

#include "graphics/vulkan/resources.hpp"

namespace motes::vulkan::detail {

/// Any use at all of a target's images, which rest in this layout.
inline constexpr Use any_use{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                             VK_IMAGE_LAYOUT_GENERAL};

/// A render pass that loads and stores a colour attachment, and perhaps a depth attachment.
struct TargetKind {
    Object<VkRenderPass> render_pass;
    Attachments attachments;

    static Result<TargetKind> create(const Device& device, VkFormat color, bool has_depth);
};

/// A framebuffer and its images. Each of its commands waits for all earlier ones.
class Target {
public:
    /// The kind must outlive it. Its content is undefined until it is cleared.
    static Result<Target> create(const Device& device, const TargetKind& kind, Viewport size);

    /// `color` is premultiplied. It fills any depth attachment with `depth`.
    void clear(VkCommandBuffer commands, const std::array<float, 4>& color, float depth = 1) const;

    void begin(VkCommandBuffer commands) const;
    void end(VkCommandBuffer commands) const;

    [[nodiscard]] const DeviceImage& color() const { return color_; }
    [[nodiscard]] const Attachments& attachments() const { return attachments_; }
    [[nodiscard]] VkExtent2D extent() const { return {color_.info.width, color_.info.height}; }
    [[nodiscard]] Viewport size() const { return size_; }

private:
    const Device* device_ = nullptr;
    Attachments attachments_;
    Viewport size_{0, 0};
    DeviceImage color_;
    DeviceImage depth_;
    Object<VkFramebuffer> framebuffer_;
};

} // namespace motes::vulkan::detail
