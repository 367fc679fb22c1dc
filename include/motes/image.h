#ifndef MOTES_IMAGE_H
#define MOTES_IMAGE_H

// The library motes::image, for C. The rules of motes/motes.h hold. Pixels are a byte each of red,
// green, blue and straight alpha, with the top row first.

#include <motes/motes.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Decodes the bytes of a PNG, JPEG, TGA, WebP, BMP, TIFF or PSD file, told by their content.
motes_status motes_decode_image(const void* bytes, size_t size, uint32_t* width, uint32_t* height,
                                motes_buffer* pixels, motes_error* error);

/// Loads the image that a batch's `texture` names: built in, in a "data:" URI, or in a file. A file
/// comes from the `read_file` of `loaders` if there is one, and otherwise from the file system.
motes_status motes_load_texture(const char* source, const motes_loaders* loaders, uint32_t* width,
                                uint32_t* height, motes_buffer* pixels, motes_error* error);

/// Replaces what `bytes` holds with a PNG file.
motes_status motes_encode_png(const void* pixels, uint32_t width, uint32_t height,
                              motes_buffer* bytes, motes_error* error);

#ifdef __cplusplus
}
#endif

#endif
