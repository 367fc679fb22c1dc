#pragma once

#include <SDL.h>
#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <vector>

/// What any Vulkan game has, and motes knows nothing of: a window, a device, a swapchain, a depth
/// buffer and frames in flight. Its calls throw std::runtime_error.
class Window {
public:
    static constexpr std::uint32_t frames_in_flight = 2;
    static constexpr VkFormat depth_format = VK_FORMAT_D16_UNORM;

    explicit Window(const char* title);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Takes the window's events.
    bool is_open();
    double seconds_since_last_frame();

    /// Waits for the oldest frame in flight, takes an image, and begins a command buffer.
    VkCommandBuffer begin_frame();
    void begin_rendering(VkCommandBuffer commands) const; ///< Clears the image.
    void resume_rendering(VkCommandBuffer commands) const;
    void present(VkCommandBuffer commands);

    [[nodiscard]] VkImage image() const { return images_[image_].image; }

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D size{};

private:
    struct Frame {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        VkFence finished = VK_NULL_HANDLE;
        VkSemaphore acquired = VK_NULL_HANDLE;
    };

    struct SwapchainImage {
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
        VkSemaphore drawn = VK_NULL_HANDLE;
    };

    void create_instance();
    void create_device();
    void create_frames();
    void create_swapchain();
    void create_depth_buffer();
    void destroy_swapchain();
    void render(VkCommandBuffer commands, VkAttachmentLoadOp load) const;

    SDL_Window* window_ = nullptr;
    Uint64 last_milliseconds_ = 0;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    std::uint32_t queue_family_ = 0;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::array<Frame, frames_in_flight> frames_{};
    std::size_t frame_ = 0;
    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    bool is_outdated_ = true;
    std::vector<SwapchainImage> images_;
    std::uint32_t image_ = 0;
    VkImage depth_ = VK_NULL_HANDLE;
    VkDeviceMemory depth_memory_ = VK_NULL_HANDLE;
    VkImageView depth_view_ = VK_NULL_HANDLE;
};
