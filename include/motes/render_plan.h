#ifndef MOTES_RENDER_PLAN_H
#define MOTES_RENDER_PLAN_H

// Part of the library motes::core, for C: a draw list as the commands that draw it, in no graphics
// API's terms. The rules of motes/motes.h hold, and docs/how-to/drawing.md has the steps.

#include <motes/material.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// Turns draw lists into plans, and remembers which resources its renderer has been given.
typedef struct motes_render_planner motes_render_planner;

typedef struct motes_render_planner_options {
    size_t struct_size;
    uint32_t language;         ///< A MOTES_LANGUAGE.
    uint32_t max_texture_side; ///< A larger image is halved until it fits. 0 is 4096.
    /// `load_image` and `load_mesh` are asked once for each source that is not built in.
    const motes_loaders* loaders;
    void* user;
    /// Gives the host's own name for a texture that it has already, or 0 to have the texture
    /// loaded. It is asked for each texture of each batch of each plan. The host's texture has
    /// mipmaps and its top row first, is premultiplied if asked, and has no sRGB format.
    uint64_t (*find_texture)(void* user, const char* source, uint64_t id, bool premultiplied);
    /// Asked after `load_mesh`, for a `motes_color` for each vertex. It may be null, or leave the
    /// buffer empty, and returns false if it fails.
    bool (*load_mesh_colors)(void* user, const char* source, motes_buffer* colors);
} motes_render_planner_options;

/// `options` may be null. On failure, `*planner` is null.
motes_status motes_render_planner_create(const motes_render_planner_options* options,
                                         motes_render_planner** planner);
void motes_render_planner_destroy(motes_render_planner* planner);

/// Empties the slots of textures and meshes. Each is loaded again when it is next drawn.
motes_status motes_render_planner_forget_textures(motes_render_planner* planner);
/// Empties the slots of shaders. With `motes_render_planner_forget_textures`, it serves after a
/// lost context.
motes_status motes_render_planner_forget_shaders(motes_render_planner* planner);

/// Which particles the host's depth buffer hides. Equal depths pass.
enum {
    MOTES_DEPTH_TEST_AUTOMATIC = 0, ///< Reversed if the camera's projection is, or else standard.
    MOTES_DEPTH_TEST_STANDARD = 1,  ///< Greater depths are farther.
    MOTES_DEPTH_TEST_REVERSED = 2,  ///< Greater depths are nearer.
    MOTES_DEPTH_TEST_NONE = 3
};

/// What is drawn into, and the scene round the particles.
typedef struct motes_render_plan_options {
    size_t struct_size;
    const motes_target_space* target; ///< Null is OpenGL's.
    const motes_scene_light* light;   ///< Null is the default light, with no fog.
    uint32_t depth_test;
    bool scene_depth; ///< The renderer can bind the scene's depth, for soft particles.
    /// The target takes linear colours, as one with an sRGB format does. The records and lights of
    /// an sRGB list are then converted, as a linear world would have converted them.
    bool linear_target;
} motes_render_plan_options;

/// A shader to compile. Shaders, textures and meshes each have slots, which count up from 0. A new
/// one replaces what its slot held.
typedef struct motes_new_shader {
    uint64_t key; ///< As `motes_batch_shader_key` gives it.
    const motes_shader* shader;
    uint32_t slot;
} motes_new_shader;

/// One mipmap level of a texture, to upload as it is, in no sRGB format.
typedef struct motes_new_texture_level {
    const uint8_t* pixels; ///< Red, green, blue and alpha, with the top row first.
    uint32_t slot;
    uint32_t level, level_count; ///< A texture's levels follow each other, from 0.
    uint32_t width, height;
} motes_new_texture_level;

/// A mesh to upload as it is.
typedef struct motes_new_mesh {
    const motes_mesh_vertex* vertices;
    const motes_color* colors; ///< Null, or one for each vertex.
    const uint32_t* indices;
    size_t vertex_count, index_count;
    uint32_t slot;
} motes_new_mesh;

