#ifndef MOTES_C_STATUS_H
#define MOTES_C_STATUS_H

// The library's version, and how a call tells of a failure.
// It is a part of motes/motes.h, whose rules hold.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// The library's version, as "MAJOR.MINOR.PATCH".
const char* motes_version(void);

typedef int32_t motes_status;
enum {
    MOTES_OK = 0,
    MOTES_INVALID_ARGUMENT = 1, ///< Null, not finite, out of range, or a wrong `struct_size`.
    MOTES_STALE_HANDLE = 2,     ///< The instance has ended, or the body was removed.
    MOTES_NOT_FOUND = 3,        ///< An unknown name, an index past the end, or an empty answer.
    MOTES_BAD_EFFECT = 4,       ///< The effect cannot be read, or is not valid.
    MOTES_BAD_SNAPSHOT = 5,  ///< The snapshot is damaged, or does not fit the world or the effects.
    MOTES_BUSY = 6,          ///< The call came from one of the world's own callbacks.
    MOTES_OUT_OF_MEMORY = 7, ///< The world stays usable: see docs/reference/memory.md.
    MOTES_INTERNAL_ERROR = 8, ///< A callback threw, or motes has a fault. Destroy the world.
    MOTES_OVER_BUDGET = 9,    ///< The effect's budget refuses another instance.
    MOTES_BAD_FILE = 10,      ///< An image or a mesh cannot be read, or a file cannot be written.
    MOTES_GRAPHICS_ERROR = 11 ///< The renderer has no context, or could not draw all of a list.
};

/// What a status means, in a few words. Never null.
const char* motes_status_text(motes_status status);

/// Filled in by a call that has more to say than its status. The pointer to one may be null.
typedef struct motes_error {
    uint32_t line;   ///< The line in an effect file, from 1; or 0.
    uint32_t column; ///< The column in that file's line, in characters from 1; or 0.
    char text[2040]; ///< "FILE:LINE:COLUMN: cause". Empty on success. A longer one is cut short.
} motes_error;

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
