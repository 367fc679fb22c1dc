#include "core/c/handles.hpp"
#include "core/effect/utf8.hpp"

#include <motes/import.h>
#include <motes/import.hpp>

namespace motes::detail::c {
namespace {

ImportOptions import_options_of(const motes_import_options* options) {
    const motes_import_options given = read_struct(options);
    ImportOptions own{.scale = or_default(given.scale, 1.0), .flip_y = given.flip_y};
    for (const char* texture : span_of(given.textures, given.texture_count))
        own.textures.emplace_back(required(texture));
    for (const char* folder : span_of(given.image_folders, given.image_folder_count))
        own.image_folders.push_back(path_from_utf8(required(folder)));
    return own;
}

} // namespace

extern "C" {

motes_status motes_effect_import(const char* path, const motes_import_options* options,
                                 motes_effect** effect, motes_error* error) {
    return create(effect, error, [&](motes_effect*& made) -> motes_status {
        Result<Imported> imported =
            import_effect(path_from_utf8(required(path)), import_options_of(options));
        if (!imported) return status_of(imported.error(), error, MOTES_BAD_EFFECT);
        made = new motes_effect{imported->effect, std::move(imported->warnings)};
        return MOTES_OK;
    });
}

bool motes_is_foreign_effect(const char* path) {
    return or_zero([&] { return is_foreign_effect(path_from_utf8(required(path))); });
}

motes_status motes_effect_save_with_textures(const motes_effect* effect, const char* path,
                                             motes_error* error) {
    return guard(error, [&] {
        const Effect& source = required(effect)->compiled.source();
        return status_of(save_with_textures(source, path_from_utf8(required(path))), error,
                         MOTES_BAD_FILE);
    });
}

} // extern "C"

} // namespace motes::detail::c
