#ifndef MOTES_C_QUADS_H
#define MOTES_C_QUADS_H

// Triangles from a draw list.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/draw_list.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// A draw list as indexed triangles, for a renderer without instancing. It reuses its memory.
typedef struct motes_quads motes_quads;

typedef struct motes_quad_vertex {
    motes_vec3 position; ///< In world space.
    float u, v;          ///< From the texture's top left.
    float color[4];      ///< Ready to multiply a premultiplied texel.
} motes_quad_vertex;

/// One batch's triangles. The vertices are those of the whole list.
typedef struct motes_triangles {
    size_t struct_size;
    const motes_quad_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;
    const motes_vec3* normals; ///< One for each vertex, of length 1.
    /// Red, green, blue and alpha for each vertex. A colour that exceeds 1 keeps its hue.
    const uint8_t (*colors)[4];
} motes_triangles;

/// Makes an empty set of triangles. `loaders` may be null. Its `load_mesh` is asked once for each
/// mesh that is not built in; a mesh that it does not give is a cube.
motes_status motes_quads_create(const motes_loaders* loaders, motes_quads** quads);
void motes_quads_destroy(motes_quads* quads);
/// Replaces the triangles with those of a list, for the camera that the list was made for.
motes_status motes_quads_build(motes_quads* quads, const motes_draw_list* list);
/// The triangles of one of the list's batches. Valid until the next `motes_quads_build`.
motes_status motes_quads_batch(const motes_quads* quads, size_t index, motes_triangles* triangles);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
