#pragma once

#include "graphics/vulkan/frame.hpp"

namespace motes::vulkan::detail {

/// A copy of the picture so far, for particles that distort it.
class SceneCopy {
public:
    /// Makes room for a copy, and gives its view. Fails if the host gives no way to its picture.
    Result<VkImageView> prepare(const Device& device, Frame& frame, const DrawOptions& options);

    /// Interrupts the host's rendering, to copy a region of the picture to the same pixels.
    void record(const Device& device, VkCommandBuffer commands, const VkRect2D& region) const;

private:
    DeviceImage copy_;
    SceneAccess scene_;
    bool resolves_ = false;
};

} // namespace motes::vulkan::detail
