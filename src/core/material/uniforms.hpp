#pragma once

#include "core/material/glsl_library.hpp"

#include <cstddef>

namespace motes::detail {

inline constexpr std::size_t shaded_lights = 4;

/// The rows of `FrameUniforms`.
namespace frame_row {
inline constexpr std::size_t view = 0;
inline constexpr std::size_t projection = 4;
inline constexpr std::size_t viewport = 8;
inline constexpr std::size_t clip = 9; ///< As `TargetSpace`, from `y_sign` on.
inline constexpr std::size_t pixel = 10;
inline constexpr std::size_t to_light = 11;
inline constexpr std::size_t light = 12;
inline constexpr std::size_t ambient = 13;
inline constexpr std::size_t fog = 14; ///< Its colour, and its density.
/// Two for each: its place in view space and 1 / range², and then its colour.
inline constexpr std::size_t lights = 15;
} // namespace frame_row

/// What each shader in the language starts with.
[[nodiscard]] std::string_view version_line(ShaderLanguage language);

/// Adds the two arrays of uniforms, and a name for each of their parts.
void define_uniforms(GlslLibrary& library, ShaderLanguage language);

} // namespace motes::detail
