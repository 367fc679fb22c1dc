#include "program/float_mode.hpp"
#include "world/state.hpp"

#include <motes/draw_list.hpp>

namespace motes {
DrawList World::draw_list(const Camera& camera) {
    return draw_list(camera, {});
}

DrawList World::draw_list(const Camera& camera, const DrawListOptions& options) {
    const detail::StandardFloatMode mode;
    if (state_->busy) return {};
    const State::Busy drawing(*state_);
    state_->roster.sweep();
    return state_->painter.paint(state_->roster.all(), detail::Sight(camera), options.cull,
                                 state_->remainder, state_->simulator);
}

std::optional<Bounds> World::bounds(Instance instance) const {
    const detail::StandardFloatMode mode;
    const detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    const State::Busy measuring(*state_);
    return state_->painter.measure(*found, state_->remainder, state_->simulator);
}

} // namespace motes
