#include "graphics/vulkan/offscreen/headless_device.hpp"

#include "graphics/vulkan/offscreen/system_loader.hpp"

#include <algorithm>

/// An instance's function, or with no instance yet a global one.
#define MOTES_FIND(host, name)                                                                     \
    reinterpret_cast<PFN_##name>((host).get_instance_proc_addr((host).instance, #name))

namespace motes::vulkan::detail {
namespace {

struct Candidate {
    VkPhysicalDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    int rank = 0; ///< The greatest is taken, and one of 0 cannot draw.
};

Candidate candidate_of(const HostDevice& host, VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties{};
    MOTES_FIND(host, vkGetPhysicalDeviceProperties)(device, &properties);
    std::array<VkQueueFamilyProperties, 32> families{};
    std::uint32_t count = families.size();
    MOTES_FIND(host, vkGetPhysicalDeviceQueueFamilyProperties)(device, &count, families.data());
    std::uint32_t family = 0;
    while (family < count && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) ++family;
    if (family == count || properties.apiVersion < VK_API_VERSION_1_1) return {};
    const VkPhysicalDeviceType type = properties.deviceType;
    const int rank = type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 3
                     : type == VK_PHYSICAL_DEVICE_TYPE_CPU        ? 1
                                                                  : 2;
    return {device, family, rank};
}

/// Whether a function such as `vkEnumerateDeviceExtensionProperties` lists the extension.
template <class List, class... Arguments>
bool lists(std::string_view extension, List list, Arguments... arguments) {
    std::uint32_t count = 0;
    list(arguments..., nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> all(count);
    list(arguments..., nullptr, &count, all.data());
    return std::ranges::any_of(
        all, [&](const VkExtensionProperties& each) { return extension == each.extensionName; });
}

} // namespace

Result<std::unique_ptr<HeadlessDevice>> HeadlessDevice::create(PFN_vkGetInstanceProcAddr find) {
    const Result<PFN_vkGetInstanceProcAddr> loader = find != nullptr ? find : open_loader();
    if (!loader) return loader.error();
    auto own = std::make_unique<HeadlessDevice>();
    HostDevice host{*loader};
    Status status = own->create_instance(host);
    if (status) status = own->create_device(host);
    if (!status) return status.error();
    auto device = Device::open(host);
    if (!device) return device.error();
    own->device_ = *std::move(device);
    if (status = own->create_commands(); !status) return status.error();
    return own;
}

Status HeadlessDevice::create_instance(HostDevice& host) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "motes",
                                        .apiVersion = VK_API_VERSION_1_1};
    // The loader hides a driver that stands on another API, as MoltenVK does, unless it is asked.
    const char* portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application,
                              .ppEnabledExtensionNames = &portability};
    if (lists(portability, MOTES_FIND(host, vkEnumerateInstanceExtensionProperties))) {
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        info.enabledExtensionCount = 1;
    }
    const auto create = MOTES_FIND(host, vkCreateInstance);
    if (Status made = check(create(&info, nullptr, &host.instance), "start"); !made) return made;
    destroy_instance_ =
        Finally([host] { MOTES_FIND(host, vkDestroyInstance)(host.instance, nullptr); });
    return {};
}

Status HeadlessDevice::create_device(HostDevice& host) {
    std::array<VkPhysicalDevice, 32> devices{};
    std::uint32_t count = devices.size();
    const VkResult listed =
        MOTES_FIND(host, vkEnumeratePhysicalDevices)(host.instance, &count, devices.data());
    if (listed < VK_SUCCESS) return check(listed, "list its devices");
    Candidate best;
    for (VkPhysicalDevice device : std::span(devices).first(count)) {
        if (const Candidate next = candidate_of(host, device); next.rank > best.rank) best = next;
    }
    if (best.rank == 0) return Error{"no device can draw with Vulkan 1.1"};
    host.physical_device = best.device;
    queue_family_ = best.queue_family;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const char* subset = "VK_KHR_portability_subset"; // A device that has it needs it.
    const bool is_subset =
        lists(subset, MOTES_FIND(host, vkEnumerateDeviceExtensionProperties), best.device);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = is_subset ? 1U : 0U,
                                  .ppEnabledExtensionNames = &subset};
    const auto create = MOTES_FIND(host, vkCreateDevice);
    if (Status made = check(create(best.device, &info, nullptr, &host.device), "create a device");
        !made) {
        return made;
    }
    destroy_device_ = Finally([host] { MOTES_FIND(host, vkDestroyDevice)(host.device, nullptr); });
    return {};
}

Status HeadlessDevice::create_commands() {
    auto pool = device_->create(
        device_->vkCreateCommandPool, device_->vkDestroyCommandPool,
        {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queue_family_},
        "create a command pool");
    if (!pool) return pool.error();
    pool_ = *std::move(pool);
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_.handle,
                                           .commandBufferCount = 1};
    return check(device_->vkAllocateCommandBuffers(device_->host.device, &info, &commands_),
                 "allocate a command buffer");
}

Status HeadlessDevice::run(const std::function<Status(VkCommandBuffer)>& record) {
    if (!submitted_) return submitted_;
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    Status status = check(device_->vkResetCommandPool(device_->host.device, pool_.handle, 0),
                          "reset a command pool");
    if (status) status = check(device_->vkBeginCommandBuffer(commands_, &begin), "record commands");
    if (!status) return status;
    status = record(commands_);
    submitted_ = submit();
    return submitted_ ? status : submitted_;
}

Status HeadlessDevice::submit() {
    VkQueue queue = VK_NULL_HANDLE;
    device_->vkGetDeviceQueue(device_->host.device, queue_family_, 0, &queue);
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_};
    Status status = check(device_->vkEndCommandBuffer(commands_), "record commands");
    if (status) status = check(device_->vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE), "draw");
    if (status) status = check(device_->vkQueueWaitIdle(queue), "draw");
    return status;
}

} // namespace motes::vulkan::detail

#undef MOTES_FIND
