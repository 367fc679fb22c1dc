#include "mesh/mesh_files.hpp"

#include "effect/utf8.hpp"

#include <assimp/MemoryIOWrapper.h>

#include <algorithm>
#include <cctype>
#include <sstream>

namespace motes::detail {
namespace {

bool defines_material(const std::string& library, std::string_view name) {
    std::istringstream lines(library);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string keyword;
        std::string rest;
        std::getline(words >> keyword >> std::ws, rest);
        if (keyword == "newmtl" && rest == name) return true;
    }
    return false;
}

/// assimp skips a line that is indented or has a byte-order mark, takes trailing blanks for part of
/// a name, and stumbles over a comment after a face.
std::string tidy_wavefront(std::string_view text) {
    std::string tidy;
    for (text = without_byte_order_mark(text); !text.empty();) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        // Only comments, faces and the lines that continue them: a name may hold a '#'.
        if (line.find_first_of("#f-0123456789") == 0) line = line.substr(0, line.find('#'));
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        if (!line.empty()) tidy.append(line).append("\n");
    }
    return tidy;
}

/// assimp crashes on a texture that comes before any material.
std::string from_first_material(const std::string& library) {
    const std::size_t first = ('\n' + library).find("\nnewmtl");
    return first != std::string::npos ? library.substr(first) : std::string();
}

Result<std::string> as_assimp_needs(const std::string& path, Result<std::string> bytes) {
    const std::string extension = lower_extension(path);
    if (!bytes || (extension != ".obj" && extension != ".mtl")) return bytes;
    if (bytes->starts_with("\xFF\xFE") || bytes->starts_with("\xFE\xFF")) {
        return Error{"the file is UTF-16; save it as UTF-8", path};
    }
    const std::string tidy = tidy_wavefront(*bytes);
    return extension == ".mtl" ? from_first_material(tidy) : tidy;
}

} // namespace

std::string lower_extension(std::string_view path) {
    std::string extension = to_utf8(path_from_utf8(path).extension());
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return extension;
}

const Result<std::string>& MeshFiles::bytes_of(const std::string& path) const {
    auto found = files_.find(path);
    if (found == files_.end())
        found = files_.emplace(path, as_assimp_needs(path, reader_(path))).first;
    return found->second;
}

Status MeshFiles::check_obj_material(std::string_view name) const {
    Status status;
    for (const auto& [path, bytes] : files_) {
        if (!bytes || lower_extension(path) != ".mtl") continue;
        if (defines_material(*bytes, name)) return {};
        status = Error{"it lacks a material that its mesh uses", path};
    }
    return status;
}

Assimp::IOStream* MeshFiles::Open(const char* path, const char* /*mode*/) {
    const Result<std::string>& bytes = bytes_of(path);
    if (!bytes && status_) status_ = bytes.error();
    if (!bytes) return nullptr;
    last_opened_ = path;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()),
                                      bytes->size());
}

void MeshFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

} // namespace motes::detail
