#pragma once

#include "graphics/vulkan/device.hpp"

namespace motes::vulkan::detail {

/// Opens the system's Vulkan loader, which stays open, as drivers expect. A program that does not
/// draw with Vulkan then runs without one.
Result<PFN_vkGetInstanceProcAddr> open_loader();

} // namespace motes::vulkan::detail
