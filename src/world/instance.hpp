#pragma once

#include "compile/effect_program.hpp"
#include "geometry/pose.hpp"
#include "world/schedule.hpp"
#include "world/store.hpp"

#include <motes/math.hpp>
#include <motes/world.hpp>

#include <algorithm>
#include <array>
#include <bit>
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
    std::array<double, 2> scrolled{}; ///< The integral of `EmissionProgram::scroll`.
    bool on_gpu = false; ///< Its particles are then with the `Accelerator`, and not in its store.

    /// Ids count the births asked for.
    [[nodiscard]] std::uint64_t next_id() const { return counts.spawned + counts.dropped; }

    /// The id of the particle in a row of its store, which holds only the lowest bits.
    [[nodiscard]] std::uint64_t id_at(std::size_t row) const {
        return whole_id(store.at(slot::id, row), next_id());
    }

    [[nodiscard]] static std::uint64_t whole_id(float stored, std::uint64_t next_id) {
        const std::uint64_t beyond_newborns = next_id + (1U << 28U);
        const auto low = std::bit_cast<std::uint32_t>(stored);
        return beyond_newborns - (static_cast<std::uint32_t>(beyond_newborns) - low);
    }

    /// Where a slot of a row is. Null if it is not stored.
    [[nodiscard]] float* find(std::size_t slot, std::size_t row) const {
        const std::optional<std::uint32_t> column = particles->layout.slots[slot].column;
        return column ? &store.at(*column, row) : nullptr;
    }

    [[nodiscard]] std::uint64_t user_data_at(std::size_t row) const {
        const auto half = [&](std::size_t i) {
            return std::uint64_t{std::bit_cast<std::uint32_t>(*find(slot::user_data + i, row))};
        };
        return particles == &program->open ? half(0) | half(1) << 32U : 0;
    }
};

/// At most a chunk of an emitter's rows that a program has run over.
struct Run {
    const EmitterState& emitter;
    std::size_t row;   ///< The first.
    std::size_t skip;  ///< How many of the first hold no particle.
    std::size_t count; ///< With those.
};

/// One playing of an effect.
struct InstanceState {
    Instance handle{};
    std::shared_ptr<const EffectProgram> effect{}; ///< Null once it has ended.
    std::vector<EmitterState> emitters{};
    std::vector<float> parameters{};
    std::uint64_t seed = 0;
    std::uint64_t user_data = 0;
    Backend backend = Backend::cpu;
    bool keep_alive = false;
    bool stopped = false;
    bool paused = false;
    bool is_in_mid_step = false; ///< Its rows and its counts may then disagree.
    std::int64_t stopped_at = 0; ///< Its age then.
    float detail = 1;
    std::uint32_t teleports = 0;

    std::int64_t steps = 0; ///< Its age. Negative during prewarm.
    /// The steps that it was behind at the world's last step. Negative if it has taken some since.
    double lag = 0;
    double time_scale = 1;

    Transform stepped{}; ///< At its last step.
    Transform shown{};   ///< At the end of the last frame.
    Transform target{};  ///< At the end of the next.
    PoseRate rate{};     ///< In its last step.
    Vec3 home{};         ///< Where it was played.
    Vec3 shift{};        ///< Of the world's origin since then.

    [[nodiscard]] std::size_t index_of(const EmitterState& emitter) const {
        return static_cast<std::size_t>(&emitter - emitters.data());
    }
    [[nodiscard]] bool is_flat() const { return effect->source.dimensions == 2; }

    /// Whether it has no particles in its stores, and is to have no more.
    [[nodiscard]] bool is_over() const {
        if (keep_alive && !stopped) return false;
        return std::ranges::all_of(emitters, [&](const EmitterState& emitter) {
            return emitter.store.size() == 0 && (stopped || emitter.schedule.finished);
        });
    }

    /// Its steps for each of the world's.
    [[nodiscard]] double pace() const { return paused ? 0 : time_scale; }

    /// The steps from its last one to the present, which is `remainder` past the world's last.
    [[nodiscard]] double behind(double remainder) const { return lag + remainder * pace(); }
};

} // namespace motes::detail
