#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/material.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

// Every shader that an effect can need, before it is played: to export them, or to make a
// renderer's pipelines while a level loads.
namespace motes {

/// What a game knows of the `ShaderOptions` that it draws with. An option that is not set may have
/// any value.
struct ShaderFilter {
    std::optional<ColorSpace> color_space{};
    std::optional<bool> scene_depth{};
    std::optional<bool> fog{};
    std::optional<bool> point_lights{};
    std::optional<bool> vertex_colors{};
};

/// One shader, with the arguments for which `make_shader` prints it.
struct ShaderVariant {
    std::uint64_t key = 0; ///< The `shader_key` of `batch` and `options`.
    /// A batch with no records, which points into the effect. For one side of a mesh that is drawn
    /// `far_side_first`, it has that pass's `Material::cull`.
    Batch batch{};
    ShaderOptions options{};
};

/// The shaders of one emitter's `draw`, or of its `head`.
struct EmitterShaders {
    std::size_t emitter = 0;
    bool is_head = false;
    /// The batch as a world gives it when the emitter is drawn alone, but with no records.
    Batch batch{};
    std::vector<ShaderVariant> variants{}; ///< Each has a different key.
};

/// The shaders of each emitter that is drawn. They cover nested effects, and all that a host can do
/// to an instance or ask of a draw list. The result is valid for as long as the effect is.
[[nodiscard]] std::vector<EmitterShaders> shader_variants(const CompiledEffect& effect,
                                                          ShaderLanguage language,
                                                          const ShaderFilter& filter = {});

} // namespace motes
