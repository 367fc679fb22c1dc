#pragma once

#include "core/world/external_forces.hpp"
#include "core/world/instance.hpp"

#include <cstdint>

// Which variant of its programs each emitter runs. That follows from the instance's modifiers and
// mesh, and from the world's forces.
namespace motes::detail {

/// Whether all their numbers are finite and in their ranges.
[[nodiscard]] bool is_valid(const Modifiers& modifiers);

/// Joins the instance's modifiers and mesh to a hash. With none, that stays as it is.
[[nodiscard]] std::uint64_t hash_modifiers(std::uint64_t hash, const InstanceState& instance);

[[nodiscard]] Features features_of(const InstanceState& instance, const EmitterState& emitter,
                                   const ExternalForces& forces);

/// The programs for those, in the open layout or not.
[[nodiscard]] const ParticleProgram& variant_for(const InstanceState& instance,
                                                 const EmitterState& emitter,
                                                 const ExternalForces& forces, bool is_open);

/// Whether each emitter runs the variant that it should.
[[nodiscard]] bool has_its_variants(const InstanceState& instance, const ExternalForces& forces);

/// Compiles those, and changes no instance.
void prepare_variants(const InstanceState& instance, const ExternalForces& forces);

/// Gives each emitter its variant, or for want of memory none. None is on the GPU.
[[nodiscard]] bool use_variants(InstanceState& instance, const ExternalForces& forces,
                                BlockPool& pool);

/// Gives one emitter any of its variants. False, with no change, for want of memory.
[[nodiscard]] bool use_variant(EmitterState& emitter, const ParticleProgram& variant,
                               BlockPool& pool);

} // namespace motes::detail
