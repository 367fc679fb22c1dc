#include "program/interpreter.hpp"

namespace motes::detail {

bool Interpreter::reserve(std::size_t uniforms, std::size_t temporaries) {
    const bool reserved =
        uniforms_.reserve(uniforms) && temporaries_.reserve(temporaries * chunk_stride);
    memory_.bind(Bank::uniform, uniforms_.data());
    memory_.bind(Bank::temporary, temporaries_.data(), chunk_stride);
    return reserved;
}

void Interpreter::begin(const Program& program) {
    program_ = &program;
    work_ += (program.once.size() + 1) * call_work;
    memory_.bind(Bank::constant, program.constants.data());
    for (const Instruction& instruction : program.once) {
        run_once(instruction.op, &program.operands[instruction.operands], memory_);
    }
}

void Interpreter::run(std::size_t count) {
    work_ += program_->each.size() * (count + call_work);
    for (const Instruction& instruction : program_->each) {
        const auto& kernels = instruction.steady ? kernels_->steady : kernels_->general;
        const Kernel kernel = kernels[static_cast<std::size_t>(instruction.op)];
        kernel(&program_->operands[instruction.operands], memory_, count);
    }
}

} // namespace motes::detail
