#ifndef MOTES_MESH_FILE_H
#define MOTES_MESH_FILE_H

// The library motes::mesh, for C. The rules of motes/motes.h hold.

#include <motes/motes.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Loads the mesh that a batch's `mesh` names: built in, or an OBJ, glTF 2 or FBX file. A file
/// comes from the `read_file` of `loaders` if there is one, and otherwise from the file system. The
/// buffers get each `motes_mesh_vertex`, three `uint32_t` indices for each triangle, and a
/// `motes_color` for each vertex if the mesh has colours; `colors` may be null. With `fit` the mesh
/// has the size at which particles draw it. Without, it has the file's own size, as the `load_mesh`
/// of `motes_loaders` must give it.
motes_status motes_load_mesh(const char* source, const motes_loaders* loaders, bool fit,
                             motes_buffer* vertices, motes_buffer* indices, motes_buffer* colors,
                             motes_error* error);

#ifdef __cplusplus
}
#endif

#endif
