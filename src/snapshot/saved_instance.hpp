#pragma once

#include "snapshot/bytes.hpp"
#include "world/instance.hpp"

#include <memory>
#include <span>
#include <vector>

namespace motes::detail {

/// Writes all of an instance but its handle and its effect. Its particles are in its stores.
void write_instance(ByteWriter& out, const InstanceState& instance);

/// About how many bytes that takes.
[[nodiscard]] std::size_t saved_size(const InstanceState& instance);

/// Instances that have been read and checked. Their particles and parameters are still in the
/// snapshot's bytes. They share two arrays, so that a rollback allocates nothing for each.
class SavedInstances {
public:
    void expect(std::size_t count);

    /// Adds the next one.
    void read(ByteReader& in, std::shared_ptr<const EffectProgram> effect);

    /// Their particles: all, and those of the instances that do not ask for a GPU.
    [[nodiscard]] std::uint64_t live() const { return live_; }
    [[nodiscard]] std::uint64_t live_on_cpu() const { return live_on_cpu_; }

    /// Gets the memory that one of them cannot take from the instance that it will replace, which
    /// may be null and is not changed. False if there is none for its particles.
    [[nodiscard]] bool reserve(std::size_t index, const InstanceState* replaced);

    /// Replaces that instance, or an empty one. It keeps its handle. This cannot fail.
    void put(std::size_t index, InstanceState& replaced);

private:
    struct SavedEmitter {
        EmitterState state{};
        std::span<const std::byte> slots{}; ///< Which each column holds.
        std::span<const std::byte> floats{};
    };

    struct SavedInstance {
        InstanceState state{}; ///< Its vectors are empty.
        std::span<const std::byte> parameters{};
        std::size_t first_emitter = 0;
    };

    static void read_emitter(ByteReader& in, const InstanceState& instance, SavedEmitter& saved);
    static void fill_store(SavedEmitter& saved);
    [[nodiscard]] std::span<SavedEmitter> emitters_of(const SavedInstance& instance);

    std::vector<SavedInstance> instances_;
    std::vector<SavedEmitter> emitters_;
    std::uint64_t live_ = 0;
    std::uint64_t live_on_cpu_ = 0;
};

/// A snapshot's clocks stay below this, so that a double still holds a thousandth of a step.
inline constexpr std::int64_t most_saved_steps = std::int64_t{1} << 40U;

template <class Io, class AnyCounts>
void transfer_counts(Io& io, AnyCounts& counts) {
    io(counts.live, counts.spawned, counts.died, counts.dropped, counts.non_finite);
}

} // namespace motes::detail
