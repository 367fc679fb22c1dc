#include "core/program/instanced.hpp"

#include "core/program/graph.hpp"

namespace motes::detail {

void InstancedProgram::rewrite(const Program& program, std::span<const std::uint8_t> differs) {
    const std::vector<std::uint32_t>& slots = program.footprint.slots;
    places_.assign(differs.size() + program.uniforms, {shared, shared});
    for (std::size_t i = 0; i < differs.size(); ++i) {
        if (differs[i] != 0) places_[i].lanes = lanes_of(program, i);
    }
    rewritten.temporaries = lanes_of(program, differs.size());
    rewritten.operands.assign(program.operands.begin(), program.operands.end());
    split_once(program);

    broadcasts.clear();
    broadcasts.reserve(places_.size());
    rewritten.each.assign(program.each.begin(), program.each.end());
    for (Instruction& instruction : rewritten.each) {
        const std::uint32_t before = instruction.operands;
        bool is_changed = false;
        for (std::size_t i = before; i < before + signature_of(instruction.op).inputs; ++i) {
            if (slots[i] == Footprint::no_slot || places_[slots[i]].lanes == shared) continue;
            rewritten.operands[i] = by_row(rewritten.operands[i], slots[i]);
            is_changed = true;
        }
        if (is_changed) instruction.form = form_of(instruction.op, &rewritten.operands[before]);
    }
    instance_results.assign(program.results.begin(), program.results.end());
    rewritten.results = instance_results;
    for (std::size_t i = 0; i < rewritten.results.size(); ++i) {
        const std::uint32_t slot = slots[rewritten.operands.size() + i];
        instance_results[i] = by_instance(rewritten.results[i], slot);
        rewritten.results[i] = by_row(rewritten.results[i], slot);
    }
}

void InstancedProgram::split_once(const Program& program) {
    const std::vector<std::uint32_t>& slots = program.footprint.slots;
    for (Array<Instruction>* list : {&rewritten.once, &per_instance}) {
        list->clear();
        list->reserve(program.once.size());
    }
    for (Instruction instruction : program.once) {
        const Signature shape = signature_of(instruction.op);
        const std::size_t first_output = instruction.operands + shape.inputs;
        bool any_differs = false;
        for (std::size_t i = instruction.operands; i < first_output; ++i) {
            rewritten.operands[i] = by_instance(rewritten.operands[i], slots[i]);
            any_differs = any_differs || varies(rewritten.operands[i].bank);
        }
        if (!any_differs) {
            rewritten.once.push_back(instruction);
            continue;
        }
        for (std::size_t i = first_output; i < first_output + shape.outputs; ++i) {
            places_[slots[i]].lanes = rewritten.temporaries;
            rewritten.operands[i] = {Bank::temporary, rewritten.temporaries++};
        }
        instruction.form = form_of(instruction.op, &rewritten.operands[instruction.operands]);
        per_instance.push_back(instruction);
    }
}

Operand InstancedProgram::by_instance(Operand operand, std::uint32_t slot) const {
    if (slot == Footprint::no_slot || places_[slot].lanes == shared) return operand;
    return {Bank::temporary, places_[slot].lanes};
}

Operand InstancedProgram::by_row(Operand operand, std::uint32_t slot) {
    if (slot == Footprint::no_slot || places_[slot].lanes == shared) return operand;
    Copy& place = places_[slot];
    if (place.rows == shared) {
        place.rows = rewritten.temporaries++;
        broadcasts.push_back(place);
    }
    return {Bank::temporary, place.rows};
}

} // namespace motes::detail
