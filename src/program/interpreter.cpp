#include "program/interpreter.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace motes::detail {
namespace {

void look_up(const Operand* operands, const Memory& memory, std::size_t count) {
    constexpr std::size_t width = signature(Op::look_up).outputs;
    std::array<float*, width> outputs{};
    for (std::size_t part = 0; part < width; ++part) outputs[part] = memory.at(operands[1 + part]);
    const float* rows = memory.at({Bank::table, 0});
    for (std::size_t i = 0; i < count; ++i) {
        const float* row = rows + width * static_cast<std::size_t>(memory.read(operands[0], i));
        for (std::size_t part = 0; part < width; ++part) outputs[part][i] = row[part];
    }
}

} // namespace

bool Interpreter::reserve(std::size_t uniforms, std::size_t temporaries) {
    remembers_ = false;
    const bool reserved =
        uniforms_.reserve(uniforms) && temporaries_.reserve(temporaries * chunk_stride);
    memory_.bind(Bank::uniform, uniforms_.data());
    memory_.bind(Bank::temporary, temporaries_.data(), chunk_stride);
    return reserved;
}

void Interpreter::begin(const Program& program) {
    program_ = &program;
    remembers_ = false;
    memory_.bind(Bank::constant, program.constants.data());
    for (const Instruction& instruction : program.once) {
        run_once(instruction.op, &program.operands[instruction.operands], memory_);
    }
}

void Interpreter::begin_again(const Program& program) {
    const Footprint& footprint = program.footprint;
    if (footprint.once_scalars > remembered_.size()) return begin(program);
    std::uint32_t changed = 0;
    for (std::size_t i = 0; i < footprint.once_scalars; ++i) {
        const auto bits = std::bit_cast<std::uint32_t>(*memory_.at(footprint.scalars[i]));
        changed |= std::exchange(remembered_[i], bits) ^ bits;
    }
    if (remembers_ && program_ == &program && changed == 0) return;
    begin(program);
    remembers_ = true;
}

// An op alone would either wait for memory or compute. Fetching as it goes, it does both at once.
void Interpreter::run(std::size_t count, Upcoming next, Stores stores) {
    constexpr std::size_t most_fetched = 32;
    std::array<const float*, most_fetched + max_op_fetches> upcoming;
    const std::vector<std::uint32_t>& touched = program_->footprint.columns;
    const std::size_t columns = next.first == nullptr ? 0 : std::min(touched.size(), most_fetched);
    for (std::size_t i = 0; i < columns; ++i) upcoming[i] = next.first + touched[i] * next.stride;
    std::fill_n(&upcoming[columns], max_op_fetches, temporaries_.data());

    const Kernels::Table& by_op = stores == Stores::cached ? kernels_->cached : kernels_->streaming;
    std::size_t fetched = 0;
    for (const Instruction& instruction : program_->each) {
        if (instruction.op == Op::collide) {
            surroundings_->collide(&program_->operands[instruction.operands], memory_, count);
            continue;
        }
        if (instruction.op == Op::look_up) {
            look_up(&program_->operands[instruction.operands], memory_, count);
            continue;
        }
        const Kernel kernel = by_op[static_cast<std::size_t>(instruction.op)][instruction.usage];
        kernel(&program_->operands[instruction.operands], memory_, count, &upcoming[fetched]);
        fetched = std::min(fetched + instruction.fetches, columns);
    }
}

} // namespace motes::detail
