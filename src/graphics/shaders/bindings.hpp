#pragma once

// Where the two blocks of uniforms are in HLSL, as registers, and in MSL, as buffers. A texture and
// its sampler are at their index in `Shader::samplers`.
namespace motes::detail::uniform_slot {

inline constexpr unsigned frame = 0;
inline constexpr unsigned batch = 1;

} // namespace motes::detail::uniform_slot
