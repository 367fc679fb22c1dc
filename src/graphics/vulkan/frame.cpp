#include "graphics/vulkan/frame.hpp"

#include <algorithm>
#include <cstring>

namespace motes::vulkan::detail {
namespace {

constexpr std::uint32_t sets_in_a_pool = 128;

/// No device may ask more of a uniform buffer's offset.
constexpr VkDeviceSize slice_alignment = 256;

bool is_same_image(const VkDescriptorImageInfo& a, const VkDescriptorImageInfo& b) {
    return a.imageView == b.imageView && a.sampler == b.sampler && a.imageLayout == b.imageLayout;
}

} // namespace

void Frame::reset() {
    for (std::size_t i = 0; i * sets_in_a_pool < used_sets_; ++i)
        device_->vkResetDescriptorPool(device_->host.device, pools_[i].handle, 0);
    used_sets_ = 0;
    used_bytes_ = 0;
    images_.clear();
    texture_sets_.clear();
    retired_.clear();
}

Result<Frame::Slice> Frame::allocate(VkDeviceSize bytes) {
    // Even an empty slice lies inside its buffer.
    bytes = (bytes / slice_alignment + 1) * slice_alignment;
    if (used_bytes_ + bytes > buffer_.size) {
        constexpr VkDeviceSize least = 65'536;
        auto larger =
            Buffer::create(*device_, std::max((used_bytes_ + bytes) * 3 / 2, least),
                           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                           Placement::mapped);
        if (!larger) return larger.error();
        retire(std::exchange(buffer_, *std::move(larger)));
    }
    const VkDeviceSize offset = std::exchange(used_bytes_, used_bytes_ + bytes);
    return Slice{buffer_.buffer.handle, offset, buffer_.mapped + offset};
}

Result<VkDescriptorSet> Frame::allocate_set(VkDescriptorSetLayout layout) {
    const std::size_t pool = used_sets_ / sets_in_a_pool;
    if (pool == pools_.size()) {
        const auto sizes = std::to_array<VkDescriptorPoolSize>(
            {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sets_in_a_pool},
             {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, sets_in_a_pool * max_samplers}});
        auto made =
            device_->create(device_->vkCreateDescriptorPool, device_->vkDestroyDescriptorPool,
                            {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                             .maxSets = sets_in_a_pool,
                             .poolSizeCount = sizes.size(),
                             .pPoolSizes = sizes.data()},
                            "create a descriptor pool");
        if (!made) return made.error();
        pools_.push_back(*std::move(made));
    }
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pools_[pool].handle,
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    const Status made = check(device_->vkAllocateDescriptorSets(device_->host.device, &info, &set),
                              "allocate a descriptor set");
    if (!made) return made.error();
    ++used_sets_;
    return set;
}

Result<VkDescriptorSet> Frame::uniform_set(const FrameUniforms& uniforms) {
    const Result<Slice> slice = allocate(sizeof uniforms);
    if (!slice) return slice.error();
    std::memcpy(slice->mapped, &uniforms, sizeof uniforms);
    Result<VkDescriptorSet> set = allocate_set(layouts_->frame.handle);
    if (!set) return set;
    const VkDescriptorBufferInfo buffer{slice->buffer, slice->offset, sizeof uniforms};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = *set,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                     .pBufferInfo = &buffer};
    device_->vkUpdateDescriptorSets(device_->host.device, 1, &write, 0, nullptr);
    return set;
}

Result<VkDescriptorSet> Frame::texture_set(std::span<const VkDescriptorImageInfo> images) {
    if (images.empty()) return VkDescriptorSet{};
    for (const auto& [first, count, set] : texture_sets_) {
        if (std::ranges::equal(std::span(images_).subspan(first, count), images, is_same_image))
            return set;
    }
    Result<VkDescriptorSet> set = allocate_set(layouts_->textures.handle);
    if (!set) return set;
    std::array<VkWriteDescriptorSet, max_samplers> writes{};
    // Some drivers read even the bindings that no shader uses, so those repeat the first.
    const std::size_t count = images.size();
    for (std::uint32_t i = 0; i < max_samplers; ++i) {
        writes[i] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstSet = *set,
                     .dstBinding = i,
                     .descriptorCount = 1,
                     .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                     .pImageInfo = &images[i < count ? i : 0]};
    }
    device_->vkUpdateDescriptorSets(device_->host.device, max_samplers, writes.data(), 0, nullptr);
    images_.insert(images_.end(), images.begin(), images.end());
    texture_sets_.push_back({images_.size() - count, count, *set});
    return set;
}

} // namespace motes::vulkan::detail
