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

/// An instance that has been read and checked. Its particles are still in the snapshot's bytes.
class SavedInstance {
public:
    SavedInstance(ByteReader& in, std::shared_ptr<const EffectProgram> effect);

    [[nodiscard]] std::uint64_t live() const;
    [[nodiscard]] bool is_on_cpu() const { return state_.backend == Backend::cpu; }

    /// Gets the memory that it cannot take from the instance that it will replace, which may be
    /// null and is not changed. False if there is none.
    [[nodiscard]] bool reserve(const InstanceState* replaced);

    /// Replaces that instance, or an empty one. It keeps its handle. This cannot fail.
    void put(InstanceState& replaced) &&;

private:
    struct Columns {
        std::span<const std::byte> slots; ///< Which each column holds.
        std::span<const std::byte> floats;
    };

    void read_emitter(ByteReader& in, const EmitterProgram& program);

    InstanceState state_;
    std::vector<Columns> columns_; ///< By emitter.
};

/// A snapshot's clocks stay below this, so that a double still holds a thousandth of a step.
inline constexpr std::int64_t most_saved_steps = std::int64_t{1} << 40U;

template <class Io, class AnyCounts>
void transfer_counts(Io& io, AnyCounts& counts) {
    io(counts.live, counts.spawned, counts.died, counts.dropped, counts.non_finite);
}

} // namespace motes::detail
