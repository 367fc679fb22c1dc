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
        Store& unborn = unborn_[previews_++];
        unborn.reset(state.store.columns());
        if (!has_births(instance)) continue;
        turn_to(*instance, state);
        room_ -= simulator_->preview_births(state, room_, unborn);
    }
    simulator_->deliver_births();
}

} // namespace motes::detail
