#include "mesh/mesh_files.hpp"

#include <assimp/MemoryIOWrapper.h>

#include <sstream>

namespace motes::detail {
namespace {

bool defines_material(const std::string& library, std::string_view name) {
    std::istringstream lines(library);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t keyword = line.find("newmtl");
        if (keyword != std::string::npos && line.find(name, keyword + 6) != std::string::npos)
            return true;
    }
    return false;
}

} // namespace

const Result<std::string>& MeshFiles::bytes_of(const std::string& path) const {
    auto found = files_.find(path);
    if (found == files_.end()) found = files_.emplace(path, reader_(path)).first;
    return found->second;
}

Status MeshFiles::check_obj_material(std::string_view name) const {
    Status status;
    for (const auto& [path, bytes] : files_) {
        if (!bytes || !path.ends_with(".mtl")) continue;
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
