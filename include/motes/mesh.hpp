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

/// An indexed triangle mesh.
struct MeshData {
    std::vector<MeshVertex> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Three for each triangle, anticlockwise from outside.
    /// Empty, or one for each vertex, which multiplies the particle's colour there.
    std::vector<Color> colors{};
};

/// The proportions of "builtin:ring", "builtin:cylinder" or "builtin:dome"; docs/format.md gives
/// each meaning. A radius is a share of the full one, and a fade a share of the way across.
struct MeshShape {
    float arc = 360; ///< In degrees, with its middle toward +z.
    std::optional<std::uint32_t> segments{};
    float inner_radius = 0.5F;         ///< The radius of a ring's hole.
    std::optional<float> top_radius{}; ///< By default 1 for a cylinder, and 0 for a dome.
    float bottom_radius = 1;
    float edge_fade = 0; ///< For each open edge that has no fade of its own.
    std::optional<float> inner_fade{};
    std::optional<float> outer_fade{};
    std::optional<float> top_fade{};
    std::optional<float> bottom_fade{};
    std::optional<float> start_fade{};
    std::optional<float> end_fade{};

    bool operator==(const MeshShape&) const = default;
};

/// A mesh that is generated, and needs no file.
struct BuiltinMesh {
    std::string_view source{}; ///< Such as "builtin:cube".
    std::string_view help{};   ///< What the mesh looks like, in one line.
};

/// All the built-in meshes.
[[nodiscard]] std::span<const BuiltinMesh> builtin_meshes();

/// Generates a built-in mesh, from a source such as "builtin:cube". A source with a `MeshShape`
/// holds its fields, as in "builtin:ring?arc=90&inner_radius=0.8". Nothing if there is no such
/// mesh.
[[nodiscard]] std::optional<MeshData> generate_mesh(std::string_view source);

/// Says why a mesh cannot be used: it has no triangles or too many, an index past its vertices,
/// colours for only some of those, or a number that is not finite.
Status check_mesh(const MeshData& mesh);

/// Scales a mesh about its origin until it just fits between -0.5 and 0.5 on each axis. Particles
/// are drawn with meshes of that size, so that `size` means the same for all of them.
void fit_to_unit_cube(MeshData& mesh);

} // namespace motes
