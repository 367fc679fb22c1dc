#pragma once

#include "core/compile/effect_program.hpp"
#include "core/effect/fault.hpp"

namespace motes::detail {

/// Works out the `traits` of an effect that has been expanded, but for the level of detail, and its
/// `followers`. It also rewrites what those outdate in the expanded emitters.
[[nodiscard]] Finding derive_traits(EffectProgram& effect);

/// As `EmitterProgram::follows`.
[[nodiscard]] std::vector<RuleName> rules_followed_by(const EffectProgram& effect,
                                                      std::size_t emitter);

/// Whether it has a module that is switched on, with this setting at this value if one is named.
[[nodiscard]] bool has_module(const Emitter& emitter, std::string_view type,
                              const std::optional<NamedValue>& setting = std::nullopt);

/// Whether the game hears of its particles, or has its own code run on them.
[[nodiscard]] bool is_known_to_game(const Emitter& emitter);

/// The values of an emitter or an entry that are the same for all the particles of a play.
[[nodiscard]] std::vector<const Value*> shared_values(const Emitter& emitter);

} // namespace motes::detail
