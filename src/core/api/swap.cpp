#include "core/api/state.hpp"
#include "core/snapshot/saved_instance.hpp"

// Carries live instances over to another effect: each is saved, and restored as that effect's.
namespace motes {

using detail::InstanceState;

Status World::State::swap_effect(std::span<InstanceState* const> swapped,
                                 const CompiledEffect& effect) {
    const auto call = enter();
    const auto& program = detail::EffectProgram::of(effect);
    if (!program) return Error{"the effect has been moved from"};
    if (swapped.empty() || swapped[0]->effect->identity == program->identity) {
        for (InstanceState* instance : swapped) instance->played_as = program.get();
        return {};
    }
    for (InstanceState* instance : swapped) catch_up_if_asleep(*instance);
    budgets.carry_over(*swapped[0]->effect, *program);
    std::vector<std::byte> bytes;
    detail::ByteWriter out(bytes);
    detail::write_saved_effect(out, *swapped[0]->effect);
    for (InstanceState* instance : swapped) {
        accelerator->move_to_cpu(*instance);
        detail::write_instance(out, *instance);
    }
    detail::ByteReader in(out.finish());
    const detail::Migration migration(
        program, detail::read_outline(detail::read_saved_effect(in, false), in));

    detail::InstanceTable& table = instances.reserve(program, swapped.size());
    const std::size_t first = table.rows().size();
    const detail::Finally undo([&] { // Those that have taken over have handles.
        for (std::size_t row = table.rows().size(); row-- > first;) {
            if (table.rows()[row].handle) break;
            release_blocks(table.rows()[row]);
            table.remove(table.rows()[row]);
        }
    });
    for (std::size_t i = 0; i < swapped.size() && !in.fault(); ++i)
        detail::read_instance(in, migration, table.add(), simulation);
    if (in.fault()) return *in.fault();
    for (std::size_t i = 0; i < swapped.size(); ++i) {
        InstanceState& successor = table.rows()[first + i];
        successor.played_as = program.get();
        accelerator->forget(*swapped[i]);
        simulation.count({.died = counts_of(*swapped[i]).live - counts_of(successor).live});
        release_blocks(*swapped[i]);
        instances.move(*swapped[i], successor);
    }
    return {};
}

Status World::swap_effect(Instance instance, const CompiledEffect& effect) {
    InstanceState* found = state_->find(instance);
    return found != nullptr ? state_->swap_effect({&found, 1}, effect) : state_->unusable_error();
}

Status World::swap_effect(const CompiledEffect& old, const CompiledEffect& effect) {
    const auto call = state_->enter();
    if (state_->busy) return state_->unusable_error();
    const auto& program = detail::EffectProgram::of(old);
    detail::Array<InstanceState*> swapped;
    if (detail::InstanceTable* table = program ? state_->instances.find(*program) : nullptr) {
        for (InstanceState& instance : table->rows()) {
            const bool is_old =
                instance.played_as == nullptr || instance.played_as == program.get();
            if (instance.effect != nullptr && is_old) swapped.push_back(&instance);
        }
    }
    return state_->swap_effect(swapped, effect);
}

} // namespace motes
