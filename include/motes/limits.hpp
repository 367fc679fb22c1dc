#pragma once

#include <cstddef>

/// Input past one of these is refused, with a message that names the limit.
namespace motes::limits {

inline constexpr std::size_t file_bytes = std::size_t{32} << 20U; ///< Of an effect file.
inline constexpr std::size_t nesting = 64;                        ///< In a file or an expression.
inline constexpr std::size_t file_values = 262144;     ///< Numbers, strings, lists and objects.
inline constexpr std::size_t emitters = 256;           ///< In an effect.
inline constexpr std::size_t parameters = 256;         ///< In an effect.
inline constexpr std::size_t attributes = 64;          ///< An emitter's own.
inline constexpr std::size_t modules = 256;            ///< In an emitter.
inline constexpr std::size_t bursts = 1024;            ///< In an emitter.
inline constexpr std::size_t keys = 1024;              ///< In a curve or a choice.
inline constexpr std::size_t expression_bytes = 16384; ///< Of one expression.
inline constexpr std::size_t name_bytes = 256;   ///< Of an emitter, a parameter or an attribute.
inline constexpr std::size_t path_bytes = 4096;  ///< Of a texture's path.
inline constexpr std::size_t operations = 32768; ///< That an emitter's values compile to.
inline constexpr std::size_t image_side = 16384; ///< In pixels.

} // namespace motes::limits
