#pragma once

#include "snapshot/fingerprints.hpp"
#include "snapshot/saved_instance.hpp"
#include "world/roster.hpp"

#include <memory>
#include <vector>

namespace motes::detail {

/// Writes a world's handles, and which effect each instance has. The instances are to follow, in
/// the roster's order.
void write_roster(ByteWriter& out, const Roster& roster, Fingerprints& fingerprints);

/// A world's handles and instances, read and checked.
class SavedRoster {
public:
    /// Effects are looked for in `present`, and then among those that are offered.
    SavedRoster(ByteReader& in, std::span<const CompiledEffect> offered, const Roster& present,
                Fingerprints& fingerprints);

    [[nodiscard]] const SavedInstances& instances() const { return instances_; }

    /// That its instances have.
    [[nodiscard]] const auto& effects() const { return effects_; }

    /// As `SavedInstances` has them.
    [[nodiscard]] bool reserve(Roster& replaced);
    void put(Roster& replaced) &&;

private:
    std::vector<std::shared_ptr<const EffectProgram>> effects_;
    Roster::Seating seating_;
    SavedInstances instances_;
    std::vector<std::uint32_t> places_; ///< Of those.
};

} // namespace motes::detail
