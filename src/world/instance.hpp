#pragma once

#include "compile/effect_program.hpp"
#include "world/schedule.hpp"
#include "world/store.hpp"

#include <motes/math.hpp>
#include <motes/world.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace motes::detail {

struct EmitterState {
    const EmitterProgram* program = nullptr;
    const ParticleProgram* particles = nullptr; ///< The one whose layout the store has.
    Store store{};
    Schedule schedule{};
    Counts counts{};
    std::uint32_t seed = 0;

    /// Ids count the births asked for.
    [[nodiscard]] std::uint64_t next_id() const { return counts.spawned + counts.dropped; }
};

/// One playing of an effect.
struct InstanceState {
    Instance handle{};
    std::shared_ptr<const EffectProgram> effect{}; ///< Null once it has ended.
    std::vector<EmitterState> emitters{};
    std::vector<float> parameters{};
    std::uint64_t seed = 0;
    std::uint64_t user_data = 0;
    bool keep_alive = false;
    bool stopped = false;
    bool paused = false;

    std::int64_t steps = 0; ///< Its age. Negative during prewarm.
    /// The steps that it was behind at the world's last step. Negative if it has taken some since.
    double lag = 0;
    double time_scale = 1;

    Transform stepped{}; ///< At its last step.
    Transform shown{};   ///< At the end of the last frame.
    Transform target{};  ///< At the end of the next.
    Vec3 velocity{};     ///< In its last step.
    Vec3 home{};         ///< Where it was played.
    Vec3 shift{};        ///< Of the world's origin since then.

    /// Its steps for each of the world's.
    [[nodiscard]] double pace() const { return paused ? 0 : time_scale; }

    /// The steps from its last one to the present, which is `remainder` past the world's last.
    [[nodiscard]] double behind(double remainder) const { return lag + remainder * pace(); }
};

} // namespace motes::detail
