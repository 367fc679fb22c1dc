#include "core/effect/asset.hpp"

#include "core/effect/utf8.hpp"

#include <algorithm>

namespace motes {
namespace {

namespace fs = std::filesystem;

/// A path that does not read as a built-in name or a URI.
std::string plain_path(const fs::path& path) {
    const std::string text = detail::to_utf8(path);
    return is_asset_file(text) ? text : "./" + text;
}

} // namespace

fs::path detail::resolved_folder(const fs::path& folder) {
    std::error_code error;
    fs::path path = fs::absolute(folder.empty() ? "." : folder, error);
    if (!error) path = fs::weakly_canonical(path, error);
    return error ? folder : path / "";
}

bool is_asset_file(std::string_view name) {
    return !name.starts_with(detail::builtin_prefix) && !name.starts_with(detail::data_prefix);
}

std::string asset_source(std::string_view name, const fs::path& folder) {
    std::string path(name);
    if (!is_asset_file(path)) return path;
    std::ranges::replace(path, '\\', '/');
    return plain_path(folder / detail::path_from_utf8(path));
}

std::string asset_name(const fs::path& file, const fs::path& folder) {
    const fs::path found = detail::resolved_folder(file.parent_path()) / file.filename();
    return plain_path(found.lexically_proximate(detail::resolved_folder(folder)));
}

} // namespace motes
