#include "draw/painter.hpp"

#include <algorithm>

namespace motes::detail {

static_assert(sizeof(Billboard) == record_words * sizeof(float));

/// From this many records on, they would leave the cache before a renderer read them.
constexpr std::size_t least_streamed = 200'000;

DrawList Painter::paint(std::span<InstanceState* const> instances, double remainder,
                        Simulator& simulator) {
    count_ = 0;
    batches_.clear();
    effects_.clear();
    room_ = simulator.room();
    while (!instances.empty()) {
        const std::shared_ptr<const EffectProgram>& effect = instances.front()->effect;
        const auto end = std::ranges::find_if(
            instances, [&](const InstanceState* other) { return other->effect != effect; });
        const std::span alike(instances.begin(), end);
        instances = instances.subspan(alike.size());
        effects_.push_back(effect);
        for (std::size_t i = 0; i < effect->emitters.size(); ++i) {
            if (effect->emitters[i].draw.type == DrawType::none) continue;
            const std::size_t before = count_;
            for (const InstanceState* instance : alike) {
                paint_emitter(*instance, instance->emitters[i], remainder, simulator);
            }
            close_batch(effect->emitters[i], count_ - before);
        }
    }
    // Only now has the array stopped growing.
    const float* data = records_.data();
    for (Batch& batch : batches_) {
        batch.data = data;
        data += batch.count * record_words;
    }
    return {batches_};
}

void Painter::paint_emitter(const InstanceState& instance, const EmitterState& emitter,
                            double remainder, Simulator& simulator) {
    const double behind = instance.behind(remainder);
    const bool ahead = behind > step_tolerance;
    const bool may_give_birth = (ahead || instance.steps == 0) && !instance.stopped &&
                                !emitter.schedule.finished &&
                                emitter.program->spawn_callbacks.empty();
    if (emitter.store.size() == 0 && !may_give_birth) return;

    Machine& machine = simulator.machine();
    simulator.enter(instance, {ahead ? behind : 0, instance.shown}, BodyView::ahead);
    machine.set_seed(emitter.seed);
    pack(ahead ? emitter.particles->draw_ahead : emitter.particles->draw, emitter.store, machine);
    if (!may_give_birth) return;
    room_ -= simulator.preview_births(emitter, room_, unborn_);
    pack(emitter.particles->draw, unborn_, machine);
}

void Painter::pack(const Program& program, const Store& store, Machine& machine) {
    if (store.size() == 0) return;
    const std::size_t needed = (count_ + store.size() + max_lanes) * record_words;
    if (needed > records_.size() && !records_.reserve(needed + needed / 8)) return;
    machine.begin(program);
    const bool streaming = store.size() >= least_streamed;
    for (std::size_t row = store.first(); row < store.end();) {
        // Streaming starts on a cache line, which holds two records.
        const bool aligning = streaming && count_ % 2 != 0;
        const std::size_t count = aligning ? 1 : std::min(chunk_size, store.end() - row);
        machine.interpreter().memory().bind(Bank::record, records_.data() + count_ * record_words);
        machine.run(store, row, count, row + count,
                    streaming && !aligning ? Stores::streaming : Stores::cached);
        row += count;
        count_ += count;
    }
    if (streaming) machine.interpreter().kernels().finish_streaming();
}

void Painter::close_batch(const EmitterProgram& emitter, std::size_t count) {
    if (count == 0) return;
    if (!batches_.empty()) {
        Batch& last = batches_.back();
        if (last.texture->id == emitter.texture.id && last.blend == emitter.draw.blend &&
            last.size_unit == emitter.draw.size_unit) {
            last.count += count;
            return;
        }
    }
    batches_.push_back({.texture = &emitter.texture,
                        .blend = emitter.draw.blend,
                        .size_unit = emitter.draw.size_unit,
                        .count = count});
}

} // namespace motes::detail
