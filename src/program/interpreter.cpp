#include "program/interpreter.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <new>

namespace motes::detail {

void Interpreter::reserve_temporaries(std::size_t count) {
    const std::size_t before = temporaries_.size();
    if ((count + 1) * chunk_stride <= before) return;
    if (!temporaries_.reserve((count + 1) * chunk_stride)) throw std::bad_alloc();
    // Lanes that hold no particle are computed too, and subnormal rubbish would slow them.
    std::fill(temporaries_.data() + before, temporaries_.data() + temporaries_.size(), 0.0F);
    memory_.bind_dense(Bank::temporary, temporaries_.data(), chunk_stride);
}

void Interpreter::prepare_to_gather(const Program& program) {
    if (compared_ == &program) return;
    const std::size_t scalars = program.footprint.scalars.size();
    reserve_temporaries(InstancedProgram::lanes_of(program, scalars));
    differs_.assign(scalars, 0);
    is_rewritten_ = false;
    compared_ = &program;
}

void Interpreter::take_up(const Program& program, std::span<const Instruction> once,
                          const Operand* operands) {
    if (!uniforms_.reserve(program.uniforms)) throw std::bad_alloc();
    program_ = &program;
    memory_.scalars.bind(Bank::uniform, uniforms_.data());
    memory_.scalars.bind(Bank::constant, program.constants.data());
    for (const Instruction& instruction : once)
        run_once(instruction.op, operands + instruction.operands, memory_.scalars);
}

void Interpreter::begin(const Program& program) {
    is_instanced_ = false;
    reserve_temporaries(program.temporaries);
    take_up(program, program.once, program.operands.data());
}

void Interpreter::begin_instanced(const Program& program, std::size_t instances) {
    if (!is_rewritten_) instanced_.rewrite(program, differs_);
    is_rewritten_ = is_instanced_ = true;
    reserve_temporaries(instanced_.temporaries);
    take_up(program, instanced_.once, instanced_.operands.data());
    run_ops(instanced_.per_instance, instanced_.operands.data(), blocks_for(instances), nullptr,
            Stores::cached);
}

void Interpreter::run(std::size_t blocks, std::span<const Broadcast> instances,
                      float* const* upcoming, Stores stores) {
    if (!is_instanced_)
        return run_ops(program_->each, program_->operands.data(), blocks, upcoming, stores);
    for (const auto [lanes, rows] : instanced_.broadcasts)
        kernels_->broadcast(temporary(lanes), instances, temporary(rows));
    run_ops(instanced_.each, instanced_.operands.data(), blocks, upcoming, stores);
}

// An op alone would either wait for memory or compute, so the upcoming blocks are prefetched as the
// ops go: by the one that does nearly all the work, or else a few before each.
void Interpreter::run_ops(std::span<const Instruction> ops, const Operand* operands,
                          std::size_t blocks, float* const* upcoming, Stores stores) {
    const Kernels::Table& by_op = stores == Stores::cached ? kernels_->cached : kernels_->streaming;
    const Footprint& footprint = program_->footprint;
    const bool is_shared = upcoming != nullptr && ops.size() >= fewest_ops_to_share;
    const Upcoming own{upcoming,
                       upcoming != nullptr && !is_shared ? footprint.offsets.data() : nullptr};
    const std::span offsets = std::span(footprint.offsets).first(footprint.columns.size());
    std::size_t credit = 0;
    for (const Instruction& instruction : ops) {
        for (credit += is_shared ? blocks : 0; credit >= ops.size();
             credit -= ops.size(), ++upcoming) {
            for (const std::uint32_t offset : offsets) hwy::Prefetch(*upcoming + offset);
        }
        const Operand* first = operands + instruction.operands;
        if (instruction.op == Op::collide) {
            handler_->collide(first);
        } else if (instruction.op == Op::look_up) {
            look_up(first, blocks);
        } else {
            by_op[static_cast<std::size_t>(instruction.op)][instruction.form](first, memory_,
                                                                              blocks, own);
        }
    }
}

void Interpreter::look_up(const Operand* operands, std::size_t blocks) const {
    constexpr std::size_t width = signature(Op::look_up).outputs;
    const float* tables = &memory_.scalars[{Bank::table, 0}];
    for (std::size_t block = 0; block < blocks; ++block) {
        const Values rows = varies(operands[0].bank)
                                ? Values{memory_.array(operands[0])[block], ~std::size_t{0}}
                                : values(operands[0]);
        std::array<float*, width> outputs{};
        for (std::size_t part = 0; part < width; ++part)
            outputs[part] = memory_.array(operands[1 + part])[block];
        for (std::size_t i = 0; i < block_rows; ++i) {
            const float* row = tables + width * static_cast<std::size_t>(rows[i]);
            for (std::size_t part = 0; part < width; ++part) outputs[part][i] = row[part];
        }
    }
}

} // namespace motes::detail
