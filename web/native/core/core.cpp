#include "core.h"

#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"
#include "core/effect/utf8.hpp"

#include <motes/effect_file.hpp>

namespace motes::detail::c {
namespace {

Status ask_host(motes_web_check check, bool is_mesh, const std::string& source) {
    const char* reason = check(source.c_str(), is_mesh);
    return reason == nullptr ? Status() : Error{reason};
}

} // namespace

extern "C" {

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

} // extern "C"

} // namespace motes::detail::c
