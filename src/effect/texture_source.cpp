#include "effect/texture_source.hpp"

#include "effect/utf8.hpp"

#include <algorithm>

namespace motes::detail {

bool is_texture_file(std::string_view texture) {
    return !texture.starts_with(builtin_prefix) && !texture.starts_with(data_prefix);
}

std::string texture_source(std::string_view texture, const std::filesystem::path& folder) {
    std::string name(texture);
    if (!is_texture_file(name)) return name;
    // An effect that was written on Windows plays everywhere.
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::string source = to_utf8(folder / path_from_utf8(name));
    return is_texture_file(source) ? source : "./" + source;
}

} // namespace motes::detail