/// Bytes to copy into the frame's vertex buffer.
typedef struct motes_record_upload {
    const void* data;
    size_t bytes, offset;
} motes_record_upload;

enum {
    MOTES_BINDING_SLOT = 0,        ///< `handle` is the slot of a texture.
    MOTES_BINDING_HOST = 1,        ///< `handle` is what `find_texture` gave.
    MOTES_BINDING_SCENE_DEPTH = 2, ///< The host's depth, pixel for pixel as the framebuffer has it.
    MOTES_BINDING_SCENE = 3        ///< The renderer's copy of the picture.
};

enum { MOTES_WRAP_CLAMP = 0, MOTES_WRAP_REPEAT = 1, MOTES_WRAP_MIRROR = 2 };

/// What one of a shader's samplers reads, and all that sampler's state.
typedef struct motes_texture_binding {
    uint64_t handle;
    uint32_t source;         ///< A MOTES_BINDING.
    uint32_t wrap_u, wrap_v; ///< Each is a MOTES_WRAP.
    bool nearest;            ///< Takes one texel, in place of mixing four.
    bool mipmapped;          ///< Mixes two levels, in place of reading the first alone.
} motes_texture_binding;

/// One draw call: of a mesh's triangles by its 32-bit indices, or else of a triangle strip.
typedef struct motes_draw_call {
    float uniforms[16];                    ///< The shaders' `vec4 batch_uniforms[]`.
    const motes_texture_binding* textures; ///< One for each of the shader's samplers.
    size_t texture_count;
    size_t batch;                         ///< The batch's index in the draw list.
    size_t records_offset, extras_offset; ///< In the frame's vertex buffer.
    uint32_t records_stride, extras_stride;
    uint32_t shader;       ///< The shader's slot.
    uint32_t mesh;         ///< The mesh's slot, if the call `has_mesh`.
    uint32_t vertex_count; ///< For a mesh, the count of its indices.
    uint32_t instance_count;
    uint32_t color_source, color_destination; ///< Each is a MOTES_BLEND factor. Both equations add.
    uint32_t alpha_source, alpha_destination;
    bool writes_depth;
    bool has_mesh;
    bool instanced;    ///< Records and extras advance by instance, and not by vertex.
    bool copies_scene; ///< The picture so far is to be copied first.
    bool reads_scene;  ///< Skip the call if the last copy could not be made.
} motes_draw_call;

/// The commands that draw one list. A plan points into its planner and its draw list, and lasts
/// until either changes. Each resource is listed once, in the first plan that needs it.
typedef struct motes_render_plan {
    size_t struct_size;
    const motes_new_shader* new_shaders;
    size_t new_shader_count;
    const motes_new_texture_level* new_texture_levels;
    size_t new_texture_level_count;
    const motes_new_mesh* new_meshes;
    size_t new_mesh_count;
    size_t record_bytes; ///< The size of the frame's vertex buffer.
    const motes_record_upload* uploads;
    size_t upload_count;
    const float* frame_uniforms;  ///< The shaders' `vec4 frame_uniforms[]`.
    size_t frame_uniform_count;   ///< In floats.
    const motes_draw_call* draws; ///< In order.
    size_t draw_count;
    uint32_t depth_test; ///< Never automatic.
} motes_render_plan;

/// Plans a list, for the camera that it was made for unless another is given. `options` may be
/// null. The renderer must create the new resources of every plan, even of one that it does not
/// draw. With MOTES_GRAPHICS_ERROR the plan is filled all the same, and has all that can be drawn:
/// a texture that does not load is "builtin:soft", and a mesh is a cube.
motes_status motes_render_planner_plan(motes_render_planner* planner, const motes_draw_list* list,
                                       const motes_camera* camera,
                                       const motes_render_plan_options* options,
                                       motes_render_plan* plan, motes_error* error);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
