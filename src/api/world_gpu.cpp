#include "api/state.hpp"

// The calls by which the host asks about the GPU.
namespace motes {

std::vector<Status> World::prepare_for_gpu(const CompiledEffect& effect) {
    const auto& program = detail::EffectProgram::of(effect);
    if (state_->busy || !program) return {};
    return state_->accelerator->prepare(program);
}

Status World::runs_on_gpu(Instance instance, std::size_t emitter) const {
    const detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return Error{"the instance is not playing"};
    if (emitter >= found->emitters.size()) return Error{"the effect has no such emitter"};
    if (found->backend != Backend::gpu) return Error{"the instance was played on the CPU"};
    return state_->accelerator->verdict(*found, emitter);
}

void World::wait_for_gpu() {
    if (!state_->busy) state_->accelerator->wait();
}

} // namespace motes
