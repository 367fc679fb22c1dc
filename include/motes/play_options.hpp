#pragma once

#include <motes/gpu.hpp>
#include <motes/math.hpp>
#include <motes/modifiers.hpp>
#include <motes/value.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace motes {

/// How `World::play` starts an instance.
struct PlayOptions {
    Vec3 position{};
    Quat rotation{};
    float scale = 1;
    /// With none, the world gives each instance a different seed.
    std::optional<std::uint64_t> seed{};
    std::vector<NamedValue> parameters{}; ///< In force from the start, prewarm included.
    /// Keeps the instance until it is stopped or killed, even with nothing left to emit, so that
    /// the host can add particles or restart it. An instance of an effect that emits nothing by
    /// itself is always kept.
    bool keep_alive = false;
    std::uint64_t user_data = 0; ///< Any number of the host's. It comes back in `Ended`.
    float detail = 1;            ///< The level of detail, from 0 to 1. A lower one thins births.
    /// Emitters that cannot run on the GPU run on the CPU: see `World::runs_on_gpu`.
    Backend backend = Backend::cpu;
    /// The velocity that particles inherit, in place of one measured from the instance's moves. A
    /// prewarm does not see it.
    std::optional<Vec3> velocity{};
    Modifiers modifiers{}; ///< Tint, mirror and scale, in force from the start, prewarm included.
    bool prewarm = true;   ///< With false, no prewarm runs, also on a restart.

    std::int32_t priority = 0; ///< When room for particles is short, a higher priority wins.
    bool visible = true;       ///< With false, the instance is simulated and not drawn.
    bool emitting = true;      ///< With false, emission waits for `World::set_emitting`.
    std::int32_t layer = 0;    ///< Added to the `layer` of each emitter.
    float sort_key = 0;        ///< Within a layer, an instance with a higher key is drawn later.
    /// The instance is in the draw lists whose `camera_mask` shares a bit with this mask.
    std::uint32_t camera_mask = ~std::uint32_t{0};
};

} // namespace motes
