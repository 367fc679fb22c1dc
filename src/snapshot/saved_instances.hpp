#pragma once

#include "snapshot/bytes.hpp"
#include "world/instances.hpp"
#include "world/simulation.hpp"

#include <memory>
#include <span>

namespace motes::detail {

/// Writes a world's effects, handles and instances.
void write_instances(ByteWriter& out, Instances& instances);

/// The particles of the instances that have been read.
struct ReadParticles {
    std::uint64_t saved = 0;
    std::uint64_t kept = 0; ///< Fewer, if an edit of an effect has ended some.
    std::uint64_t kept_on_cpu = 0;
};

/// Reads and checks them, into an empty `Instances`. `events` are the snapshot's, whose emitters
/// follow an edit.
ReadParticles read_instances(ByteReader& in,
                             std::span<const std::shared_ptr<const EffectProgram>> effects,
                             Instances& instances, EventLists& events, Simulation& simulation);

} // namespace motes::detail
