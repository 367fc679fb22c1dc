#ifndef MOTES_C_DRAW_LIST_H
#define MOTES_C_DRAW_LIST_H

// Draw lists. docs/how-to/drawing.md says how to draw each record.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/camera.h>
#include <motes/c/instance.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// One particle that faces the camera. Its colour is half floats, ready to multiply a premultiplied
/// texel.
typedef struct motes_billboard {
    motes_vec3 position;
    float width, height;
    float rotation; ///< Radians, anticlockwise as seen.
    uint16_t color[4];
} motes_billboard;

/// One particle that is turned freely, or whose texture moves. The point (x, y, z) of its shape is
/// at `position` + x `right` + y `up` + z `front`.
typedef struct motes_sprite {
    motes_vec3 position, right, up, front;
    uint16_t color[4];
    float frame[4]; ///< x, y, width and height, in shares of the texture from its top left.
    float next_frame[4];
    float frame_mix;
    float erosion;
} motes_sprite;

/// A vertex of a triangle strip.
typedef struct motes_ribbon_vertex {
    motes_vec3 position;
    float u, v;
    uint16_t erosion, width; ///< Half floats.
    uint16_t color[4];
} motes_ribbon_vertex;

/// Both edges of a ribbon at one point. Each but a ribbon's head is joined to the next by a quad.
typedef struct motes_ribbon_point {
    motes_vec3 position; ///< Halfway between the edges.
    float u;
    /// Half floats. Times |scale|, this is the way from the edge whose v is 1 to that of 0.
    uint16_t across_x, across_y, across_z;
    uint16_t scale; ///< A half float, negative at the head.
    uint16_t color[4];
} motes_ribbon_point;

/// A half float of a record as a float.
float motes_unpack_half(uint16_t half);

/// What a batch's records are. A renderer skips a layout that it does not know.
enum {
    MOTES_LAYOUT_BILLBOARD = 0,    ///< `motes_billboard`.
    MOTES_LAYOUT_SPRITE = 1,       ///< `motes_sprite`, whose shape is a unit square.
    MOTES_LAYOUT_MESH = 2,         ///< `motes_sprite`, whose shape is the batch's mesh.
    MOTES_LAYOUT_RIBBON = 3,       ///< `motes_ribbon_vertex`.
    MOTES_LAYOUT_RIBBON_POINTS = 4 ///< `motes_ribbon_point`, only for the option `compact`.
};

/// Each is the OpenGL factor of the same name.
enum {
    MOTES_BLEND_ZERO = 0,
    MOTES_BLEND_ONE = 1,
    MOTES_BLEND_SOURCE_COLOR = 2,
    MOTES_BLEND_ONE_MINUS_SOURCE_COLOR = 3,
    MOTES_BLEND_SOURCE_ALPHA = 4,
    MOTES_BLEND_ONE_MINUS_SOURCE_ALPHA = 5,
    MOTES_BLEND_DESTINATION_ALPHA = 6,
    MOTES_BLEND_ONE_MINUS_DESTINATION_ALPHA = 7,
    MOTES_BLEND_DESTINATION_COLOR = 8,
    MOTES_BLEND_ONE_MINUS_DESTINATION_COLOR = 9,
    MOTES_BLEND_SOURCE_ALPHA_SATURATE = 10
};

enum { MOTES_CULL_NONE = 0, MOTES_CULL_BACK = 1, MOTES_CULL_FRONT = 2 };

/// Records that one draw call draws. Its pointers are valid for as long as its list is.
typedef struct motes_batch {
    size_t struct_size;
    const char* texture; ///< "builtin:NAME", a "data:" URI or a path.
    uint64_t texture_id; ///< A key for the renderer's cache.
    const char* mesh;    ///< Null but for MOTES_LAYOUT_MESH.
    uint64_t mesh_id;
    uint32_t layout;
    uint32_t source_factor, destination_factor; ///< Each is a MOTES_BLEND factor.
    bool size_in_pixels;                        ///< Only for billboards.
    /// The material: the texture is a filled circle; it wraps; depth is written; lighting is that
    /// of a ball or a tube.
    bool disc, repeat, solid, rounded;
    /// The material's numbers, which docs/how-to/drawing.md describes.
    float softness, lighting, distortion, erosion_edge, specular, shininess;
    const void* data;
    size_t stride; ///< Bytes from one record to the next.
    size_t count;
    /// The sampling: one texel for each pixel; with `repeat`, every other copy is flipped, and u or
    /// v is clamped all the same.
    bool nearest, mirror, clamp_u, clamp_v;
    const char* host_material; ///< The `name` of the emitters' `material`, or "".
    /// What each record has beyond its layout, in the same order. Null if there is nothing.
    const void* extras;
    size_t extras_stride;
    int32_t layer;
    uint32_t cull;
    float fog;          ///< The share of the scene's fog that the batch takes.
    const void* opaque; ///< For the calls that take a batch.
} motes_batch;

