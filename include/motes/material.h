#ifndef MOTES_MATERIAL_H
#define MOTES_MATERIAL_H

// Part of the library motes::core, for C: all that a renderer decides about a batch, as plain data.
// The rules of motes/motes.h hold, and docs/how-to/shaders.md shows how the parts fit together.

#include <motes/motes.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// The light and the fog of the host's scene, in the conventions of the draw list. Alpha is
/// ignored, but it tells black from a colour that is left at its default.
typedef struct motes_scene_light {
    size_t struct_size;
    motes_vec3 direction; ///< The way that the light shines.
    motes_color color, ambient, fog;
    float fog_distance; ///< Where particles are 63% gone in the fog. With 0 there is none.
} motes_scene_light;

enum {
    MOTES_LANGUAGE_GLSL = 0,       ///< 3.30 core.
    MOTES_LANGUAGE_GLSL_ES = 1,    ///< 3.00, which is also that of WebGL 2.
    MOTES_LANGUAGE_GLSL_VULKAN = 2 ///< 4.50 with bindings, to be compiled to SPIR-V.
};

/// What a shader depends on, beside its batch.
typedef struct motes_shader_options {
    size_t struct_size;
    uint32_t language;
    motes_color_space color_space; ///< The colour space of the world's draw lists.
    bool scene_depth;              ///< The host gives its depth, for soft particles.
    bool fog;                      ///< The scene has fog.
    bool point_lights;             ///< The list has lights.
    bool vertex_colors;            ///< The batch's mesh has colours.
} motes_shader_options;

/// Equal for batches and options that have the same shader: a key for the renderer's cache.
uint64_t motes_batch_shader_key(const motes_batch* batch, const motes_shader_options* options);

/// The text of a batch's two shaders, and what they read. A billboard or a sprite is a triangle
/// strip of four vertices for each instance.
typedef struct motes_shader motes_shader;

/// Prints the shaders of a batch. `options` may be null. On failure, `*shader` is null.
motes_status motes_shader_create(const motes_batch* batch, const motes_shader_options* options,
                                 motes_shader** shader);
void motes_shader_destroy(motes_shader* shader);
/// The text of the vertex shader. It lasts as long as `shader`.
const char* motes_shader_vertex(const motes_shader* shader);
/// The text of the fragment shader. It lasts as long as `shader`.
const char* motes_shader_fragment(const motes_shader* shader);

/// Where an input comes from, beside MOTES_STREAM_RECORDS and MOTES_STREAM_EXTRAS.
enum { MOTES_STREAM_MESH_VERTICES = 2, MOTES_STREAM_MESH_COLORS = 3 };

typedef struct motes_input {
    size_t struct_size;
    uint32_t stream;
    uint32_t offset; ///< In bytes, within one element of its stream.
    uint32_t parts, type;
} motes_input;

/// The vertex shader's input at a location. MOTES_NOT_FOUND past the last.
motes_status motes_shader_input(const motes_shader* shader, size_t location, motes_input* input);

enum {
    MOTES_SAMPLER_TEXTURE = 0,     ///< The `motes_batch_texture` whose index is `texture`.
    MOTES_SAMPLER_SCENE_DEPTH = 1, ///< The host's depth, pixel for pixel as the framebuffer has it.
    MOTES_SAMPLER_SCENE = 2        ///< A copy of the picture so far.
};

typedef struct motes_sampler {
    size_t struct_size;
    const char* name; ///< The name of the sampler's uniform. It lasts as long as the shader.
    size_t texture;
    uint32_t role;
} motes_sampler;

/// One of the textures that the shader reads. MOTES_NOT_FOUND past the last. In Vulkan, the index
/// is the sampler's binding in set 1.
motes_status motes_shader_sampler(const motes_shader* shader, size_t index, motes_sampler* sampler);

/// A texture of a batch, and how it is sampled.
typedef struct motes_texture {
    size_t struct_size;
    const char* source;
    uint64_t id;        ///< A key for the renderer's cache.
    bool premultiplied; ///< Whether the renderer multiplies the image by its alpha.
    /// The filter and the wrapping, with the meanings that `motes_batch` gives them.
    bool nearest, repeat, mirror, clamp_u, clamp_v;
} motes_texture;

/// One of a batch's textures: index 0 is its own, and those of its material follow. MOTES_NOT_FOUND
/// past the last.
motes_status motes_batch_texture(const motes_batch* batch, size_t index, motes_texture* texture);

/// How the host turns clip space into pixels and depths.
typedef struct motes_target_space {
    float viewport[4]; ///< x, y, width and height. If all 0, the camera's viewport.
    float y_sign;      ///< -1 if clip space's +y leads to the first row of pixels, or else 1.
    float least_depth; ///< The z at the start of the depth range: -1 or 0.
    float depth_range[2];
} motes_target_space;

/// Replaces what `uniforms` holds with the shaders' `vec4 frame_uniforms[]`. The camera is the one
/// that the list was made for unless another is given. A null `target` is OpenGL's, and `light`
/// may be null too.
motes_status motes_draw_list_uniforms(const motes_draw_list* list, const motes_camera* camera,
                                      const motes_scene_light* light,
                                      const motes_target_space* target, motes_buffer* uniforms);

/// What only the renderer knows of a batch's own texture.
typedef struct motes_texture_use {
    bool mipmapped;
    /// Along u and v, where the texture is clamped: which repeat of it a mesh's coordinates lie in.
    float copy[2];
} motes_texture_use;

/// Replaces what `uniforms` holds with the shaders' `vec4 batch_uniforms[]`. With a null `use`, the
/// texture has mipmaps.
motes_status motes_batch_uniforms(const motes_batch* batch, const motes_camera* camera,
                                  const motes_texture_use* use, motes_buffer* uniforms);

/// The blend and depth state of a batch. Both blend equations add. The shader culls faces, so the
/// renderer culls none.
typedef struct motes_render_state {
    size_t struct_size;
    uint32_t color_source, color_destination; ///< Each is a MOTES_BLEND factor.
    uint32_t alpha_source, alpha_destination;
    bool writes_depth;
    /// The batch is a see-through mesh, to be drawn twice: with its `cull` set to MOTES_CULL_FRONT,
    /// and then to MOTES_CULL_BACK.
    bool far_side_first;
} motes_render_state;

/// The state with which to draw a batch.
motes_status motes_batch_render_state(const motes_batch* batch, motes_render_state* state);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
