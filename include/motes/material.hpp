#pragma once

#include <motes/camera.hpp>
#include <motes/draw_list.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// All that a renderer decides about a batch, as plain data: its shaders, what they read, and its
// blend state. docs/how-to/shaders.md shows how they fit together.
namespace motes {

/// The light and the fog of the host's scene, in the conventions of the draw list. A member that is
/// left at its default looks the same in all conventions. Alpha is ignored.
struct SceneLight {
    Vec3 direction{0.45F, -0.75F, -0.5F}; ///< The way that the light shines, in world space.
    Color color{0.8F, 0.77F, 0.72F};
    Color ambient{0.34F, 0.36F, 0.42F};
    Color fog{};
    /// Particles fade into the fog, and are 63% gone at this distance. With 0 there is no fog.
    float fog_distance = 0;
};

/// The dialect of GLSL that a shader is printed in.
enum class ShaderLanguage : std::uint8_t {
    glsl,        ///< GLSL 3.30 core.
    glsl_es,     ///< GLSL ES 3.00, as in WebGL 2.
    glsl_vulkan, ///< GLSL 4.50 with bindings, to be compiled to SPIR-V.
};

/// What a shader depends on, beside its batch.
struct ShaderOptions {
    ShaderLanguage language = ShaderLanguage::glsl;
    /// The draw list's colour space. For `linear`, the shader decodes its textures.
    ColorSpace color_space = ColorSpace::srgb;
    bool scene_depth = false;   ///< The host gives its depth, for soft particles.
    bool fog = false;           ///< The scene has fog.
    bool point_lights = false;  ///< The list has lights.
    bool vertex_colors = false; ///< The batch's mesh has `colors`.
};

/// One input of a vertex shader. Its location is its index in `Shader::inputs`.
struct ShaderInput {
    /// The array that an input reads. `records` and `extras` advance with each instance, or for
    /// `Layout::ribbon` with each vertex. For `Layout::ribbon_points` an input may lie in the next
    /// record, so the last record has no instance.
    enum class Source : std::uint8_t {
        records,       ///< `Batch::data`.
        extras,        ///< `Batch::extras`.
        mesh_vertices, ///< `MeshData::vertices`.
        mesh_colors,   ///< `MeshData::colors`.
    };

    Source source = Source::records;
    std::uint32_t offset = 0; ///< In bytes, within one element.
    std::uint8_t parts = 1;
    AttributeType type = AttributeType::float32;

    bool operator==(const ShaderInput&) const = default;
};

/// A 2D texture that a shader reads.
struct ShaderSampler {
    enum class Role : std::uint8_t {
        texture,     ///< The `batch_texture` whose index is `ShaderSampler::texture`.
        scene_depth, ///< The host's depth, pixel for pixel as the framebuffer has it.
        scene,       ///< A copy of the picture so far.
    };

    /// The name of the sampler's uniform. In Vulkan, its binding in set 1 is its index in
    /// `Shader::samplers`.
    std::string name{};
    Role role = Role::texture;
    std::size_t texture = 0;
};

/// The text of a batch's two shaders, and what they read. A billboard or a sprite is drawn as a
/// triangle strip of four vertices for each instance.
struct Shader {
    std::string vertex{};
    std::string fragment{}; ///< Writes one colour, which is premultiplied.
    std::vector<ShaderInput> inputs{};
    std::vector<ShaderSampler> samplers{};
};

/// Equal for batches and options that have the same shader: a key for the renderer's cache.
[[nodiscard]] std::uint64_t shader_key(const Batch& batch, const ShaderOptions& options);

/// Prints the shader of a batch whose layout is one of those in `Layout`. No text of an effect file
/// is in it.
[[nodiscard]] Shader make_shader(const Batch& batch, const ShaderOptions& options);

/// A texture of a batch, and how it is sampled.
struct BatchTexture {
    const Texture* texture = nullptr;
    Filter filter = Filter::linear;
    bool repeat = false; ///< The texture wraps at its edges.
    bool mirror = false; ///< With `repeat`: every other copy of the texture is flipped.
    /// With `repeat`: u is clamped all the same, unless a mesh's own u leaves the range from 0 to
    /// 1.
    bool clamp_u = false;
    /// With `repeat`: v is clamped all the same, unless a mesh's own v leaves the range from 0 to
    /// 1.
    bool clamp_v = false;

    bool operator==(const BatchTexture&) const = default;
};

/// How many textures a batch has: its own, and those of its material.
[[nodiscard]] std::size_t texture_count(const Batch& batch);

/// One of a batch's textures. Index 0 is the batch's own, and those of its material follow.
[[nodiscard]] BatchTexture batch_texture(const Batch& batch, std::size_t index);

/// How the host turns clip space into pixels and depths.
struct TargetSpace {
    std::array<float, 4> viewport{}; ///< x, y, width and height. If all 0, the camera's viewport.
    float y_sign = 1;                ///< -1 if clip space's +y leads to the first row of pixels.
    float least_depth = -1;          ///< The z at the start of the depth range: -1 or 0.
    std::array<float, 2> depth_range{0, 1};
};

/// The shaders' `vec4 frame_uniforms[]`. In Vulkan it is the buffer at binding 0 of set 0.
using FrameUniforms = std::array<std::array<float, 4>, 23>;

/// The uniforms that all the batches of a list share. Lit particles take the scene's light, and the
/// four brightest of the list's own lights.
[[nodiscard]] FrameUniforms frame_uniforms(const DrawList& list, const Camera& camera,
                                           const SceneLight& light, const TargetSpace& target = {});

/// What only the renderer knows of a batch's own texture.
struct TextureUse {
    bool mipmapped = true;
    /// Along u and v, where the texture is clamped: which repeat of it a mesh's coordinates lie in.
    std::array<float, 2> copy{};
};

/// The shaders' `vec4 batch_uniforms[]`. In Vulkan they are push constants.
using BatchUniforms = std::array<std::array<float, 4>, 4>;

/// The uniforms of one batch's draw call.
[[nodiscard]] BatchUniforms batch_uniforms(const Batch& batch, const Camera& camera,
                                           const TextureUse& use = {});

/// The blend and depth state of a batch. Both blend equations add. The shader culls faces, so the
/// renderer culls none.
struct RenderState {
    BlendFactor color_source = BlendFactor::one;
    BlendFactor color_destination = BlendFactor::one_minus_source_alpha;
    /// With `alpha_destination`, makes the picture's alpha the share of the background that is
    /// hidden.
    BlendFactor alpha_source = BlendFactor::one;
    BlendFactor alpha_destination = BlendFactor::one_minus_source_alpha;
    bool writes_depth = false;
    /// The batch is a see-through mesh, to be drawn twice: with `Material::cull` set to `front`,
    /// and then to `back`.
    bool far_side_first = false;

    bool operator==(const RenderState&) const = default;
};

/// The state with which to draw a batch.
[[nodiscard]] RenderState render_state(const Batch& batch);

} // namespace motes
