#ifndef MOTES_WEB_CORE_H
#define MOTES_WEB_CORE_H

// What the core module exports: the C API, and what loading without a file system needs beside it.

#include <motes/motes.h>
#include <motes/render_plan.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The effect file of the preset that `motes_preset_name` names. Null past the last.
const char* motes_web_preset_text(size_t index);

/// Gives null if a texture or a mesh that is drawn can be used, and otherwise the reason.
typedef const char* (*motes_web_check)(const char* source, bool is_mesh);

/// As `motes_effect_read`, and asks `check` once about each that is not built in.
motes_status motes_web_effect_read(const char* text, size_t size, const char* path,
                                   const motes_loaders* loaders, motes_web_check check,
                                   motes_effect** effect, motes_error* error);

/// As `motes_decode_image`, for PNG alone. The other formats are in the importers' module.
motes_status motes_web_decode_png(const void* bytes, size_t size, uint32_t* width, uint32_t* height,
                                  motes_buffer* pixels, motes_error* error);

#ifdef __cplusplus
}
#endif

#endif
