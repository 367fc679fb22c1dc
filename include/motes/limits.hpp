#pragma once

#include <cstddef>
#include <cstdint>

/// Input past one of these is refused, with a message that names the limit.
namespace motes::limits {

inline constexpr std::size_t file_bytes = std::size_t{32} << 20U; ///< The size of an effect file.
inline constexpr std::size_t nesting = 64; ///< Levels of brackets in a file or an expression.
/// Numbers, strings, lists and objects in a file.
inline constexpr std::size_t file_values = 262144;
inline constexpr std::size_t emitters = 256;           ///< Emitters in an effect.
inline constexpr std::size_t parameters = 256;         ///< Parameters in an effect.
inline constexpr std::size_t attributes = 64;          ///< Custom attributes of an emitter.
inline constexpr std::size_t modules = 256;            ///< Modules in an emitter.
inline constexpr std::size_t bursts = 1024;            ///< Bursts in an effect.
inline constexpr std::size_t colliders = 256;          ///< An effect's own colliders.
inline constexpr std::size_t rules = 16;               ///< Rules in an emitter's `on`.
inline constexpr std::size_t keys = 1024;              ///< Keys in a curve, or options in a choice.
inline constexpr std::size_t expression_bytes = 16384; ///< The length of one expression.
/// The length of the name of an emitter, a parameter or an attribute.
inline constexpr std::size_t name_bytes = 256;
inline constexpr std::size_t path_bytes = 4096;  ///< The length of a texture's or a mesh's path.
inline constexpr std::size_t image_side = 16384; ///< An image's width or height, in pixels.

/// Effects that are inside one effect, at any depth. Each use counts, and so do its bytes toward
/// `file_bytes`.
inline constexpr std::size_t nested_effects = 256;
inline constexpr std::size_t effect_depth = 16; ///< Levels of effects inside each other.

/// Frames in a flipbook's atlas, or along a side of its grid.
inline constexpr std::size_t frames = 4096;
inline constexpr std::size_t trail_points = 32;   ///< Earlier positions in one particle's trail.
inline constexpr std::size_t subdivisions = 16;   ///< Pieces of a strip from one point to the next.
inline constexpr std::size_t beam_segments = 256; ///< Segments of one beam.
inline constexpr std::size_t beam_branches = 16;  ///< Branches of one beam.

inline constexpr std::size_t material_layers = 8; ///< Layers of a material.
/// Textures that a material reads, beside the main one.
inline constexpr std::size_t material_textures = 8;
/// Numbers of a particle that a material's shader reads.
inline constexpr std::size_t material_numbers = 20;
inline constexpr std::size_t material_variables = 32; ///< Variables of a material.
/// Attributes that a material sends to the host's own shader.
inline constexpr std::size_t material_attributes = 16;

/// Triangles in all the meshes that an effect emits from. Each pixel that it emits from, and each
/// frame of an atlas, counts as a third of one.
inline constexpr std::size_t emitting_triangles = 1U << 21U;

/// Pixels in all of an effect's textures together.
inline constexpr std::size_t texture_pixels = image_side * image_side;

/// Operations in one of an emitter's programs: its emission, its births, its step or its drawing.
inline constexpr std::size_t operations = 32768;

/// Terms read and operations made in compiling all of an effect's programs.
inline constexpr std::size_t effect_operations = std::size_t{5} << 18U;

/// Operations, times the particles that they run on, in an instance's prewarm, as estimated at the
/// default parameters and step rate. The prewarm of an effect that loads always runs whole.
inline constexpr std::uint64_t prewarm_operations = std::uint64_t{1} << 35U;

inline constexpr std::size_t seek_steps = 1U << 22U; ///< Steps that one `World::seek` takes.

inline constexpr std::size_t field_vectors = 1U << 21U; ///< Vectors in a vector field: 128³.
/// The size of an .fga file.
inline constexpr std::size_t field_file_bytes = std::size_t{128} << 20U;

inline constexpr std::size_t force_fields = 32; ///< Force fields in a world.

inline constexpr std::size_t bodies = 1U << 22U;    ///< Bodies in a world.
inline constexpr std::size_t triangles = 1U << 24U; ///< Triangles in a mesh or a height field.
inline constexpr float body_reach = 1e9F;           ///< A body's coordinates, sizes and scale.

/// Generations of sub-emitters in one step. The births of later ones are dropped and counted.
inline constexpr std::size_t generations = 8;

/// Contacts that a particle takes in a step. Further ones are left out.
inline constexpr std::size_t contacts = 128;

/// Bounces of a particle in a step. For the rest of the step it only moves with what it touches.
inline constexpr std::size_t bounces = 8;

} // namespace motes::limits
