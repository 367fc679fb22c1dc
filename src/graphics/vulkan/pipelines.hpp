#pragma once

#include "graphics/vulkan/frame.hpp"

#include <map>

namespace motes::vulkan::detail {

struct CompiledShader {
    std::uint64_t key = 0; ///< No two shaders of one `Pipelines` have the same.
    std::vector<ShaderInput> inputs{};
    SpirvShader spirv{};
};

/// All that a pipeline depends on, beside its shader.
struct PipelineState {
    RenderState blend{};
    DepthTest depth_test = DepthTest::none;
    std::uint32_t records_stride = 0;
    std::uint32_t extras_stride = 0;
    bool instanced = false;
    bool is_mesh = false;
    Attachments attachments{};

    bool operator==(const PipelineState&) const = default;
};

/// Makes each pipeline when it is first needed. A vertex binding's number is its input's `source`.
class Pipelines {
public:
    Pipelines(const Device& device, const Layouts& layouts)
        : device_(&device), layouts_(&layouts) {}

    Result<VkPipeline> find(const CompiledShader& shader, const PipelineState& state);

    /// Once there are many, as from editing a material or from new render passes, retires those
    /// that have not been found since the last call.
    void sweep(Frame& frame);

    /// Retires the pipelines that were made for this render pass.
    void forget(VkRenderPass render_pass, Frame& frame);

private:
    struct Entry {
        PipelineState state;
        Object<VkPipeline> pipeline;
        bool is_used = true;
    };

    const Device* device_;
    const Layouts* layouts_;
    std::multimap<std::uint64_t, Entry> entries_;
};

} // namespace motes::vulkan::detail
