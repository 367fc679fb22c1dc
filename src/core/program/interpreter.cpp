#include "core/program/interpreter.hpp"

#include <hwy/cache_control.h>

namespace motes::detail {

void Interpreter::reserve_temporaries(std::size_t count) {
    if ((count + 1) * chunk_stride <= temporaries_.size()) return;
    // Lanes that hold no particle are computed too, and subnormal rubbish would slow them.
    temporaries_.resize((count + 1) * chunk_stride, 0.0F);
    memory_.bind_dense(Bank::temporary, temporaries_.data(), chunk_stride);
}

void Interpreter::begin(const Program& program, std::size_t differing) {
    const auto take_up = [&](const auto& code) {
        each_ = code.each;
        operands_ = code.operands.data();
        results_ = code.results.data();
        reserve_temporaries(code.temporaries);
        memory_.scalars.bind(Bank::uniform, at_least(program.uniforms, uniforms_));
        memory_.scalars.bind(Bank::constant, program.constants.data());
        for (const Instruction& instruction : code.once)
            run_once(instruction.op, operands_ + instruction.operands, memory_.scalars);
    };
    program_ = &program;
    is_instanced_ = differing != 0;
    if (!is_instanced_) return take_up(program);
    if (!is_rewritten_) instanced_.rewrite(program, differs_);
    is_rewritten_ = true;
    take_up(instanced_.rewritten);
    run_ops(instanced_.per_instance, blocks_for(differing), nullptr, Stores::cached);
}

void Interpreter::run(std::size_t blocks, std::span<const Broadcast> instances,
                      float* const* upcoming, Stores stores) {
    for (const auto [lanes, rows] :
         std::span(instanced_.broadcasts.data(), is_instanced() ? instanced_.broadcasts.size() : 0))
        kernels_->broadcast(temporary(lanes), instances, temporary(rows));
    run_ops(each_, blocks, upcoming, stores);
}

// An op alone would either wait for memory or compute, so the upcoming blocks are prefetched as the
// ops go: by the one that does nearly all the work, or else a few before each.
void Interpreter::run_ops(std::span<const Instruction> ops, std::size_t blocks,
                          float* const* upcoming, Stores stores) {
    const Kernels::Table& by_op = stores == Stores::cached ? kernels_->cached : kernels_->streaming;
    const bool is_shared = upcoming != nullptr && ops.size() >= fewest_ops_to_share;
    const Upcoming own{is_shared ? nullptr : upcoming, program_->footprint.columns};
    const bool is_dense = memory_.has_dense_columns();
    std::size_t credit = 0;
    for (const Instruction& instruction : ops) {
        for (credit += is_shared ? blocks : 0; credit >= ops.size();
             credit -= ops.size(), ++upcoming) {
            for (const std::uint32_t column : own.columns)
                hwy::Prefetch(*upcoming + column * block_rows);
        }
        const Operand* first = operands_ + instruction.operands;
        if (instruction.op == Op::collide) {
            handler_->collide(first);
        } else if (instruction.op == Op::look_up) {
            kernels_->look_up(first, memory_, blocks);
        } else {
            const KernelForm form =
                is_dense ? KernelForm{instruction.form.usage, Addressing::dense} : instruction.form;
            by_op[static_cast<std::size_t>(instruction.op)][form.index()](first, memory_, blocks,
                                                                          own);
        }
    }
}

} // namespace motes::detail
