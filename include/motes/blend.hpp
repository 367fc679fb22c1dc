#pragma once

#include <cstdint>

namespace motes {

/// A weight in the blend equation. Each is the OpenGL factor of the same name.
enum class BlendFactor : std::uint8_t {
    zero,
    one,
    source_color,
    one_minus_source_color,
    source_alpha,
    one_minus_source_alpha,
    destination_alpha,
    one_minus_destination_alpha,
    destination_color,
    one_minus_destination_color,
    source_alpha_saturate, ///< Only as the source factor.
};

/// How a particle joins the picture: fragment × `source` + picture × `destination`, where the
/// fragment is the premultiplied texel times the particle's colour.
struct Blend {
    BlendFactor source = BlendFactor::one;
    BlendFactor destination = BlendFactor::one_minus_source_alpha;
    /// Whether the particle's colour is multiplied by its alpha first, so that it fades out.
    bool premultiply = true;

    bool operator==(const Blend&) const = default;
};

/// The blends that have a name in the effect file.
namespace blend {
inline constexpr Blend alpha{BlendFactor::one, BlendFactor::one_minus_source_alpha};
inline constexpr Blend add{BlendFactor::one, BlendFactor::one};
inline constexpr Blend multiply{BlendFactor::destination_color,
                                BlendFactor::one_minus_source_alpha};
inline constexpr Blend screen{BlendFactor::one, BlendFactor::one_minus_source_color};
} // namespace blend

} // namespace motes
