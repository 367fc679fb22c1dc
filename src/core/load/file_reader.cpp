#include "core/effect/utf8.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes {

Result<std::string> read_file_from(const FileReader& reader, std::string_view path,
                                   std::size_t max_bytes) {
    std::string name(path);
    if (!reader) return Error{"there is no reader for the file", name};
    if (detail::find_invalid_utf8(name)) return Error{"a path must be UTF-8"};
    std::ranges::replace(name, '\\', '/');
    name = detail::to_utf8(detail::path_from_utf8(name).lexically_normal());

    Result<std::string> bytes = reader(name);
    if (!bytes) {
        Error error = bytes.error();
        if (error.file.empty()) error.file = name;
        return error;
    }
    if (bytes->size() <= max_bytes) return bytes;
    return Error{fmt::format("the file is larger than the limit of {} bytes", max_bytes), name};
}

Result<CompiledEffect> load_effect_from(const FileReader& reader, std::string_view path,
                                        const Loaders& loaders) {
    const Result<std::string> text = read_file_from(reader, path);
    if (!text) return text.error();
    std::string name(path);
    std::ranges::replace(name, '\\', '/');
    Loaders complete = loaders;
    if (!complete.vector_field)
        complete.vector_field = std::bind_front(load_vector_field_from, reader);
    if (!complete.effect)
        complete.effect = [&](std::string_view file) { return read_file_from(reader, file); };
    return read_effect(*text,
                       {.file = detail::path_from_utf8(name), .loaders = std::move(complete)});
}

} // namespace motes
