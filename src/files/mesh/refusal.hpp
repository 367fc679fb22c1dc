#pragma once

#include <motes/result.hpp>

#include <exception>
#include <string>

namespace motes::detail {

/// Why a mesh file is refused. The readers throw it, as almost every value of a file can be wrong,
/// and `load_mesh.cpp` returns it.
struct MeshRefusal : std::exception {
    explicit MeshRefusal(Error cause) : error(std::move(cause)) {}

    Error error;
};

[[noreturn]] inline void refuse_mesh(std::string cause, std::uint32_t line = 0) {
    throw MeshRefusal({std::move(cause), {}, line});
}

} // namespace motes::detail
