#pragma once

#include "graphics/vulkan/device.hpp"

#include <motes/limits.hpp>

namespace motes::vulkan::detail {

/// A batch's own texture, its material's, the scene's depth and the picture.
inline constexpr std::uint32_t max_samplers = limits::material_textures + 3;

inline constexpr VkShaderStageFlags both_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

/// The one layout that all pipelines share. A shader uses only some of its bindings.
struct Layouts {
    Object<VkDescriptorSetLayout> frame;    ///< Set 0: `FrameUniforms`.
    Object<VkDescriptorSetLayout> textures; ///< Set 1.
    Object<VkPipelineLayout> pipeline;      ///< Its push constants are `BatchUniforms`.

    static Result<Layouts> create(const Device& device);
};

} // namespace motes::vulkan::detail
