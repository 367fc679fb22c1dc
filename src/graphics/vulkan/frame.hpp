#pragma once

#include "graphics/vulkan/layouts.hpp"
#include "graphics/vulkan/resources.hpp"

#include <span>
#include <vector>

namespace motes::vulkan::detail {

/// What the commands of one frame in flight read: its records, uniforms and descriptor sets, and
/// the resources that have since been replaced. It keeps its memory for a later frame.
class Frame {
public:
    Frame(const Device& device, const Layouts& layouts) : device_(&device), layouts_(&layouts) {}

    /// The device has finished its commands.
    void reset();

    struct Slice {
        VkBuffer buffer = VK_NULL_HANDLE;
        VkDeviceSize offset = 0;
        std::byte* mapped = nullptr;
    };

    /// Room for vertices or uniforms.
    Result<Slice> allocate(VkDeviceSize bytes);

    /// Set 0, with a copy of these.
    Result<VkDescriptorSet> uniform_set(const FrameUniforms& uniforms);

    /// Set 1, with a binding for each of these. Equal ones share a set, and none need none.
    Result<VkDescriptorSet> texture_set(std::span<const VkDescriptorImageInfo> images);

    /// Keeps a resource until the next `reset`.
    template <class Resource>
    void retire(Resource resource) {
        retired_.push_back(std::make_shared<Resource>(std::move(resource)));
    }

private:
    struct TextureSet {
        std::size_t first_image = 0;
        std::size_t image_count = 0;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };

    Result<VkDescriptorSet> allocate_set(VkDescriptorSetLayout layout);

    const Device* device_;
    const Layouts* layouts_;
    Buffer buffer_;
    VkDeviceSize used_bytes_ = 0;
    std::vector<Object<VkDescriptorPool>> pools_;
    std::size_t used_sets_ = 0;
    std::vector<VkDescriptorImageInfo> images_;
    std::vector<TextureSet> texture_sets_;
    std::vector<std::shared_ptr<void>> retired_;
};

} // namespace motes::vulkan::detail
