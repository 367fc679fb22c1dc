#pragma once

#include "graphics/vulkan/resources.hpp"
#include "vulkan/checked_driver.hpp"

namespace motes::test {

/// A game with its own Vulkan 1.3 device, which draws by dynamic rendering with frames in flight.
class VulkanHost {
public:
    static constexpr Viewport size{64, 48};
    static constexpr std::uint32_t frames_in_flight = 3;

    explicit VulkanHost(VkFormat format = VK_FORMAT_R8G8B8A8_UNORM,
                        VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT);
    VulkanHost(const VulkanHost&) = delete;
    VulkanHost& operator=(const VulkanHost&) = delete;
    ~VulkanHost();

    /// Replaces the renderer.
    void create_renderer(vulkan::RendererOptions given = renderer_options(),
                         vulkan::Allocator allocator = {});

    /// Waits only for the frame that last had this command buffer, and begins the renderer's frame.
    VkCommandBuffer begin_frame();
    void begin_rendering(VkCommandBuffer commands, bool clears = true) const;
    void submit(VkCommandBuffer commands) const;

    /// A whole frame, with `options`. Gives the renderer's first error.
    std::string draw(const DrawList& list, const Camera& camera);

    /// The picture's bytes, once all frames are finished.
    Image read();

    /// An image of the picture's size, ready to sample, with one value all over.
    VkImageView filled_image(VkFormat format, const std::array<float, 4>& value);

    /// The depth attachment, as the frames so far have left it. While the attachments have
    /// `read_only_depth`, a frame loads it, and keeps it in this layout.
    vulkan::SceneTexture read_only_depth();

    vulkan::HostDevice device{CheckedDriver::find};
    vulkan::DrawOptions options;
    std::optional<vulkan::Renderer> renderer;
    std::array<float, 4> background{0, 0, 0, 1};
    float scene_depth = 1; ///< What the depth buffer is cleared to.

private:
    struct Attachment {
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
    };

    void create_device();
    Attachment create_image(VkFormat format, VkImageUsageFlags usage,
                            VkSampleCountFlagBits samples);
    void run_now(const std::function<void(VkCommandBuffer)>& record);

    std::unique_ptr<vulkan::detail::Device> own_;
    std::vector<vulkan::detail::Finally> objects_;
    VkQueue queue_ = VK_NULL_HANDLE;
    std::array<VkCommandBuffer, frames_in_flight> commands_{};
    std::array<VkFence, frames_in_flight> fences_{};
    std::size_t frame_ = 0;
    Attachment color_;
    Attachment resolved_;
    Attachment depth_;
};

} // namespace motes::test
