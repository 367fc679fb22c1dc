#pragma once

#include "core/effect/fault.hpp"

#include <motes/draw.hpp>
#include <motes/mesh.hpp>

#include <optional>
#include <string>
#include <string_view>

// A `MeshShape` reaches every renderer as a part of its mesh's name, which is also its key there.
namespace motes::detail {

/// A ring, a cylinder or a dome, with nothing left to a default.
struct RoundMesh {
    enum class Kind : std::uint8_t { ring, cylinder, dome };

    /// Its fades at the two ends of the way across or along.
    struct Fades {
        float first = 0;
        float last = 0;
    };

    Kind kind = Kind::ring;
    float arc = 360;
    std::uint32_t segments = 64;
    float first_radius = 0; ///< At the texture's top: the inner or the upper edge.
    float last_radius = 1;
    Fades across{};
    Fades along{};
};

[[nodiscard]] std::optional<RoundMesh::Kind> round_kind(std::string_view mesh);

/// Nothing unless the name is that of one, with a valid shape.
[[nodiscard]] std::optional<RoundMesh> parse_round_mesh(std::string_view name);

/// Its `mesh`, followed by what its `mesh_shape` gives.
[[nodiscard]] std::string mesh_name(const Draw& draw);

[[nodiscard]] bool has_faded_edge(const Draw& draw);

/// Checks that its `mesh_shape` suits its `mesh`, which is a round one if it has any.
[[nodiscard]] Finding validate_mesh_shape(const Draw& draw);

} // namespace motes::detail
