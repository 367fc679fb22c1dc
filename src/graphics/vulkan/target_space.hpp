#pragma once

#include <motes/vulkan.hpp>

// The host's draw options, in the terms of a render plan.
namespace motes::vulkan::detail {

struct ViewSetup {
    VkViewport viewport{};
    VkRect2D region{}; ///< The pixels of the viewport, from 0 on.
    VkRect2D scissor{};
    Camera camera{}; ///< With a projection that fits Vulkan's depths.
    RenderPlanOptions plan_options{};
};

/// Fails if the options name no colour format, or have a viewport that the device does not allow.
Result<ViewSetup> set_up_view(const Camera& camera, Axes axes, const DrawOptions& options,
                              const VkPhysicalDeviceLimits& limits);

} // namespace motes::vulkan::detail
