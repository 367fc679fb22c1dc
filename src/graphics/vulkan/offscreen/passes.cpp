#include "graphics/vulkan/offscreen/passes.hpp"

#include "graphics/vulkan/view.hpp"

namespace motes::vulkan::detail {

using motes::detail::ScreenPass;

Result<std::unique_ptr<Passes>> Passes::create(const Device& device, Viewport size,
                                               const Compiler& compile) {
    if (!compile) return Error{"passes need the renderer's compile_shader"};
    auto layouts = Layouts::create(device);
    if (!layouts) return layouts.error();
    auto scene_kind = TargetKind::create(device, VK_FORMAT_R16G16B16A16_SFLOAT, true);
    if (!scene_kind) return scene_kind.error();
    auto other_kind = TargetKind::create(device, VK_FORMAT_R16G16B16A16_SFLOAT, false);
    if (!other_kind) return other_kind.error();
    auto made = std::make_unique<Passes>(device, *std::move(layouts), *std::move(scene_kind),
                                         *std::move(other_kind));
    auto scene = Target::create(device, made->scene_kind_, size);
    if (!scene) return scene.error();
    made->pictures_.push_back(*std::move(scene));
    for (std::size_t i = 0; i < motes::detail::pass_shader_count; ++i) {
        auto spirv = compile(make_pass_shader(static_cast<motes::detail::PassShader>(i),
                                              ShaderLanguage::glsl_vulkan));
        if (!spirv) return spirv.error();
        made->shaders_.push_back({.key = i, .spirv = *std::move(spirv)});
    }
    return made;
}

Passes::Passes(const Device& device, Layouts layouts, TargetKind scene_kind, TargetKind other_kind)
    : device_(device), layouts_(std::move(layouts)), scene_kind_(std::move(scene_kind)),
      other_kind_(std::move(other_kind)) {}

Status Passes::record(VkCommandBuffer commands, const PostOptions& options, Color background,
                      double dt, const Target& output) {
    frame_.reset();
    const motes::detail::PostPlan& plan = planner_.plan(options, scene().size(), background, dt);
    pictures_.resize(plan.sizes.size());
    for (const ScreenPass& pass : plan.passes) {
        if (Status ran = run_inner(commands, pass, plan.sizes[pass.target]); !ran) {
            planner_.forget_afterimages();
            return ran;
        }
    }
    return run(commands, plan.compose, output);
}

Status Passes::run_inner(VkCommandBuffer commands, const ScreenPass& pass, Viewport size) {
    Target& target = pictures_[pass.target];
    if (target.size() != size) {
        auto made = Target::create(device_, other_kind_, size);
        if (!made) return made.error();
        target = *std::move(made);
        target.clear(commands, {});
    }
    return run(commands, pass, target);
}

Status Passes::run(VkCommandBuffer commands, const ScreenPass& pass, const Target& target) {
    const Result<VkSampler> sampler = samplers_.find(motes::detail::pass_sampling);
    if (!sampler) return sampler.error();
    const auto source = [&](std::size_t i) {
        return VkDescriptorImageInfo{*sampler, pictures_[pass.sources[i]].color().view.handle,
                                     any_use.layout};
    };
    const Result<VkDescriptorSet> set = frame_.texture_set(std::array{source(0), source(1)});
    if (!set) return set.error();
    const Result<VkPipeline> pipeline =
        pipelines_.find(shaders_[static_cast<std::size_t>(pass.shader)],
                        {.blend = pass.state, .attachments = target.attachments()});
    if (!pipeline) return pipeline.error();
    const auto [width, height] = target.size();
    const View view{.viewport = {0, 0, static_cast<float>(width), static_cast<float>(height), 0, 1},
                    .scissor = {{}, target.extent()},
                    .draws = {{*pipeline, *set, pass.uniforms(1), {}, {}, 0, 3, 1}}};
    target.begin(commands);
    view.record(device_, layouts_.pipeline.handle, commands);
    target.end(commands);
    return {};
}

} // namespace motes::vulkan::detail
