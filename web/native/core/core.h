#ifndef MOTES_WEB_CORE_H
#define MOTES_WEB_CORE_H

// What the core module exports: the C API, and what loading without a file system needs beside it.

#include <motes/motes.h>
#include <motes/render_plan.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The module starts with no presets. This adds one, after those whose names come before its own.
/// The texts must last for good.
motes_status motes_web_add_preset(const char* name, const char* text);

/// Adds a preset as it was in 0.1.0, which a snapshot of version 1 names by `fingerprint`. The
/// texts must last for good.
motes_status motes_web_add_released_preset(const char* name, const char* text,
                                           uint64_t fingerprint);

/// Gives null if a texture or a mesh that is drawn can be used, and otherwise the reason.
typedef const char* (*motes_web_check)(const char* source, bool is_mesh);

/// As `motes_effect_read`, and asks `check` once about each that is not built in.
motes_status motes_web_effect_read(const char* text, size_t size, const char* path,
                                   const motes_loaders* loaders, motes_web_check check,
                                   motes_effect** effect, motes_error* error);

#ifdef __cplusplus
}
#endif

#endif