/// One of the batches that an effect can draw, with no records: for loading its textures and
/// meshes, and making its shaders, before the effect plays. The batch lasts as long as the effect.
/// MOTES_NOT_FOUND past the last.
motes_status motes_effect_batch(const motes_effect* effect, size_t index, motes_batch* batch);

/// What an attribute means, and so how it has followed the host's conventions.
enum {
    MOTES_ATTRIBUTE_NUMBER = 0,
    MOTES_ATTRIBUTE_POINT = 1,  ///< A position in world space.
    MOTES_ATTRIBUTE_VECTOR = 2, ///< An offset or a velocity in world space.
    MOTES_ATTRIBUTE_LENGTH = 3,
    MOTES_ATTRIBUTE_COLOR = 4, ///< Ready to multiply a premultiplied texel.
    MOTES_ATTRIBUTE_ANGLE = 5  ///< Radians, anticlockwise as seen.
};

enum { MOTES_TYPE_FLOAT32 = 0, MOTES_TYPE_FLOAT16 = 1 };

enum {
    MOTES_STREAM_RECORDS = 0, ///< A batch's `data`.
    MOTES_STREAM_EXTRAS = 1   ///< A batch's `extras`.
};

/// One row of the table that describes a batch's data.
typedef struct motes_attribute {
    size_t struct_size;
    const char* name; ///< Valid for as long as the batch's list is.
    uint32_t kind, type;
    uint32_t parts; ///< From 1 to 4.
    uint32_t stream;
    uint32_t offset; ///< In bytes, within one element of its stream.
} motes_attribute;

/// One of a batch's attributes: the members of its record, and then its extras. MOTES_NOT_FOUND
/// past the last.
motes_status motes_batch_attribute(const motes_batch* batch, size_t index,
                                   motes_attribute* attribute);
/// The batch's attribute of this name. MOTES_NOT_FOUND if there is none.
motes_status motes_batch_find_attribute(const motes_batch* batch, const char* name,
                                        motes_attribute* attribute);

/// One particle of an emitter of the type `light`.
typedef struct motes_point_light {
    motes_vec3 position;
    float range;       ///< The distance at which the light has faded out.
    motes_color color; ///< The particle's colour times its alpha. This colour's own alpha is 1.
} motes_point_light;

/// All that there is to draw, in order. Another thread may read it while the world advances.
typedef struct motes_draw_list motes_draw_list;

/// How the instances of one layer and one sort key follow each other in a list.
enum {
    MOTES_ORDER_AUTOMATIC = 0, ///< Far to near, but for 2D effects in a parallel projection.
    MOTES_ORDER_FAR_TO_NEAR = 1,
    MOTES_ORDER_AS_PLAYED = 2,
    MOTES_ORDER_BY_EFFECT = 3 ///< Whatever the sort keys. It gives the fewest batches.
};

typedef struct motes_draw_options {
    size_t struct_size;
    bool keep_unseen;                ///< Culls nothing, for a list that other cameras draw too.
    const motes_instance* instances; ///< If `has_instances`, only these.
    size_t instance_count;
    /// Where to write the records, such as a mapped buffer. If the memory starts at a multiple of
    /// 16 bytes and is large enough, all the batches point into it; otherwise none does.
    void* memory;
    size_t memory_size;
    int32_t min_layer, max_layer; ///< If `has_layers`, only these layers, both included.
    uint32_t camera_mask; ///< Only the instances whose mask shares a bit with this; by default all.
    uint32_t order;
    bool has_instances;
    bool has_layers;
    bool motion_vectors; ///< Gives each record the extra attribute "previous_position".
    /// Allows MOTES_LAYOUT_RIBBON_POINTS, which is smaller and quicker to make. The library's
    /// renderers and shaders take that layout.
    bool compact;
} motes_draw_options;

/// Gives the world's own list, which is valid until the next such call. A null camera looks along
/// -z and sees all. `options` may be null.
motes_status motes_world_draw_list(motes_world* world, const motes_camera* camera,
                                   const motes_draw_options* options, const motes_draw_list** list);

/// Makes an empty list that the host keeps: one for each view, or for each frame in flight. Any
/// thread may read or destroy it, also after the world that filled it is gone.
motes_status motes_draw_list_create(motes_draw_list** list);
void motes_draw_list_destroy(motes_draw_list* list);
/// Builds the draw list for a camera in a list of the host's, and reuses that list's memory. A null
/// camera looks along -z and sees all. `options` may be null.
motes_status motes_world_fill_draw_list(motes_world* world, const motes_camera* camera,
                                        const motes_draw_options* options, motes_draw_list* list);
/// The `memory_size` that would hold all the records of a list that the host keeps.
size_t motes_draw_list_bytes(const motes_draw_list* list);

/// How many batches the list has.
size_t motes_draw_list_count(const motes_draw_list* list);
/// Copies one of the list's batches, which are in the order of drawing.
motes_status motes_draw_list_batch(const motes_draw_list* list, size_t index, motes_batch* batch);
/// The list's lights, the brightest first. `*count` gets how many.
const motes_point_light* motes_draw_list_lights(const motes_draw_list* list, size_t* count);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
