#include "graphics/vulkan/pipelines.hpp"

#include "core/render/erase_unused.hpp"

#include <algorithm>

namespace motes::vulkan::detail {
namespace {

VkBlendFactor vulkan_factor(BlendFactor factor) {
    switch (factor) {
    case BlendFactor::zero: return VK_BLEND_FACTOR_ZERO;
    case BlendFactor::one: return VK_BLEND_FACTOR_ONE;
    case BlendFactor::source_color: return VK_BLEND_FACTOR_SRC_COLOR;
    case BlendFactor::one_minus_source_color: return VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR;
    case BlendFactor::source_alpha: return VK_BLEND_FACTOR_SRC_ALPHA;
    case BlendFactor::one_minus_source_alpha: return VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    case BlendFactor::destination_alpha: return VK_BLEND_FACTOR_DST_ALPHA;
    case BlendFactor::one_minus_destination_alpha: return VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA;
    case BlendFactor::destination_color: return VK_BLEND_FACTOR_DST_COLOR;
    case BlendFactor::one_minus_destination_color: return VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR;
    case BlendFactor::source_alpha_saturate: return VK_BLEND_FACTOR_SRC_ALPHA_SATURATE;
    }
    return VK_BLEND_FACTOR_ONE;
}

/// A device need not read three halves, so those are read as the four that a record has.
VkFormat format_of(const ShaderInput& input) {
    constexpr std::array floats{VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT,
                                VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT};
    constexpr std::array halves{VK_FORMAT_R16_SFLOAT, VK_FORMAT_R16G16_SFLOAT,
                                VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT};
    return (input.type == AttributeType::float16 ? halves : floats)[input.parts - 1];
}

struct VertexInput {
    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;

    VertexInput(std::span<const ShaderInput> inputs, const PipelineState& state) {
        const VkVertexInputRate rate =
            state.instanced ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX;
        // By `ShaderInput::Source`.
        const auto streams = std::to_array<VkVertexInputBindingDescription>(
            {{0, state.records_stride, rate},
             {1, state.extras_stride, rate},
             {2, sizeof(MeshVertex), VK_VERTEX_INPUT_RATE_VERTEX},
             {3, sizeof(Color), VK_VERTEX_INPUT_RATE_VERTEX}});
        for (const ShaderInput& input : inputs) {
            const auto binding = static_cast<std::uint32_t>(input.source);
            attributes.push_back({static_cast<std::uint32_t>(attributes.size()), binding,
                                  format_of(input), input.offset});
            if (std::ranges::count(bindings, binding, &VkVertexInputBindingDescription::binding) ==
                0) {
                bindings.push_back(streams[binding]);
            }
        }
    }

    [[nodiscard]] VkPipelineVertexInputStateCreateInfo info() const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .vertexBindingDescriptionCount = static_cast<std::uint32_t>(bindings.size()),
                .pVertexBindingDescriptions = bindings.data(),
                .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(attributes.size()),
                .pVertexAttributeDescriptions = attributes.data()};
    }
};

VkPipelineColorBlendAttachmentState blend_of(const RenderState& state) {
    return {.blendEnable = VK_TRUE,
            .srcColorBlendFactor = vulkan_factor(state.color_source),
            .dstColorBlendFactor = vulkan_factor(state.color_destination),
            .srcAlphaBlendFactor = vulkan_factor(state.alpha_source),
            .dstAlphaBlendFactor = vulkan_factor(state.alpha_destination),
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                              VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

VkPipelineDepthStencilStateCreateInfo depth_of(const PipelineState& state) {
    const bool tests =
        state.depth_test != DepthTest::none && state.attachments.depth != VK_FORMAT_UNDEFINED;
    const bool writes = tests && state.blend.writes_depth && !state.attachments.read_only_depth;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = tests ? VK_TRUE : VK_FALSE,
            .depthWriteEnable = writes ? VK_TRUE : VK_FALSE,
            .depthCompareOp = state.depth_test == DepthTest::reversed
                                  ? VK_COMPARE_OP_GREATER_OR_EQUAL
                                  : VK_COMPARE_OP_LESS_OR_EQUAL};
}

VkPipelineRenderingCreateInfo rendering_of(const Attachments& attachments) {
    auto count = static_cast<std::uint32_t>(attachments.colors.size());
    while (count > 1 && attachments.colors[count - 1] == VK_FORMAT_UNDEFINED) --count;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = count,
            .pColorAttachmentFormats = attachments.colors.data(),
            .depthAttachmentFormat = attachments.depth,
            .stencilAttachmentFormat = attachments.stencil};
}

