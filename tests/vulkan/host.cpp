#include "vulkan/host.hpp"

#include <bit>

namespace motes::test {
namespace {

using vulkan::detail::Use;

constexpr VkExtent2D extent{VulkanHost::size.width, VulkanHost::size.height};
constexpr Use anything{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                       VK_IMAGE_LAYOUT_GENERAL};

constexpr Use depth_read{anything.stages, VK_ACCESS_MEMORY_READ_BIT,
                         VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL};

void must(VkResult result) {
    if (result != VK_SUCCESS) throw std::runtime_error("VkResult " + std::to_string(result));
}

VkImageSubresourceRange range_of(VkFormat format) {
    const VkImageAspectFlags aspect =
        format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return {aspect, 0, 1, 0, 1};
}

} // namespace

VulkanHost::VulkanHost(VkFormat format, VkSampleCountFlagBits samples) {
    create_device();
    auto pool = value_of(own_->create(vkCreateCommandPool, vkDestroyCommandPool,
                                      {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT},
                                      "pool"));
    objects_.push_back(std::move(pool.destroy));
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool.handle,
                                           .commandBufferCount = frames_in_flight};
    must(vkAllocateCommandBuffers(device.device, &info, commands_.data()));
    for (VkFence& fence : fences_) {
        auto made = value_of(own_->create(
            vkCreateFence, vkDestroyFence,
            {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT},
            "fence"));
        fence = made.handle;
        objects_.push_back(std::move(made.destroy));
    }
    constexpr VkImageUsageFlags drawn =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    resolved_ = color_ = create_image(format, drawn, samples);
    if (samples != VK_SAMPLE_COUNT_1_BIT)
        resolved_ = create_image(format, drawn, VK_SAMPLE_COUNT_1_BIT);
    depth_ = create_image(VK_FORMAT_D32_SFLOAT,
                          VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                          samples);
    options = {
        .attachments = {.colors = {format}, .depth = VK_FORMAT_D32_SFLOAT, .samples = samples},
        .scene = {color_.image, extent, anything.layout, vkCmdEndRendering,
                  [this](VkCommandBuffer commands) { begin_rendering(commands, false); }}};
    create_renderer();
}

VulkanHost::~VulkanHost() {
    vkDeviceWaitIdle(device.device);
    renderer.reset();
    while (!objects_.empty()) objects_.pop_back();
    vkDestroyDevice(device.device, nullptr);
    reinterpret_cast<PFN_vkDestroyInstance>(CheckedDriver::find(nullptr, "vkDestroyInstance"))(
        device.instance, nullptr);
}

void VulkanHost::create_device() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    must(reinterpret_cast<PFN_vkCreateInstance>(CheckedDriver::find(nullptr, "vkCreateInstance"))(
        &instance, nullptr, &device.instance));
    std::uint32_t count = 1;
    vkEnumeratePhysicalDevices(device.instance, &count, &device.physical_device);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    must(vkCreateDevice(device.physical_device, &info, nullptr, &device.device));
    vkGetDeviceQueue(device.device, 0, 0, &queue_);
    own_ = value_of(vulkan::detail::Device::open(device));
}

VulkanHost::Attachment VulkanHost::create_image(VkFormat format, VkImageUsageFlags usage,
                                                VkSampleCountFlagBits samples) {
    auto image = value_of(own_->create(vkCreateImage, vkDestroyImage,
                                       {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                        .imageType = VK_IMAGE_TYPE_2D,
                                        .format = format,
                                        .extent = {extent.width, extent.height, 1},
                                        .mipLevels = 1,
                                        .arrayLayers = 1,
                                        .samples = samples,
                                        .usage = usage},
                                       "image"));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device.device, image.handle, &needs);
    auto memory = value_of(own_->create(
        vkAllocateMemory, vkFreeMemory,
        {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
         .allocationSize = needs.size,
         .memoryTypeIndex = static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))},
        "memory"));
    must(vkBindImageMemory(device.device, image.handle, memory.handle, 0));
    auto view = value_of(own_->create(vkCreateImageView, vkDestroyImageView,
                                      {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                       .image = image.handle,
                                       .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                       .format = format,
                                       .subresourceRange = range_of(format)},
                                      "view"));
    for (auto* destroy : {&memory.destroy, &image.destroy, &view.destroy})
        objects_.push_back(std::move(*destroy));
    run_now([&](VkCommandBuffer commands) {
        transition(*own_, commands, image.handle, range_of(format), {}, anything);
    });
    return {image.handle, view.handle};
}

