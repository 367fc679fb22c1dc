#include "core/api/state.hpp"

#include <algorithm>
#include <utility>

namespace motes {
namespace {

using detail::InstanceState;

bool is_asked_for(const InstanceState& instance, const DrawListOptions& options,
                  bool has_all_layers) {
    const auto is_in_range = [&](const detail::EmitterProgram& emitter) {
        return detail::has_layer(options, layer_of(emitter.style, instance)) ||
               (emitter.head && detail::has_layer(options, layer_of(*emitter.head, instance)));
    };
    return !instance.asleep && instance.drawing.visible &&
           (instance.drawing.camera_mask & options.camera_mask) != 0 &&
           (has_all_layers || std::ranges::any_of(instance.effect->emitters, is_in_range));
}

/// Leaves those of one effect together, and none twice.
void select(detail::Instances& instances, const DrawListOptions& options,
            detail::Array<InstanceState*>& chosen) {
    const DrawListOptions all;
    const bool has_all_layers =
        options.min_layer == all.min_layer && options.max_layer == all.max_layer;
    const auto consider = [&](InstanceState& instance) {
        if (is_asked_for(instance, options, has_all_layers)) chosen.push_back(&instance);
    };
    chosen.clear();
    if (!options.instances) return instances.for_each(consider);
    for (const Instance handle : *options.instances) {
        if (InstanceState* instance = instances.find(handle)) consider(*instance);
    }
    std::ranges::sort(chosen, {}, [](InstanceState* it) {
        return std::tuple(it->table->rows()[0].drawing.serial, it->table, it);
    });
    chosen.erase(std::ranges::unique(chosen).begin(), chosen.end());
}

} // namespace

DrawStorage::DrawStorage(DrawStorage&& other) noexcept
    : output_(std::exchange(other.output_, nullptr)) {}

DrawStorage& DrawStorage::operator=(DrawStorage&& other) noexcept {
    std::swap(output_, other.output_);
    return *this;
}

DrawStorage::~DrawStorage() {
    if (output_ != nullptr) detail::HeapDelete()(output_);
}

DrawList DrawStorage::list() const {
    return output_ != nullptr ? output_->list : DrawList{};
}

std::size_t DrawStorage::bytes() const {
    return output_ != nullptr ? output_->bytes : 0;
}

DrawList World::draw_list(const Camera& camera, const DrawListOptions& options) {
    if (!state_->busy && std::exchange(state_->memory.trims_drawing, false)) state_->last_list = {};
    return draw_list(state_->last_list, camera, options);
}

DrawList World::draw_list(DrawStorage& storage, const Camera& camera,
                          const DrawListOptions& options) {
    State& state = *state_;
    const auto call = state.enter();
    if (state.busy) return {};
    const auto drawing = state.mark_busy();
    const detail::Zone zone(state.settings.profiler, "motes::draw_list");
    if (storage.output_ == nullptr)
        storage.output_ = detail::make_owned<detail::DrawOutput>().release();
    const detail::Frustum frustum(state.conventions.camera(camera), state.settings.depth_range);
    select(state.instances, options, state.listed);
    if (options.motion_vectors)
        state.draw_lists.history.update(state.instances, state.simulation.context().frames);
    if (state.gpu_backend) state.draw_lists.sort(state.listed, frustum, options.order);
    const auto on_gpu =
        state.accelerator->draw(state.listed, frustum, options.motion_vectors, state.remainder);
    state.draw_lists.build({state.listed, on_gpu, frustum, options, state.remainder},
                           *storage.output_);
    return storage.list();
}

std::optional<Bounds> World::bounds(Instance instance) const {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    const auto measuring = state_->mark_busy();
    const auto on_gpu = state_->accelerator->measure(*found, state_->remainder);
    const auto on_cpu = state_->draw_lists.bounds(*found, state_->remainder);
    if (!on_gpu && !on_cpu) return std::nullopt;
    return state_->conventions.out(
        detail::joined(on_gpu ? *on_gpu : *on_cpu, on_cpu ? *on_cpu : *on_gpu));
}

} // namespace motes
