#ifndef MOTES_MESH_FILE_H
#define MOTES_MESH_FILE_H

// The library motes::mesh, for C. The rules of motes/motes.h hold.

#include <motes/motes.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The mesh that a batch's `mesh` names: built in, or an OBJ, glTF 2 or FBX file. That comes from
/// the `read_file` of `loaders` if there is one, and otherwise from the file system. The buffers
/// are filled as by `motes_generate_mesh` and `motes_generate_mesh_colors`; `colors` may be null.
/// With `fit` it has the size at which particles draw it, and without that the file's own, which is
/// what the `load_mesh` of `motes_loaders` gives.
motes_status motes_load_mesh(const char* source, const motes_loaders* loaders, bool fit,
                             motes_buffer* vertices, motes_buffer* indices, motes_buffer* colors,
                             motes_error* error);

#ifdef __cplusplus
}
#endif

#endif
