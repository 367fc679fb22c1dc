#pragma once

#include "graphics/vulkan/resources.hpp"

namespace motes::vulkan::detail {

/// An instance and a device of the library's own, with one queue and one command buffer.
class HeadlessDevice {
public:
    /// With null, it opens the system's loader.
    static Result<std::unique_ptr<HeadlessDevice>> create(PFN_vkGetInstanceProcAddr find);

    [[nodiscard]] const Device& device() const { return *device_; }

    /// Has `record` fill the command buffer, submits it even if that fails, and waits. After a
    /// submission has failed, each call does.
    Status run(const std::function<Status(VkCommandBuffer commands)>& record);

private:
    Status create_instance(HostDevice& host);
    Status create_device(HostDevice& host);
    Status create_commands();
    Status submit();

    Finally destroy_instance_;
    Finally destroy_device_;
    std::unique_ptr<Device> device_;
    std::uint32_t queue_family_ = 0;
    Object<VkCommandPool> pool_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    Status submitted_;
};

} // namespace motes::vulkan::detail
