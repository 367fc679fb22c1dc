#pragma once

#include "core/compile/effect_program.hpp"

namespace motes::detail {

/// Works out how long each emitter's steps may be when its instance is fast-forwarded, and sorts
/// the emitters into `EffectProgram::step_groups` by that.
void choose_step_groups(EffectProgram& effect);

} // namespace motes::detail
