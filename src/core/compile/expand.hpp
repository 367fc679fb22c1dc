#pragma once

#include "core/compile/effect_program.hpp"
#include "core/effect/fault.hpp"
#include "core/effect/place.hpp"

#include <motes/compiled_effect.hpp>
#include <motes/presets.hpp>

namespace motes::detail {

/// The preset that an entry's `effect` names. Null if that is a path.
[[nodiscard]] const Preset* find_preset(std::string_view name);

/// Fills in the effect's `nests`, `expanded` and `traits` from its source, which is valid. It reads
/// the effects inside it, or with no loaders takes their files for empty.
///
/// From here on, the path of a fault starts with "emitters[i]", by the index in `expanded`, or with
/// "nests[i]" for a nest's entry, or with "nests[i].effect" for its whole file.
[[nodiscard]] Finding expand(EffectProgram& effect, const Loaders* loaders);

/// The error or the warning for such a fault, at its place in the effect's own text. One in a file
/// inside that is at the entry that leads there, and gives that file's place in its message.
[[nodiscard]] Error locate(const EffectProgram& effect, Fault fault, const SourceText& text);

} // namespace motes::detail