VkImageView VulkanHost::filled_image(VkFormat format, const std::array<float, 4>& value) {
    const Attachment made =
        create_image(format, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                     VK_SAMPLE_COUNT_1_BIT);
    const VkImageSubresourceRange range = range_of(format);
    const auto color = std::bit_cast<VkClearColorValue>(value);
    const VkClearDepthStencilValue depth{value[0], 0};
    run_now([&](VkCommandBuffer commands) {
        if (format == VK_FORMAT_D32_SFLOAT) {
            vkCmdClearDepthStencilImage(commands, made.image, anything.layout, &depth, 1, &range);
        } else {
            vkCmdClearColorImage(commands, made.image, anything.layout, &color, 1, &range);
        }
        transition(*own_, commands, made.image, range, anything, vulkan::detail::use::sampled);
    });
    return made.view;
}

vulkan::SceneTexture VulkanHost::read_only_depth() {
    run_now([&](VkCommandBuffer commands) {
        transition(*own_, commands, depth_.image, range_of(VK_FORMAT_D32_SFLOAT), anything,
                   depth_read);
    });
    return {depth_.view, depth_read.layout};
}

void VulkanHost::create_renderer(vulkan::RendererOptions given, vulkan::Allocator allocator) {
    must(vkDeviceWaitIdle(device.device));
    device.allocator = std::move(allocator);
    given.frames_in_flight = frames_in_flight;
    renderer = value_of(vulkan::Renderer::create(device, std::move(given)));
}

VkCommandBuffer VulkanHost::begin_frame() {
    frame_ = (frame_ + 1) % frames_in_flight;
    must(vkWaitForFences(device.device, 1, &fences_[frame_], VK_TRUE, UINT64_MAX));
    must(vkResetFences(device.device, 1, &fences_[frame_]));
    if (renderer) renderer->begin_frame();
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    must(vkBeginCommandBuffer(commands_[frame_], &info));
    // It orders only the host's own attachments, so that a barrier that the renderer lacks shows.
    constexpr Use drawing{VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                              VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                              VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                          anything.access};
    barrier(*own_, commands_[frame_], drawing, drawing);
    return commands_[frame_];
}

void VulkanHost::begin_rendering(VkCommandBuffer commands, bool clears) const {
    VkRenderingAttachmentInfo color{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = color_.view,
        .imageLayout = anything.layout,
        .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .clearValue = {.color = std::bit_cast<VkClearColorValue>(background)}};
    VkRenderingAttachmentInfo depth = color;
    depth.imageView = depth_.view;
    depth.clearValue = {.depthStencil = {scene_depth, 0}};
    if (options.attachments.read_only_depth) {
        depth.imageLayout = depth_read.layout;
        depth.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
        depth.storeOp = VK_ATTACHMENT_STORE_OP_NONE;
    }
    if (resolved_.view != color_.view) {
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = resolved_.view;
        color.resolveImageLayout = anything.layout;
    }
    const bool has_depth = options.attachments.depth != VK_FORMAT_UNDEFINED;
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, extent},
                               .layerCount = 1,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &color,
                               .pDepthAttachment = has_depth ? &depth : nullptr};
    vkCmdBeginRendering(commands, &info);
}

void VulkanHost::submit(VkCommandBuffer commands) const {
    must(vkEndCommandBuffer(commands));
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
    must(vkQueueSubmit(queue_, 1, &info, fences_[frame_]));
}

void VulkanHost::run_now(const std::function<void(VkCommandBuffer)>& record) {
    VkCommandBuffer commands = begin_frame();
    record(commands);
    submit(commands);
    must(vkQueueWaitIdle(queue_));
}

std::string VulkanHost::draw(const DrawList& list, const Camera& camera) {
    VkCommandBuffer commands = begin_frame();
    const Status prepared = renderer->prepare(commands, list, camera, options);
    begin_rendering(commands);
    const Status drawn = renderer->draw(commands);
    vkCmdEndRendering(commands);
    submit(commands);
    return text_of(prepared ? drawn : prepared);
}

Image VulkanHost::read() {
    constexpr std::size_t bytes = std::size_t{4} * extent.width * extent.height;
    const auto buffer = value_of(vulkan::detail::Buffer::create(
        *own_, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, vulkan::detail::Placement::mapped));
    run_now([&](VkCommandBuffer commands) {
        read_back(*own_, commands, resolved_.image, extent, anything, buffer);
    });
    const auto* first = reinterpret_cast<const std::uint8_t*>(buffer.mapped);
    return {extent.width, extent.height, {first, first + bytes}};
}

} // namespace motes::test
