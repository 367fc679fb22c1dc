#pragma once

#include <cstddef>
#include <cstdint>

/// Input past one of these is refused, with a message that names the limit.
namespace motes::limits {

inline constexpr std::size_t file_bytes = std::size_t{32} << 20U; ///< Of an effect file.
inline constexpr std::size_t nesting = 64;                        ///< In a file or an expression.
inline constexpr std::size_t file_values = 262144;     ///< Numbers, strings, lists and objects.
inline constexpr std::size_t emitters = 256;           ///< In an effect.
inline constexpr std::size_t parameters = 256;         ///< In an effect.
inline constexpr std::size_t attributes = 64;          ///< An emitter's own.
inline constexpr std::size_t modules = 256;            ///< In an emitter.
inline constexpr std::size_t bursts = 1024;            ///< In an effect.
inline constexpr std::size_t colliders = 256;          ///< An effect's own.
inline constexpr std::size_t rules = 16;               ///< In an emitter's `on`.
inline constexpr std::size_t keys = 1024;              ///< In a curve or a choice.
inline constexpr std::size_t expression_bytes = 16384; ///< Of one expression.
inline constexpr std::size_t name_bytes = 256;   ///< Of an emitter, a parameter or an attribute.
inline constexpr std::size_t path_bytes = 4096;  ///< Of a texture's or a mesh's path.
inline constexpr std::size_t image_side = 16384; ///< In pixels.

/// Effects that are inside one effect, at any depth. Each use counts, and so do its bytes toward
/// `file_bytes`.
inline constexpr std::size_t nested_effects = 256;
inline constexpr std::size_t effect_depth = 16; ///< Of effects inside each other.

inline constexpr std::size_t frames = 4096;     ///< In a flipbook's atlas, or a side of its grid.
inline constexpr std::size_t trail_points = 32; ///< That a particle remembers.
inline constexpr std::size_t subdivisions = 16; ///< Of a strip, from one point to the next.
inline constexpr std::size_t beam_segments = 256;
inline constexpr std::size_t beam_branches = 16;

inline constexpr std::size_t material_layers = 8;
inline constexpr std::size_t material_textures = 8; ///< That it reads, beside the main one.
inline constexpr std::size_t material_numbers = 20; ///< That its shader reads of a particle.
inline constexpr std::size_t material_variables = 32;
inline constexpr std::size_t material_attributes = 16; ///< For the host's own shader.

/// In all the meshes that an effect emits from. Each pixel that it emits from, and each frame of
/// an atlas, counts as a third of one.
inline constexpr std::size_t emitting_triangles = 1U << 21U;

/// In all of an effect's textures together.
inline constexpr std::size_t texture_pixels = image_side * image_side;

/// In one of an emitter's programs: its emission, its births, its step or its drawing.
inline constexpr std::size_t operations = 32768;

/// Terms read and operations made in compiling all of an effect's programs.
inline constexpr std::size_t effect_operations = std::size_t{5} << 18U;

/// Operations, times the particles that they run on, in an instance's prewarm, as estimated at the
/// default parameters and step rate. The prewarm of an effect that loads always runs whole.
inline constexpr std::uint64_t prewarm_operations = std::uint64_t{1} << 35U;

/// That one `World::seek` takes.
inline constexpr std::size_t seek_steps = 1U << 22U;

inline constexpr std::size_t force_fields = 32; ///< In a world.

inline constexpr std::size_t bodies = 1U << 22U;    ///< In a world.
inline constexpr std::size_t triangles = 1U << 24U; ///< In a mesh or a height field.
inline constexpr float body_reach = 1e9F;           ///< A body's coordinates, sizes and scale.

/// Of sub-emitters in one step. Later ones are dropped and counted.
inline constexpr std::size_t generations = 8;

/// That a particle takes in a step. Further ones are left out.
inline constexpr std::size_t contacts = 128;

/// Of a particle in a step. For the rest of the step it then only moves with what it touches.
inline constexpr std::size_t bounces = 8;

} // namespace motes::limits
