#ifndef MOTES_C_CAMERA_H
#define MOTES_C_CAMERA_H

// Cameras, and the viewers of a world.
// It is a part of motes/motes.h, whose rules hold.

#include <motes/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// A view of the world. Its matrices are column by column, as OpenGL stores them.
typedef struct motes_camera {
    /// World to view space, with no scale. View space looks along -z, or with left-handed axes or y
    /// down along either z.
    float view[16];
    float projection[16];  ///< View space to clip space, with any range of depth.
    int32_t width, height; ///< The picture's size, in pixels.
} motes_camera;

typedef struct motes_perspective_view {
    size_t struct_size;
    motes_vec3 eye, target;
    motes_vec3 up;                 ///< By default the up of `axes`.
    float fov_degrees;             ///< From the bottom of the picture to its top; by default 45.
    float near_distance;           ///< By default 0.1.
    float far_distance;            ///< By default 1000.
    motes_axes axes;               ///< The world's axes, which the view's vectors are in.
    motes_depth_range depth_range; ///< By default OpenGL's.
} motes_perspective_view;

typedef struct motes_orthographic_view {
    size_t struct_size;
    motes_vec3 center;  ///< The point in the middle of the picture.
    motes_vec3 forward; ///< By default the camera sees a 2D effect from the front.
    motes_vec3 up;      ///< By default the up of `axes`.
    float height;       ///< World units from the bottom of the picture to its top; by default 2.
    float depth;        ///< From the near plane to the far one, about `center`; by default 2000.
    uint32_t padding;   ///< Never read.
    motes_axes axes;    ///< The world's axes, which the view's vectors are in.
    motes_depth_range depth_range; ///< By default OpenGL's.
} motes_orthographic_view;

/// Makes a camera with perspective, for a picture of this size in pixels.
motes_status motes_perspective_camera(const motes_perspective_view* view, int32_t width,
                                      int32_t height, motes_camera* camera);
/// Makes a camera with a parallel projection, for a picture of this size in pixels.
motes_status motes_orthographic_camera(const motes_orthographic_view* view, int32_t width,
                                       int32_t height, motes_camera* camera);

/// Sets the cameras, at most 8, from which budgets measure distance and visibility.
motes_status motes_world_set_viewers(motes_world* world, const motes_camera* viewers, size_t count);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
