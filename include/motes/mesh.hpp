#pragma once

#include <motes/math.hpp>
#include <motes/result.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// Names a mesh. The core never opens it: the renderer does.
struct MeshName {
    std::string source{}; ///< "builtin:NAME", or a UTF-8 path that can be opened as it stands.
    std::uint64_t id = 0; ///< A hash of `source`: a key for the renderer's cache.
};

struct MeshVertex {
    Vec3 position{};
    Vec3 normal{};
    float u = 0; ///< 0 at the texture's left.
    float v = 0; ///< 0 at the texture's top.
};

struct MeshData {
    std::vector<MeshVertex> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Three for each triangle, anticlockwise from outside.
};

/// A mesh that is generated, and needs no file.
struct BuiltinMesh {
    std::string_view source{}; ///< Such as "builtin:cube".
    std::string_view help{};   ///< What it looks like, in one line.
};

[[nodiscard]] std::span<const BuiltinMesh> builtin_meshes();

/// Generates one, from a source such as "builtin:cube". Nothing if there is no such mesh.
[[nodiscard]] std::optional<MeshData> generate_mesh(std::string_view source);

/// Says why a mesh cannot be used: it has no triangles or too many, an index past its vertices, or
/// a number that is not finite.
Status check_mesh(const MeshData& mesh);

/// Scales a mesh about its origin until it just fits between -0.5 and 0.5 on each axis. Particles
/// are drawn with meshes of that size, so that `size` means the same for all of them.
void fit_to_unit_cube(MeshData& mesh);

} // namespace motes
