#include "core.h"

#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"
#include "core/effect/utf8.hpp"
#include "files/image/codecs.hpp"

#include <motes/effect_file.hpp>
#include <motes/presets.hpp>

namespace motes::detail::c {
namespace {

Status ask_host(motes_web_check check, bool is_mesh, const std::string& source) {
    const char* reason = check(source.c_str(), is_mesh);
    return reason == nullptr ? Status() : Error{reason};
}

Result<Image> decode_checked_png(std::string_view bytes) {
    Result<Image> size = decode_png(bytes, Decode::size);
    if (!size) return size;
    const Status fits = check_file_length(bytes, std::uint64_t{size->width} * size->height);
    return fits ? decode_png(bytes, Decode::all) : fits.error();
}

} // namespace

extern "C" {

const char* motes_web_preset_text(size_t index) {
    return index < presets().size() ? to_c(presets()[index].text) : nullptr;
}

motes_status motes_web_effect_read(const char* text, size_t size, const char* path,
                                   const motes_loaders* loaders, motes_web_check check,
                                   motes_effect** effect, motes_error* error) {
    return create(effect, error, [&](motes_effect*& made) -> motes_status {
        const Result<CompiledEffect> read =
            read_effect({text, size}, {.file = path_from_utf8(path),
                                       .check_texture = std::bind_front(ask_host, check, false),
                                       .check_mesh = std::bind_front(ask_host, check, true),
                                       .loaders = loaders_of(read_struct(loaders))});
        if (!read) return fail(MOTES_BAD_EFFECT, read.error(), error);
        made = new motes_effect{*read};
        return MOTES_OK;
    });
}

motes_status motes_web_decode_png(const void* bytes, size_t size, uint32_t* width, uint32_t* height,
                                  motes_buffer* pixels, motes_error* error) {
    return guard(error, [&]() -> motes_status {
        const Result<Image> image = decode_checked_png({static_cast<const char*>(bytes), size});
        if (!image) return status_of(image.error(), error, MOTES_BAD_FILE);
        give_image(*image, width, height, pixels);
        return MOTES_OK;
    });
}

} // extern "C"

} // namespace motes::detail::c
