#pragma once

#include "core/memory/array.hpp"
#include "core/snapshot/bytes.hpp"
#include "core/snapshot/effect_matcher.hpp"
#include "core/world/instances.hpp"
#include "core/world/simulation.hpp"

#include <cstdint>

namespace motes::detail {

/// The lists that come before a world's instances. They keep their memory from one snapshot to the
/// next.
struct InstanceLists {
    struct EffectUse {
        std::size_t instances = 0;
        InstanceTable* table = nullptr;
    };

    Array<SavedEffect> effects{};
    Array<EffectUse> uses{}; ///< By effect.
    Instances::Handles handles{};
    Array<std::uint32_t> order{};  ///< The instances' slots,
    Array<std::uint32_t> chosen{}; ///< and their effects.
    Array<bool> listed{};          ///< By slot.
};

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
ReadParticles read_instances(ByteReader& in, EffectMatcher& effects, InstanceLists& lists,
                             Instances& instances, EventLists& events, Simulation& simulation);

} // namespace motes::detail
