#include "files/import/file_tree.hpp"

#include "core/effect/asset.hpp"
#include "core/effect/stream.hpp"
#include "core/effect/utf8.hpp"

#include <motes/image.hpp>
#include <motes/mesh_file.hpp>

#include <algorithm>

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

/// As a `FileReader` is given it. The top folder of relative paths is empty.
std::string listed_name(const fs::path& path) {
    std::string name = to_utf8(path.lexically_normal());
    if (name.size() > 1 && name.ends_with('/')) name.pop_back();
    return name == "." ? "" : name;
}

std::string prefix_within(const fs::path& folder) {
    const std::string name = listed_name(folder);
    return name.empty() || name.ends_with('/') ? name : name + '/';
}

} // namespace

FileTree::FileTree(FileReader reader, std::span<const std::string> files)
    : reader_(std::move(reader)) {
    for (std::string name : files) {
        std::ranges::replace(name, '\\', '/');
        if (!find_invalid_utf8(name)) files_.insert(listed_name(path_from_utf8(name)));
    }
}

Result<std::string> FileTree::read(const fs::path& file, std::size_t max_bytes) const {
    return is_disk() ? read_file(file, max_bytes)
                     : read_file_from(reader_, to_utf8(file), max_bytes);
}

std::string FileTree::read_start(const fs::path& file) const {
    constexpr std::size_t length = 4096;
    if (!is_disk()) {
        const Result<std::string> bytes = reader_(listed_name(file));
        return bytes ? bytes->substr(0, length) : "";
    }
    const Stream stream = is_file(file) ? open_stream(file, "rb") : Stream();
    if (!stream) return "";
    std::string bytes(length, '\0');
    bytes.resize(std::fread(bytes.data(), 1, length, stream.get()));
    return bytes;
}

bool FileTree::is_file(const fs::path& path) const {
    std::error_code ignored;
    if (is_disk()) return fs::is_regular_file(path, ignored);
    const std::string name = listed_name(path);
    return files_.empty() ? static_cast<bool>(reader_(name)) : files_.contains(name);
}

bool FileTree::is_folder(const fs::path& path) const {
    std::error_code ignored;
    if (is_disk()) return fs::is_directory(path, ignored);
    const std::string prefix = prefix_within(path);
    const auto next = files_.lower_bound(prefix);
    return next != files_.end() && next->starts_with(prefix);
}

bool FileTree::is_link(const fs::path& path) const {
    std::error_code ignored;
    return is_disk() && fs::is_symlink(path, ignored);
}

std::vector<fs::path> FileTree::list(const fs::path& folder) const {
    std::vector<fs::path> entries;
    if (is_disk()) {
        std::error_code error;
        for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator();
             at.increment(error)) {
            entries.push_back(at->path());
        }
    } else {
        const std::string prefix = prefix_within(folder);
        for (auto at = files_.lower_bound(prefix); at != files_.end() && at->starts_with(prefix);) {
            const std::string entry = at->substr(0, at->find('/', prefix.size()));
            if (entry.size() > prefix.size()) entries.push_back(path_from_utf8(entry));
            // '0' follows '/', so this passes all that is in a folder.
            at = entry == *at ? std::next(at) : files_.lower_bound(entry + '0');
        }
    }
    std::ranges::sort(entries);
    return entries;
}

fs::path FileTree::resolved(const fs::path& path) const {
    return is_disk() ? resolved_folder(path).parent_path() : path_from_utf8(listed_name(path));
}

std::string FileTree::name_from(const fs::path& folder, const fs::path& file) const {
    if (is_disk()) return asset_name(file, folder);
    const std::string name = to_utf8(resolved(file).lexically_proximate(resolved(folder)));
    return is_asset_file(name) ? name : "./" + name;
}

Result<Image> FileTree::load_image(std::string_view source) const {
    return is_disk() ? load_texture(source) : load_texture_from(reader_, source);
}

Loaders FileTree::loaders() const {
    if (is_disk()) return {load_mesh, load_texture, load_vector_field};
    return {[this](std::string_view source) { return load_mesh_from(reader_, source); },
            [this](std::string_view source) { return load_texture_from(reader_, source); },
            [this](std::string_view source) { return load_vector_field_from(reader_, source); },
            [this](std::string_view file) { return read_file_from(reader_, file); }};
}

} // namespace motes::detail
