#pragma once

#include "files/import/godot/images.hpp"
#include "files/import/godot/parts.hpp"

namespace motes::detail::godot {

/// What a material says, beyond what it sets in a `Draw`.
struct MaterialInfo {
    enum class Billboard : std::uint8_t { none, camera, upright, particles };

    Shading shading{};
    Billboard billboard = Billboard::none;
    bool keeps_scale = true;
    std::optional<Texture> texture{};
    std::optional<Flipbook> sheet{};
    bool shows_vertices = false; ///< As points, in place of the triangles.
    double point_size = 1;
    Cull cull = Cull::none;
};

/// Of a 2D node, with its own texture.
[[nodiscard]] MaterialInfo read_canvas_material(const System& system, Draw& draw);

/// Of a 3D node's mesh. With no material, it is Godot's default one.
[[nodiscard]] MaterialInfo read_spatial_material(const System& system,
                                                 const std::optional<Object>& material, Draw& draw);

} // namespace motes::detail::godot
