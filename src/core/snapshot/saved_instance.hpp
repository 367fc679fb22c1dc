#pragma once

#include "core/snapshot/bytes.hpp"
#include "core/snapshot/migration.hpp"
#include "core/world/simulation.hpp"

namespace motes::detail {

/// Writes all of an instance but its handle and its effect. Its particles are in its lists.
void write_instance(ByteWriter& out, const InstanceState& instance);

/// About how many bytes that takes for each instance, and for each emitter, besides the particles.
inline constexpr std::size_t saved_instance_bytes = 256;
inline constexpr std::size_t saved_emitter_bytes = 192;

/// Reads and checks one, into a new row of the migration's effect, and returns how many particles
/// it had when it was saved. The world's counts do not change. After a fault the row may have
/// blocks.
std::uint64_t read_instance(ByteReader& in, const Migration& migration, InstanceState& instance,
                            Simulation& simulation);

/// A snapshot's clocks stay below this, so that a double still holds a thousandth of a step.
inline constexpr std::int64_t max_saved_steps = std::int64_t{1} << 40U;

template <class Io, class AnyCounts>
void transfer_counts(Io& io, AnyCounts& counts) {
    io(counts.live, counts.spawned, counts.died, counts.dropped, counts.non_finite);
}

} // namespace motes::detail
