#include "api/state.hpp"

#include <motes/draw_list.hpp>

namespace motes {

DrawList World::draw_list(const Camera& camera, const DrawListOptions& options) {
    const auto call = state_->enter();
    if (state_->busy) return {};
    const auto drawing = state_->be_busy();
    if (state_->memory.trims_drawing)
        state_->draw_lists = detail::DrawListBuilder(state_->simulation);
    state_->memory.trims_drawing = false;
    const detail::Frustum frustum(camera);
    const auto on_gpu = state_->accelerator->draw(frustum, state_->remainder);
    return state_->draw_lists.build(state_->instances, on_gpu, frustum, options.cull,
                                    state_->remainder);
}

std::optional<Bounds> World::bounds(Instance instance) const {
    const auto call = state_->enter();
    detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    const auto measuring = state_->be_busy();
    const auto on_gpu = state_->accelerator->measure(*found, state_->remainder);
    const auto on_cpu = state_->draw_lists.bounds(*found, state_->remainder);
    if (on_gpu && on_cpu) return detail::joined(*on_gpu, *on_cpu);
    return on_gpu ? on_gpu : on_cpu;
}

} // namespace motes
