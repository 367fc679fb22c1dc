#ifndef MOTES_C_ASSETS_H
#define MOTES_C_ASSETS_H

// The built-in textures and meshes, and the host's ways to open files.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/types.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

typedef struct motes_mesh_vertex {
    motes_vec3 position, normal;
    float u, v; ///< From the texture's top left.
} motes_mesh_vertex;

/// Makes a texture such as "builtin:glow": a byte each of red, green, blue and straight alpha, with
/// the top row first. MOTES_NOT_FOUND for any source that is not built in.
motes_status motes_generate_texture(const char* source, uint32_t* width, uint32_t* height,
                                    motes_buffer* pixels);

/// Makes a mesh such as "builtin:cube", of `motes_mesh_vertex`, with three `uint32_t` indices for
/// each triangle. The mesh fits between -0.5 and 0.5 on each axis, as particles draw it.
motes_status motes_generate_mesh(const char* source, motes_buffer* vertices, motes_buffer* indices);

/// Makes a `motes_color` for each vertex of a built-in mesh, which multiplies the particle's colour
/// there. A mesh with no faded edge has none.
motes_status motes_generate_mesh_colors(const char* source, motes_buffer* colors);

/// The host's own ways to open files. Any may be null. Each resizes and fills its buffers, and
/// returns false if it cannot.
typedef struct motes_loaders {
    size_t struct_size;
    void* user;
    /// Gives the bytes of a file, such as an effect or a vector field, in place of the file system.
    bool (*read_file)(void* user, const char* path, motes_buffer* bytes);
    /// Gives a decoded image: a byte each of red, green, blue and straight alpha, with the top row
    /// first.
    bool (*load_image)(void* user, const char* source, uint32_t* width, uint32_t* height,
                       motes_buffer* pixels);
    /// Gives a decoded mesh: each `motes_mesh_vertex`, and three `uint32_t` indices for each
    /// triangle.
    bool (*load_mesh)(void* user, const char* source, motes_buffer* vertices,
                      motes_buffer* indices);
} motes_loaders;

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
