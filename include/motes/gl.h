#ifndef MOTES_GL_H
#define MOTES_GL_H

// The library motes::gl, for C: a renderer for OpenGL 3.3 and OpenGL ES 3.0, and later versions of
// both. The rules of motes/motes.h hold.

#include <motes/material.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// Draws lists into the context that was current when it was made, and leaves that one's state as
/// it found it. After a context is lost, replace the renderer.
typedef struct motes_gl_renderer motes_gl_renderer;

typedef struct motes_gl_options {
    size_t struct_size;
    /// Asked once for each file of a texture or a mesh. By default, the file system is.
    const motes_loaders* loaders;
    /// Asked first, in each draw: the name of a 2D texture of the host's own, or 0 to have it
    /// loaded. It has its top row first, and is multiplied by its alpha if `premultiplied` says so.
    uint32_t (*find_texture)(void* user, const char* source, uint64_t id, bool premultiplied);
    void* user;
} motes_gl_options;

/// `options` may be null. Fails if no context is current on this thread, or its version is too old.
motes_status motes_gl_renderer_create(const motes_gl_options* options, motes_gl_renderer** renderer,
                                      motes_error* error);
void motes_gl_renderer_destroy(motes_gl_renderer* renderer);

/// Which particles the host's depth buffer hides.
enum {
    MOTES_GL_DEPTH_AUTOMATIC = 0, ///< Told by the camera and the context's depth function.
    MOTES_GL_DEPTH_STANDARD = 1,  ///< Greater depths are farther.
    MOTES_GL_DEPTH_REVERSED = 2,  ///< Greater depths are nearer.
    MOTES_GL_DEPTH_NONE = 3
};

typedef struct motes_gl_draw_options {
    size_t struct_size;
    uint32_t depth_test;
    /// The name of a 2D texture that holds the scene's depth, for soft particles. It is not
    /// attached to the framebuffer.
    uint32_t depth_texture;
    const motes_scene_light* light;
} motes_gl_draw_options;

/// Draws a list, with the camera that it was made for unless another is given, into the bound
/// framebuffer. It draws all that it can, and returns the first error. `options` may be null.
motes_status motes_gl_renderer_draw(motes_gl_renderer* renderer, const motes_draw_list* list,
                                    const motes_camera* camera,
                                    const motes_gl_draw_options* options, motes_error* error);

/// Frees the textures and meshes that were loaded. Each is loaded again when it is next drawn.
motes_status motes_gl_renderer_forget_textures(motes_gl_renderer* renderer);

/// A context of its own, with a picture to draw into and no window. Each call makes it the
/// thread's current context.
typedef struct motes_gl_offscreen motes_gl_offscreen;

motes_status motes_gl_offscreen_create(int32_t width, int32_t height,
                                       motes_gl_offscreen** offscreen, motes_error* error);
void motes_gl_offscreen_destroy(motes_gl_offscreen* offscreen);
/// Binds the picture, sets the viewport to all of it, fills it and clears its depth.
motes_status motes_gl_offscreen_clear(motes_gl_offscreen* offscreen, motes_color background,
                                      motes_error* error);
/// The picture: a byte each of red, green, blue and straight alpha, with the top row first.
motes_status motes_gl_offscreen_read(motes_gl_offscreen* offscreen, motes_buffer* pixels,
                                     motes_error* error);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
