#include "graphics/vulkan/device.hpp"

#include <string>

namespace motes::vulkan::detail {
namespace {

std::string cause_of(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of host memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of device memory";
    case VK_ERROR_TOO_MANY_OBJECTS: return "the device has too many objects";
    case VK_ERROR_DEVICE_LOST: return "the device is lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "there is no driver for Vulkan 1.1";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver did not start";
    default: return "VkResult " + std::to_string(result);
    }
}

} // namespace

Status check(VkResult result, std::string_view action) {
    if (result == VK_SUCCESS) return {};
    return Error{"Vulkan cannot " + std::string(action) + ": " + cause_of(result)};
}

Result<std::unique_ptr<Device>> Device::open(HostDevice host) {
    if (host.get_instance_proc_addr == nullptr || host.instance == VK_NULL_HANDLE ||
        host.physical_device == VK_NULL_HANDLE || host.device == VK_NULL_HANDLE) {
        return Error{"the host's device needs get_instance_proc_addr, instance, physical_device "
                     "and device"};
    }
    if (!host.allocator.allocate != !host.allocator.free)
        return Error{"an allocator needs both allocate and free"};

    auto device = std::make_unique<Device>();
    const char* missing = nullptr;
    const auto load = [&]<class Function>(Function& function, const char* name, auto find) {
        if (missing == nullptr) function = reinterpret_cast<Function>(find(name));
        if (missing == nullptr && function == nullptr) missing = name;
    };
    const auto of_instance = [&](const char* name) {
        return host.get_instance_proc_addr(host.instance, name);
    };
    const auto of_device = [&](const char* name) {
        return device->vkGetDeviceProcAddr(host.device, name);
    };
#define MOTES_OF_INSTANCE(name) load(device->name, #name, of_instance);
#define MOTES_OF_DEVICE(name) load(device->name, #name, of_device);
    MOTES_VULKAN_INSTANCE_FUNCTIONS(MOTES_OF_INSTANCE)
    MOTES_VULKAN_DEVICE_FUNCTIONS(MOTES_OF_DEVICE)
#undef MOTES_OF_INSTANCE
#undef MOTES_OF_DEVICE
    if (missing != nullptr) return Error{std::string("the Vulkan driver lacks ") + missing};

    device->vkGetPhysicalDeviceProperties(host.physical_device, &device->properties);
    device->vkGetPhysicalDeviceMemoryProperties(host.physical_device, &device->memory_properties);
    if (device->properties.apiVersion < VK_API_VERSION_1_1)
        return Error{"the device is older than Vulkan 1.1"};
    device->host = std::move(host);
    return device;
}

bool Device::supports(VkFormat format, VkFormatFeatureFlags features) const {
    VkFormatProperties found{};
    vkGetPhysicalDeviceFormatProperties(host.physical_device, format, &found);
    return (found.optimalTilingFeatures & features) == features;
}

} // namespace motes::vulkan::detail
