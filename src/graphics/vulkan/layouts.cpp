#include "graphics/vulkan/layouts.hpp"

namespace motes::vulkan::detail {
namespace {

Result<Object<VkDescriptorSetLayout>> create_set_layout(const Device& device, VkDescriptorType type,
                                                        std::uint32_t count) {
    std::array<VkDescriptorSetLayoutBinding, max_samplers> bindings{};
    for (std::uint32_t i = 0; i < count; ++i) bindings[i] = {i, type, 1, both_stages};
    return device.create(device.vkCreateDescriptorSetLayout, device.vkDestroyDescriptorSetLayout,
                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                          .bindingCount = count,
                          .pBindings = bindings.data()},
                         "create a descriptor set layout");
}

} // namespace

Result<Layouts> Layouts::create(const Device& device) {
    auto frame = create_set_layout(device, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1);
    if (!frame) return frame.error();
    auto textures =
        create_set_layout(device, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, max_samplers);
    if (!textures) return textures.error();
    const std::array sets{frame->handle, textures->handle};
    const VkPushConstantRange constants{both_stages, 0, sizeof(BatchUniforms)};
    auto pipeline = device.create(device.vkCreatePipelineLayout, device.vkDestroyPipelineLayout,
                                  {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                   .setLayoutCount = sets.size(),
                                   .pSetLayouts = sets.data(),
                                   .pushConstantRangeCount = 1,
                                   .pPushConstantRanges = &constants},
                                  "create a pipeline layout");
    if (!pipeline) return pipeline.error();
    return Layouts{*std::move(frame), *std::move(textures), *std::move(pipeline)};
}

} // namespace motes::vulkan::detail
