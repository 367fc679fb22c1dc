#include "draw/present.hpp"

namespace motes::detail {

void Present::preview(std::span<const InstanceState* const> instances, std::size_t emitter) {
    const auto has_births = [&](const InstanceState* instance) {
        const EmitterState& state = instance->emitters[emitter];
        return !state.on_gpu &&
               may_give_birth(*instance, state, span_to_present(*instance, remainder_).steps > 0);
    };
    previews_ = next_preview_ = 0;
    if (instances.size() < Simulator::least_gathered || std::ranges::none_of(instances, has_births))
        return;
    if (unborn_.size() < instances.size()) unborn_.resize(instances.size());
    simulator_->gather_births();
    for (const InstanceState* instance : instances) {
        const EmitterState& state = instance->emitters[emitter];
        Store& unborn = unborn_[previews_];
        unborn.reset(state.store.columns());
        // Its memory comes now, and not with a first birth that may be seconds away.
        if (!unborn.make_room(max_lanes)) break;
        if (has_births(instance)) {
            turn_to(*instance, state);
            // Each slot keeps its memory, so from a large burst on they share one store.
            const std::uint64_t born = simulator_->preview_births(
                state, std::min<std::uint64_t>(room_, Convoy::most_rows + 1), unborn);
            if (born > Convoy::most_rows) break;
            room_ -= born;
        }
        ++previews_;
    }
    simulator_->deliver_births();
}

} // namespace motes::detail
