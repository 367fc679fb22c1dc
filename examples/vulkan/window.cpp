#include "window.hpp"

#include <SDL_vulkan.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

namespace {

void must(VkResult result) {
    if (result < VK_SUCCESS) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

void must_sdl(bool succeeded) {
    if (!succeeded) throw std::runtime_error(SDL_GetError());
}

/// What a function such as `vkEnumeratePhysicalDevices` lists.
template <class Item, class List, class... Arguments>
std::vector<Item> list_of(List list, Arguments... arguments) {
    std::uint32_t count = 0;
    list(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    list(arguments..., &count, items.data());
    return items;
}

VkImageView view_of(VkDevice device, VkImage image, VkFormat format, VkImageAspectFlags aspect) {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {aspect, 0, 1, 0, 1}};
    VkImageView view = VK_NULL_HANDLE;
    must(vkCreateImageView(device, &info, nullptr, &view));
    return view;
}

void change_layout(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                   VkImageLayout from, VkImageLayout to) {
    constexpr VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    constexpr VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = any,
                                       .dstAccessMask = any,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = image,
                                       .subresourceRange = {aspect, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, stages, stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

constexpr VkSemaphoreCreateInfo semaphore_info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};

} // namespace

Window::Window(const char* title) {
    must_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                               SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    must_sdl(window_ != nullptr);
    create_instance();
    create_device();
    create_frames();
    last_milliseconds_ = SDL_GetTicks64();
}

Window::~Window() {
    destroy_swapchain();
    for (const Frame& frame : frames_) {
        vkDestroyFence(device, frame.finished, nullptr);
        vkDestroySemaphore(device, frame.acquired, nullptr);
    }
    vkDestroyCommandPool(device, pool_, nullptr);
    vkDestroyDevice(device, nullptr);
    vkDestroySurfaceKHR(instance, surface_, nullptr);
    vkDestroyInstance(instance, nullptr);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

void Window::create_instance() {
    const auto extensions = list_of<const char*>(SDL_Vulkan_GetInstanceExtensions, window_);
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application,
                                    .enabledExtensionCount =
                                        static_cast<std::uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    must(vkCreateInstance(&info, nullptr, &instance));
    must_sdl(SDL_Vulkan_CreateSurface(window_, instance, &surface_) == SDL_TRUE);
}

void Window::create_device() {
    for (auto* candidate : list_of<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(candidate, &properties);
        const auto families =
            list_of<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
        for (std::uint32_t i = 0; i < families.size() && physical_device == VK_NULL_HANDLE; ++i) {
            VkBool32 presents = VK_FALSE;
            must(vkGetPhysicalDeviceSurfaceSupportKHR(candidate, i, surface_, &presents));
            if (presents == VK_FALSE || (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0 ||
                properties.apiVersion < VK_API_VERSION_1_3) {
                continue;
            }
            physical_device = candidate;
            queue_family_ = i;
        }
    }
    if (physical_device == VK_NULL_HANDLE) throw std::runtime_error("No device has Vulkan 1.3");

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE};
    const char* extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension};
    must(vkCreateDevice(physical_device, &info, nullptr, &device));
    vkGetDeviceQueue(device, queue_family_, 0, &queue_);
}

void Window::create_frames() {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = queue_family_};
    must(vkCreateCommandPool(device, &pool, nullptr, &pool_));
    const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = pool_,
                                          .commandBufferCount = 1};
    const VkFenceCreateInfo signalled{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                      .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (Frame& frame : frames_) {
        must(vkAllocateCommandBuffers(device, &one, &frame.commands));
        must(vkCreateFence(device, &signalled, nullptr, &frame.finished));
        must(vkCreateSemaphore(device, &semaphore_info, nullptr, &frame.acquired));
    }
}

void Window::create_swapchain() {
    VkSurfaceCapabilitiesKHR allowed{.currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR};
    must(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical_device, surface_, &allowed));
    int width = 0;
    int height = 0;
    SDL_Vulkan_GetDrawableSize(window_, &width, &height);
    size = {std::clamp<std::uint32_t>(width, allowed.minImageExtent.width,
                                      allowed.maxImageExtent.width),
            std::clamp<std::uint32_t>(height, allowed.minImageExtent.height,
                                      allowed.maxImageExtent.height)};
    const VkSurfaceFormatKHR first =
        list_of<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, physical_device, surface_)
            .at(0);
    format = first.format;
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface_,
                                        .minImageCount = allowed.minImageCount,
                                        .imageFormat = format,
                                        .imageColorSpace = first.colorSpace,
                                        .imageExtent = size,
                                        .imageArrayLayers = 1,
                                        // Particles that distort the picture copy it.
                                        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                      VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                        .preTransform = allowed.currentTransform,
                                        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                        .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    must(vkCreateSwapchainKHR(device, &info, nullptr, &swapchain_));
    for (VkImage each : list_of<VkImage>(vkGetSwapchainImagesKHR, device, swapchain_)) {
        SwapchainImage& made = images_.emplace_back(
            SwapchainImage{each, view_of(device, each, format, VK_IMAGE_ASPECT_COLOR_BIT)});
        must(vkCreateSemaphore(device, &semaphore_info, nullptr, &made.drawn));
    }
}