Result<Object<VkShaderModule>> create_module(const Device& device,
                                             std::span<const std::uint32_t> words) {
    if (words.empty()) return Error{"a shader has no SPIR-V for one of its stages"};
    return device.create(device.vkCreateShaderModule, device.vkDestroyShaderModule,
                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                          .codeSize = words.size_bytes(),
                          .pCode = words.data()},
                         "create a shader module");
}

VkPipelineShaderStageCreateInfo stage_of(VkShaderStageFlagBits stage, VkShaderModule code) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = code,
            .pName = "main"};
}

constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};

constexpr VkPipelineRasterizationStateCreateInfo both_faces{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};

constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo dynamic_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = dynamic_states.size(),
    .pDynamicStates = dynamic_states.data()};

Result<Object<VkPipeline>> create_pipeline(const Device& device, VkPipelineLayout layout,
                                           const CompiledShader& shader,
                                           const PipelineState& state) {
    const auto vertex = create_module(device, shader.spirv.vertex);
    if (!vertex) return vertex.error();
    const auto fragment = create_module(device, shader.spirv.fragment);
    if (!fragment) return fragment.error();
    const std::array stages{stage_of(VK_SHADER_STAGE_VERTEX_BIT, vertex->handle),
                            stage_of(VK_SHADER_STAGE_FRAGMENT_BIT, fragment->handle)};
    const VertexInput streams(shader.inputs, state);
    const VkPipelineVertexInputStateCreateInfo input = streams.info();
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = state.is_mesh ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                                  : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const Attachments& attachments = state.attachments;
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = attachments.samples};
    const VkPipelineDepthStencilStateCreateInfo depth = depth_of(state);
    const VkPipelineRenderingCreateInfo rendering = rendering_of(attachments);
    const std::array<VkPipelineColorBlendAttachmentState, Attachments().colors.size()> blends{
        blend_of(state.blend)};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = rendering.colorAttachmentCount,
        .pAttachments = blends.data()};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = attachments.render_pass == VK_NULL_HANDLE ? &rendering : nullptr,
        .stageCount = stages.size(),
        .pStages = stages.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &one_viewport,
        .pRasterizationState = &both_faces,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_viewport,
        .layout = layout,
        .renderPass = attachments.render_pass,
        .subpass = attachments.subpass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    const Status made =
        check(device.vkCreateGraphicsPipelines(device.host.device, device.host.pipeline_cache, 1,
                                               &info, device.host.allocation_callbacks, &pipeline),
              "create a pipeline");
    if (!made) return made.error();
    return device.own(pipeline, device.vkDestroyPipeline);
}

} // namespace

Result<VkPipeline> Pipelines::find(const CompiledShader& shader, const PipelineState& state) {
    for (auto [at, end] = entries_.equal_range(shader.key); at != end; ++at) {
        if (at->second.state != state) continue;
        at->second.is_used = true;
        return at->second.pipeline.handle;
    }
    auto made = create_pipeline(*device_, layouts_->pipeline.handle, shader, state);
    if (!made) return made.error();
    return entries_.emplace(shader.key, Entry{state, *std::move(made)})->second.pipeline.handle;
}

void Pipelines::sweep(Frame& frame) {
    constexpr std::size_t max_kept = 2048;
    if (entries_.size() <= max_kept) return;
    motes::detail::erase_unused(entries_, [&](auto node) { frame.retire(std::move(node)); });
}

void Pipelines::forget(VkRenderPass render_pass, Frame& frame) {
    for (auto at = entries_.begin(); at != entries_.end();) {
        const auto entry = at++;
        if (entry->second.state.attachments.render_pass == render_pass)
            frame.retire(entries_.extract(entry));
    }
}

} // namespace motes::vulkan::detail
