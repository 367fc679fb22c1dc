#include "files/mesh/mesh_files.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/mesh/refusal.hpp"

#include <algorithm>

namespace motes::detail {

const Result<std::string>& MeshFiles::read(const std::string& path) {
    constexpr std::size_t most_files = 4096;
    if (const auto found = files_.find(path); found != files_.end()) return found->second;
    if (files_.size() == most_files || bytes_read_ > 16 * limits::file_bytes)
        refuse_mesh("it names too many other files");
    const Result<std::string>& bytes = files_.emplace(path, reader_(path)).first->second;
    if (bytes) bytes_read_ += bytes->size();
    return bytes;
}

Result<std::string> read_ordinary_file(std::string_view path) {
    const std::filesystem::path file = path_from_utf8(path);
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored))
        return Error{"it is not an ordinary file", std::string(path)};
    return read_file(file);
}

std::string path_beside(std::string_view path, std::string_view name) {
    if (name.size() > limits::path_bytes) refuse_mesh("it names a file whose path is too long");
    std::string plain(name);
    std::ranges::replace(plain, '\\', '/');
    // No file is found by a name that is not text, and the error must be able to show it.
    return to_utf8(path_from_utf8(path).parent_path() / path_from_utf8(printable(plain)));
}

} // namespace motes::detail
