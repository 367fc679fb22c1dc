#pragma once

#include "graphics/bake/pre_simulation.hpp"

namespace motes::bake {

[[nodiscard]] bool is_endless(const Burst& burst);
[[nodiscard]] bool emits_for_ever(const Emitter& emitter);

/// A take that looks like an endless one when it is replayed, each playing emitting for one period.
struct WrappedLoop {
    Take take;
    double life = 0; ///< Of one playing.
};

/// Nothing if the effect would not look itself: if a part of it happens only once, follows the
/// clock, joins its particles or lives for many periods. `built_up` is a time at which it is
/// steady.
[[nodiscard]] std::optional<WrappedLoop> find_wrapped_loop(const Take& take, const Replay& replay,
                                                           double built_up,
                                                           const ShouldContinue& should_continue);

} // namespace motes::bake
