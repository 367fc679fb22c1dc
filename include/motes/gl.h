#ifndef MOTES_GL_H
#define MOTES_GL_H

// The library motes::gl, for C: a renderer for OpenGL 3.3 and OpenGL ES 3.0, and later versions of
// both. The rules of motes/motes.h hold.

#include <motes/render_plan.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C.

/// Draws lists into the context that was current when it was made, and leaves the context's state
/// as it found it. After a context is lost, replace the renderer.
typedef struct motes_gl_renderer motes_gl_renderer;

typedef struct motes_gl_options {
    size_t struct_size;
    /// Opens the file of each texture or mesh, once. With null, they come from the file system.
    const motes_loaders* loaders;
    /// Gives the OpenGL name of a 2D texture that the host has already, or 0 to have the texture
    /// loaded. It is asked in each draw. The host's texture has its top row first, and is
    /// multiplied by its alpha if `premultiplied` says so.
    uint32_t (*find_texture)(void* user, const char* source, uint64_t id, bool premultiplied);
    void* user;
} motes_gl_options;

/// Makes a renderer. `options` may be null. Fails if no context is current on this thread, or its
/// version is too old.
motes_status motes_gl_renderer_create(const motes_gl_options* options, motes_gl_renderer** renderer,
                                      motes_error* error);
void motes_gl_renderer_destroy(motes_gl_renderer* renderer);

typedef struct motes_gl_draw_options {
    size_t struct_size;
    /// A MOTES_DEPTH_TEST. The automatic one also heeds the context's depth function.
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

/// An OpenGL context, with a picture to draw into and no window. Each call makes it the thread's
/// current context.
typedef struct motes_gl_offscreen motes_gl_offscreen;

/// Makes the context, and leaves it current. Fails if no driver can make a picture of this size.
motes_status motes_gl_offscreen_create(int32_t width, int32_t height,
                                       motes_gl_offscreen** offscreen, motes_error* error);
void motes_gl_offscreen_destroy(motes_gl_offscreen* offscreen);
/// Binds the picture, sets the viewport to all of it, fills it and clears its depth.
motes_status motes_gl_offscreen_clear(motes_gl_offscreen* offscreen, motes_color background,
                                      motes_error* error);
/// Reads the picture: a byte each of red, green, blue and straight alpha, with the top row first.
motes_status motes_gl_offscreen_read(motes_gl_offscreen* offscreen, motes_buffer* pixels,
                                     motes_error* error);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
