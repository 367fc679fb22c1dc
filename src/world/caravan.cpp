#include "world/caravan.hpp"

namespace motes::detail {

void Driver::run(Convoy& convoy, std::span<const Rider> riders) {
    riders_ = riders;
    impacts_.clear();
    impact_ends_.clear();
    convoy.run(interpreter_);
}

std::span<const Impact> Driver::impacts(std::size_t rider) const {
    if (impact_ends_.empty()) return {};
    const std::size_t first = rider == 0 ? 0 : impact_ends_[rider - 1];
    return std::span(impacts_).subspan(first, impact_ends_[rider] - first);
}

// Each instance has colliders of its own.
void Driver::collide(const Operand* operands, const Memory& memory, std::size_t /*count*/) {
    const Stint before = obstacles_.stint();
    const std::uint32_t seed = machine_.seed();
    for (const Rider& rider : riders_) {
        turn_to(rider.stint);
        obstacles_.approach();
        obstacles_.collide(operands, memory.from(rider.first), rider.count);
        impacts_.insert(impacts_.end(), obstacles_.impacts().begin(), obstacles_.impacts().end());
        impact_ends_.push_back(impacts_.size());
    }
    turn_to(before);
    machine_.set_seed(seed);
}

void Driver::turn_to(const Stint& stint) {
    machine_.enter(*stint.instance, stint.span);
    obstacles_.enter(*stint.instance, stint.span, stint.view, machine_);
}

} // namespace motes::detail
