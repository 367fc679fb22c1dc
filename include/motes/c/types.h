#ifndef MOTES_C_TYPES_H
#define MOTES_C_TYPES_H

// Plain data. Positions, lengths and rotations are in the world's units and axes.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

typedef struct motes_vec3 {
    float x, y, z;
} motes_vec3;

/// A rotation. It need not be of unit length. No rotation is {0, 0, 0, 1}.
typedef struct motes_quat {
    float x, y, z, w;
} motes_quat;

/// sRGB with straight alpha.
typedef struct motes_color {
    float r, g, b, a;
} motes_color;

typedef struct motes_transform {
    motes_vec3 position;
    motes_quat rotation; ///< Not zero.
    float scale;         ///< Greater than 0.
} motes_transform;

typedef struct motes_bounds {
    motes_vec3 min, max;
} motes_bounds;

/// The rotation that is anticlockwise when the axis points at the viewer, with the same bits on
/// every platform.
motes_quat motes_rotation_about(motes_vec3 axis, float degrees);

/// A host's axes. Each comment says where an effect's own (x, y, z) lies in them.
typedef uint32_t motes_axes;
enum {
    MOTES_AXES_Y_UP = 0,             ///< (x, y, z), as in OpenGL, glTF and Godot.
    MOTES_AXES_Z_UP = 1,             ///< (x, -z, y), as in Blender and OpenSceneGraph.
    MOTES_AXES_Y_DOWN = 2,           ///< (x, -y, -z), as in most 2D engines.
    MOTES_AXES_Y_UP_LEFT_HANDED = 3, ///< (x, y, -z), as in Unity, Direct3D and Irrlicht.
    MOTES_AXES_Z_UP_LEFT_HANDED = 4  ///< (x, z, y), as in Unreal.
};

/// Converts a direction from an effect file's axes to the host's. Zero for unknown axes.
motes_vec3 motes_to_axes(motes_axes axes, motes_vec3 in_effect);
/// Converts a direction from the host's axes to an effect file's. Zero for unknown axes.
motes_vec3 motes_from_axes(motes_axes axes, motes_vec3 in_host);

typedef uint32_t motes_color_space;
enum { MOTES_COLOR_SPACE_SRGB = 0, MOTES_COLOR_SPACE_LINEAR = 1 };

/// The depths in clip space, after the division, of a camera's near plane and its far one.
typedef uint32_t motes_depth_range;
enum {
    MOTES_DEPTH_ANY = 0,              ///< Unknown, so nothing is too near or too far to draw.
    MOTES_DEPTH_MINUS_ONE_TO_ONE = 1, ///< As in OpenGL.
    MOTES_DEPTH_ZERO_TO_ONE = 2,      ///< As in Vulkan, Direct3D and Metal.
    MOTES_DEPTH_ONE_TO_ZERO = 3       ///< Reversed.
};

/// Bytes that pass between the host and the library, aligned for any type. A buffer keeps its
/// memory when it is filled again.
typedef struct motes_buffer motes_buffer;

/// Makes an empty buffer.
motes_status motes_buffer_create(motes_buffer** buffer);
/// Frees a buffer. Like every `destroy`, it does nothing with null.
void motes_buffer_destroy(motes_buffer* buffer);
/// Resizes a buffer: keeps the bytes that fit, and adds zeros. The data may move.
motes_status motes_buffer_resize(motes_buffer* buffer, size_t size);
void* motes_buffer_data(motes_buffer* buffer);
size_t motes_buffer_size(const motes_buffer* buffer);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
