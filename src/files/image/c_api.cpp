#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"

#include <motes/image.h>
#include <motes/image.hpp>

namespace motes::detail::c {
namespace {

template <class Decode>
motes_status give_decoded(uint32_t* width, uint32_t* height, motes_buffer* pixels,
                          motes_error* error, Decode decode) {
    return guard(error, [&]() -> motes_status {
        const Result<Image> image = decode();
        if (!image) return status_of(image.error(), error, MOTES_BAD_FILE);
        give_image(*image, width, height, pixels);
        return MOTES_OK;
    });
}

} // namespace

extern "C" {

motes_status motes_decode_image(const void* bytes, size_t size, uint32_t* width, uint32_t* height,
                                motes_buffer* pixels, motes_error* error) {
    return give_decoded(width, height, pixels, error, [&] {
        const std::span file = span_of(static_cast<const char*>(bytes), size);
        return decode_image({file.begin(), file.end()});
    });
}

motes_status motes_load_texture(const char* source, const motes_loaders* loaders, uint32_t* width,
                                uint32_t* height, motes_buffer* pixels, motes_error* error) {
    return give_decoded(width, height, pixels, error, [&] {
        const FileReader reader = file_reader_of(read_struct(loaders));
        return reader ? load_texture_from(reader, required(source))
                      : load_texture(required(source));
    });
}

motes_status motes_encode_png(const void* pixels, uint32_t width, uint32_t height,
                              motes_buffer* bytes, motes_error* error) {
    return guard(error, [&]() -> motes_status {
        if (width > limits::image_side || height > limits::image_side)
            throw Misuse{"the image is too large"};
        const std::span given =
            span_of(static_cast<const std::uint8_t*>(pixels), std::size_t{4} * width * height);
        const Result<std::string> file = encode_png({width, height, {given.begin(), given.end()}});
        if (!file) return status_of(file.error(), error);
        fill_buffer(bytes, *file);
        return MOTES_OK;
    });
}

} // extern "C"

} // namespace motes::detail::c
