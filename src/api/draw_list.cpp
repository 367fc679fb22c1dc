#include "api/state.hpp"
#include "program/float_mode.hpp"

#include <motes/draw_list.hpp>

namespace motes {

DrawList World::draw_list(const Camera& camera, const DrawListOptions& options) {
    const detail::StandardFloatMode mode;
    if (state_->busy) return {};
    const State::Busy drawing(*state_);
    const detail::Sight sight(camera);
    const auto on_gpu = state_->accelerator.paint(state_->roster.all(), sight, state_->remainder);
    return state_->painter.paint(state_->roster.all(), on_gpu, sight, options.cull,
                                 state_->remainder, state_->simulator);
}

std::optional<Bounds> World::bounds(Instance instance) const {
    const detail::StandardFloatMode mode;
    detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    const State::Busy measuring(*state_);
    const auto on_gpu = state_->accelerator.measure(*found, state_->remainder);
    const auto on_cpu = state_->painter.measure(*found, state_->remainder, state_->simulator);
    if (on_gpu && on_cpu) return detail::joined(*on_gpu, *on_cpu);
    return on_gpu ? on_gpu : on_cpu;
}

} // namespace motes
