#pragma once

#include "core/compile/scopes.hpp"
#include "core/compile/trace_collision.hpp"
#include "core/modules/module.hpp"

#include <array>
#include <optional>

// The root particle of a spawned effect has two rules of flight for each of that effect's emitters.
// The first gives its `rate` and its `per_distance`, and the second its bursts.
namespace motes::detail {

/// That one rule asks for at once: a float counts exactly up to here.
inline constexpr float max_children = 0x1p24F;

/// Until the last of those emitters has given birth.
[[nodiscard]] Real life_of_root(Trace& trace);

/// Not 0 if its effect has no end of its own, and the instance is stopped or its parent is gone.
[[nodiscard]] Real has_ended_its_effect(Trace& trace, const ParticleState& root);

/// The three results of one of its rules, as `stepped::flight_rules` lists them. `distance` is what
/// it has flown.
[[nodiscard]] std::array<Real, 3> trace_emission_rule(Trace& trace, Step& step, std::size_t rule,
                                                      Real distance);

/// For an emitter of a spawned effect: the share of its duration that has gone by at a time.
[[nodiscard]] std::optional<Real> progress_in_spawned_effect(Trace& trace, Real time);

} // namespace motes::detail
