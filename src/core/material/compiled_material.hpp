#pragma once

#include <motes/material.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// An emitter's layers and `color`, as a shader has them.
struct CompiledMaterial {
    struct Slot {
        Texture texture{};
        BatchTexture sampling{}; ///< With no texture.
    };

    /// Statements that declare `surface`, a straight colour, `surface_emission`, `surface_normal`,
    /// and with lightmaps `surface_positive` and `surface_negative`.
    std::string code{};
    std::vector<Slot> textures{}; ///< The code calls them `image_1` and on.
    std::size_t numbers = 0;      ///< That the code reads, from the start of a record's extras.
    bool own_tint = false;        ///< The attribute `tint` stands for the record's colour.
    bool emits = false;           ///< The attribute `glow` multiplies its emission.
    bool has_lightmaps = false;
    bool translucent = false;  ///< Its alpha is another than its texture's.
    std::uint64_t code_id = 0; ///< A hash of all that shapes its shader.
};

/// The names of the extras that a material's shader reads, beside its numbers.
namespace detail::extra {
/// As a record's colour, without the particle's own `color`.
inline constexpr std::string_view tint = "material_tint";
/// The instance's tint, times the particle's opacity.
inline constexpr std::string_view glow = "material_glow";
/// Of a strip: from its head to its tail and across it, whatever its texture does.
inline constexpr std::string_view uv = "material_uv";
} // namespace detail::extra

} // namespace motes