void Window::create_depth_buffer() {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = depth_format,
                                 .extent = {size.width, size.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    must(vkCreateImage(device, &info, nullptr, &depth_));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, depth_, &needs);
    VkPhysicalDeviceMemoryProperties types{};
    vkGetPhysicalDeviceMemoryProperties(physical_device, &types);
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1U) == 0 ||
           (types.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) == 0)
        ++type;
    const VkMemoryAllocateInfo memory{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .allocationSize = needs.size,
                                      .memoryTypeIndex = type};
    must(vkAllocateMemory(device, &memory, nullptr, &depth_memory_));
    must(vkBindImageMemory(device, depth_, depth_memory_, 0));
    depth_view_ = view_of(device, depth_, depth_format, VK_IMAGE_ASPECT_DEPTH_BIT);
}

void Window::destroy_swapchain() {
    vkDeviceWaitIdle(device);
    vkDestroyImageView(device, std::exchange(depth_view_, {}), nullptr);
    vkDestroyImage(device, std::exchange(depth_, {}), nullptr);
    vkFreeMemory(device, std::exchange(depth_memory_, {}), nullptr);
    for (const SwapchainImage& each : std::exchange(images_, {})) {
        vkDestroyImageView(device, each.view, nullptr);
        vkDestroySemaphore(device, each.drawn, nullptr);
    }
    vkDestroySwapchainKHR(device, swapchain_, nullptr);
    swapchain_ = VK_NULL_HANDLE;
}

bool Window::is_open() {
    const auto is_hidden = [&] {
        return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
    };
    for (SDL_Event event; (is_hidden() ? SDL_WaitEvent(&event) : SDL_PollEvent(&event)) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
            is_outdated_ = true;
    }
    return true;
}

double Window::seconds_since_last_frame() {
    const Uint64 before = std::exchange(last_milliseconds_, SDL_GetTicks64());
    return static_cast<double>(last_milliseconds_ - before) / 1000;
}

VkCommandBuffer Window::begin_frame() {
    frame_ = (frame_ + 1) % frames_in_flight;
    const Frame& frame = frames_[frame_];
    must(vkWaitForFences(device, 1, &frame.finished, VK_TRUE, UINT64_MAX));
    must(vkResetFences(device, 1, &frame.finished));
    VkResult acquired = VK_ERROR_OUT_OF_DATE_KHR;
    while (acquired == VK_ERROR_OUT_OF_DATE_KHR) {
        if (is_outdated_) {
            destroy_swapchain();
            create_swapchain();
            create_depth_buffer();
        }
        acquired = vkAcquireNextImageKHR(device, swapchain_, UINT64_MAX, frame.acquired,
                                         VK_NULL_HANDLE, &image_);
        is_outdated_ = acquired == VK_ERROR_OUT_OF_DATE_KHR;
    }
    must(acquired);
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    must(vkBeginCommandBuffer(frame.commands, &info));
    return frame.commands;
}

void Window::render(VkCommandBuffer commands, VkAttachmentLoadOp load) const {
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = images_[image_].view,
                                          .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                          .loadOp = load,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                          .clearValue = {{{0.004F, 0.005F, 0.01F, 1}}}};
    VkRenderingAttachmentInfo depth = color;
    depth.imageView = depth_view_;
    depth.imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    depth.clearValue = {.depthStencil = {1, 0}};
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, size},
                               .layerCount = 1,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &color,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &info);
}

void Window::begin_rendering(VkCommandBuffer commands) const {
    change_layout(commands, depth_, VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_LAYOUT_UNDEFINED,
                  VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    change_layout(commands, image(), VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED,
                  VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    render(commands, VK_ATTACHMENT_LOAD_OP_CLEAR);
}

void Window::resume_rendering(VkCommandBuffer commands) const {
    render(commands, VK_ATTACHMENT_LOAD_OP_LOAD);
}

void Window::present(VkCommandBuffer commands) {
    change_layout(commands, image(), VK_IMAGE_ASPECT_COLOR_BIT,
                  VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    must(vkEndCommandBuffer(commands));
    const Frame& frame = frames_[frame_];
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &frame.acquired,
                              .pWaitDstStageMask = &stage,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands,
                              .signalSemaphoreCount = 1,
                              .pSignalSemaphores = &images_[image_].drawn};
    must(vkQueueSubmit(queue_, 1, &submit, frame.finished));
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &images_[image_].drawn,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_,
                                .pImageIndices = &image_};
    const VkResult presented = vkQueuePresentKHR(queue_, &info);
    is_outdated_ = presented == VK_ERROR_OUT_OF_DATE_KHR || presented == VK_SUBOPTIMAL_KHR;
    if (!is_outdated_) must(presented);
}
