#pragma once

#include "core/render/post_plan.hpp"
#include "graphics/vulkan/assets.hpp"
#include "graphics/vulkan/offscreen/target.hpp"
#include "graphics/vulkan/pipelines.hpp"

#include <motes/vulkan_offscreen.hpp>

namespace motes::vulkan::detail {

/// A half-float scene, and the passes of a `PostPlan` over it. The device finishes each frame
/// before the next is recorded.
class Passes {
public:
    using Compiler = decltype(RendererOptions::compile_shader);

    static Result<std::unique_ptr<Passes>> create(const Device& device, Viewport size,
                                                  const Compiler& compile);

    Passes(const Device& device, Layouts layouts, TargetKind scene_kind, TargetKind other_kind);

    /// What particles are drawn into.
    [[nodiscard]] const Target& scene() const { return pictures_[motes::detail::scene_picture]; }

    /// Records the passes. The last is laid over `output`.
    Status record(VkCommandBuffer commands, const PostOptions& options, Color background, double dt,
                  const Target& output);

private:
    Status run(VkCommandBuffer commands, const motes::detail::ScreenPass& pass,
               const Target& target);
    Status run_inner(VkCommandBuffer commands, const motes::detail::ScreenPass& pass,
                     Viewport size);

    const Device& device_;
    Layouts layouts_;
    TargetKind scene_kind_;
    TargetKind other_kind_;
    Pipelines pipelines_{device_, layouts_};
    Samplers samplers_{device_};
    Frame frame_{device_, layouts_};
    std::vector<CompiledShader> shaders_; ///< By `PassShader`.
    motes::detail::PostPlanner planner_;
    std::vector<Target> pictures_;
};

} // namespace motes::vulkan::detail
