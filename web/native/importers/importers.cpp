#include "importers.h"

#include "core/c/handles.hpp"
#include "core/effect/utf8.hpp"

#include <motes/effect_file.hpp>
#include <motes/import.hpp>

namespace motes::detail::c {

extern "C" {

motes_status motes_web_schema(motes_buffer* text) {
    return guard([&] { fill_buffer(text, effect_schema()); });
}

motes_status motes_web_effects_in_archive(const char* archive, motes_buffer* paths) {
    return guard([&] {
        Importer importer;
        const std::filesystem::path file = path_from_utf8(archive);
        std::string text;
        if (importer.is_archive(file)) {
            if (const auto effects = importer.effects_in_archive(file)) {
                for (const auto& path : *effects) text += to_utf8(path) + '\0';
            }
        }
        fill_buffer(paths, text);
    });
}

} // extern "C"

} // namespace motes::detail::c
