#pragma once

#include "files/import/unity/texture.hpp"

namespace motes::detail::unity {

class System;

/// How the standard particle shaders join the particle's colour to the texture's.
enum class ColorMode : std::uint8_t { multiply, add, subtract, overlay, color, difference };

/// What a material makes of a particle, beyond what it puts in a `Draw`.
struct Surface {
    Color tint{};
    std::string texel = "texel"; ///< The expression that reads its texture.
    Alpha alpha = Alpha::straight;
    ColorMode color_mode = ColorMode::multiply;
    bool takes_particle_color = true;
    std::optional<float> cutoff{}; ///< Alpha below this is cut away, and the rest is opaque.
    bool blends_frames = false;
    bool culls_back = false;
    Wrap wrap = Wrap::clamp;
};

/// Sets the texture, the blend and the shading of a `draw` whose type is set, from the renderer's
/// material with this index. What cannot be read is reported, and has a stand-in.
[[nodiscard]] Surface apply_material(const System& system, std::size_t index, Draw& draw);

/// Sets how the texture wraps, once the tiles and the flipbook are set.
void set_wrap(const Surface& surface, Draw& draw);

} // namespace motes::detail::unity
