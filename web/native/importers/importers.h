#ifndef MOTES_WEB_IMPORTERS_H
#define MOTES_WEB_IMPORTERS_H

// What the importers' module exports, beside the few calls of motes.h that describe_c_api.py names.

#include <motes/image.h>
#include <motes/import.h>
#include <motes/mesh_file.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Replaces what `text` holds with the JSON Schema of the effect file.
motes_status motes_web_schema(motes_buffer* text);

/// Replaces what `paths` holds with a path for each effect in an archive, each followed by a null.
/// It has none if the file is not an archive that can be read.
motes_status motes_web_effects_in_archive(const char* archive, motes_buffer* paths);

#ifdef __cplusplus
}
#endif

#endif
