#pragma once

#include "core/compile/effect_program.hpp"

#include <motes/result.hpp>

#include <span>

namespace motes::detail {

/// Says what the emitter does that shaders cannot.
Status check_suitability(const EmitterProgram& emitter, const Features& features = {});

/// Parents and children run on the same side. Given each emitter's success or its reason to run on
/// the CPU, this gives a reason to all that are related to those.
void keep_sub_emitters_with_parents(const EffectProgram& effect, std::span<Status> suitabilities);

/// Whether a rule gives birth in the emitter.
[[nodiscard]] bool has_parents(const EffectProgram& effect, std::size_t emitter);

} // namespace motes::detail
