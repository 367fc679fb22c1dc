#include "program/convoy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>

namespace motes::detail {
namespace {

/// Rows are copied so many at a time. What goes past a member's end is padding, or is overwritten
/// by the next member.
constexpr std::size_t copy_block = 8;
static_assert(copy_block <= max_lanes);

void copy_rows(const float* from, std::size_t rows, float* to) {
    std::memcpy(to, from, copy_block * sizeof(float));
    for (std::size_t row = copy_block; row < rows; row += copy_block)
        std::memcpy(to + row, from + row, copy_block * sizeof(float));
}

} // namespace

// Costs are counted in numbers copied.
std::uint32_t Convoy::most_worth_carrying(const Program& program, const Footprint& footprint) {
    constexpr std::size_t op_cost = 64;
    constexpr std::size_t member_cost = 3 * op_cost;
    const auto is_exchanged = [](const auto& each) { return each.place.bank == Bank::exchange; };
    if (std::ranges::any_of(footprint.read, is_exchanged) ||
        std::ranges::any_of(footprint.written, is_exchanged) ||
        footprint.scalars.size() > most_scalars ||
        footprint.arrays + program.uniforms > most_arrays) {
        return 0;
    }
    const std::size_t row_cost = 1 + footprint.read.size() + footprint.written.size() +
                                 (footprint.scalars.size() + program.once.size()) / 4;
    const std::size_t saved = program.each.size() * op_cost;
    if (saved <= member_cost) return 0;
    return static_cast<std::uint32_t>(std::min((saved - member_cost) / row_cost, most_rows));
}

void Convoy::add(const Program& program, const Memory& from, std::size_t rows) {
    const Footprint& footprint = program.footprint;
    const std::size_t scalars = footprint.scalars.size();
    if (members_.empty()) {
        members_.reserve(most_members);
        if (!scalars_.reserve(most_members * scalars + 1) ||
            !arrays_.reserve((footprint.arrays + scalars) * Interpreter::chunk_stride)) {
            throw std::bad_alloc();
        }
        program_ = &program;
        tables_ = from.at({Bank::table, 0});
    }
    const float* inputs = from.at({Bank::input, 0});
    const float* parameters = from.at({Bank::parameter, 0});
    float* own = scalars_.data() + members_.size() * scalars;
    for (const auto [bank, index] : footprint.scalars)
        *own++ = (bank == Bank::input ? inputs : parameters)[index];
    float* first = array(0) + rows_;
    for (const auto [place, slot] : footprint.read)
        copy_rows(from.at(place), rows, first + slot * Interpreter::chunk_stride);
    members_.push_back(rows);
    rows_ += rows;
}

void Convoy::run(Interpreter& interpreter) {
    compare_scalars();
    widen();
    // It is enough for any scalars that may come to differ. `find_spent` reads whole groups, which
    // for the last member go past a temporary's end.
    if (!interpreter.reserve(wide_.uniforms, program_->temporaries + program_->uniforms + 1))
        throw std::bad_alloc();
    spread_scalars();
    Memory& memory = interpreter.memory();
    memory.bind(Bank::input, scalars_.data());
    memory.bind(Bank::table, tables_);
    memory.bind(Bank::column, arrays_.data(), Interpreter::chunk_stride);
    interpreter.begin(wide_);
    interpreter.run(rows_);
}

void Convoy::unload(std::size_t first, std::size_t rows, float* columns, std::size_t stride) const {
    const float* own = array(0) + first;
    for (const auto [place, slot] : program_->footprint.written)
        copy_rows(own + slot * Interpreter::chunk_stride, rows, columns + place.index * stride);
}

void Convoy::clear() {
    members_.clear();
    rows_ = 0;
}

void Convoy::compare_scalars() {
    const std::size_t count = program_->footprint.scalars.size();
    const float* firsts = scalars_.data();
    std::array<std::uint32_t, most_scalars> changes{};
    for (std::size_t member = 1; member < members_.size(); ++member) {
        for (std::size_t i = 0; i < count; ++i) {
            changes[i] |= std::bit_cast<std::uint32_t>(firsts[member * count + i]) ^
                          std::bit_cast<std::uint32_t>(firsts[i]);
        }
    }
    differing_ = 0;
    for (std::size_t i = 0; i < count; ++i) differing_ |= std::uint64_t{changes[i] != 0} << i;
}

void Convoy::spread_scalars() const {
    const Footprint& footprint = program_->footprint;
    const float* own = scalars_.data();
    float* first = array(footprint.arrays);
    for (const std::size_t rows : members_) {
        for (std::size_t row = 0; row < rows; row += copy_block) {
            for (std::uint64_t rest = differing_; rest != 0; rest &= rest - 1) {
                const auto i = static_cast<std::size_t>(std::countr_zero(rest));
                std::fill_n(first + i * Interpreter::chunk_stride + row, copy_block, float{own[i]});
            }
        }
        own += footprint.scalars.size();
        first += rows;
    }
}

// The scalars that all members share are read from the first member's.
Operand Convoy::widened(Operand operand, std::uint32_t slot) const {
    switch (operand.bank) {
    case Bank::input:
    case Bank::parameter:
        if ((differing_ >> slot & 1U) == 0) return {Bank::input, slot};
        return {Bank::column, program_->footprint.arrays + slot};
    case Bank::uniform: return uniforms_[operand.index];
    case Bank::column:
    case Bank::birth: return {Bank::column, slot};
    default: return operand;
    }
}

void Convoy::widen() {
    const Program& program = *program_;
    const std::vector<std::uint32_t>& slots = program.footprint.slots;
    wide_.once.clear();
    wide_.each.clear();
    wide_.once.reserve(program.once.size());
    wide_.each.reserve(program.once.size() + program.each.size());
    wide_.operands.resize(program.operands.size());
    wide_.results.resize(program.results.size());
    wide_.constants = program.constants;
    wide_.uniforms = program.uniforms;
    wide_.temporaries = program.temporaries;
    uniforms_.resize(program.uniforms);

    // Returns whether any of them varies.
    const auto widen_operands = [&](std::size_t first, std::size_t count) {
        bool any = false;
        for (std::size_t i = first; i < first + count; ++i) {
            wide_.operands[i] = widened(program.operands[i], slots[i]);
            any = any || varies(wide_.operands[i].bank);
        }
        return any;
    };
    const auto keep = [&](std::vector<Instruction>& list, Instruction instruction) {
        instruction.usage = usage_of(instruction.op, &wide_.operands[instruction.operands]);
        list.push_back(instruction);
    };
    for (const Instruction& instruction : program.once) {
        const Signature shape = of_each_op<signature>[static_cast<std::size_t>(instruction.op)];
        const bool varying = widen_operands(instruction.operands, shape.inputs);
        for (std::size_t i = 0; i < shape.outputs; ++i) {
            const std::size_t at = instruction.operands + shape.inputs + i;
            const Operand output = program.operands[at];
            wide_.operands[at] = varying ? Operand{Bank::temporary, wide_.temporaries++} : output;
            uniforms_[output.index] = wide_.operands[at];
        }
        keep(varying ? wide_.each : wide_.once, instruction);
    }
    for (const Instruction& instruction : program.each) {
        const Signature shape = of_each_op<signature>[static_cast<std::size_t>(instruction.op)];
        widen_operands(instruction.operands, std::size_t{shape.inputs} + shape.outputs);
        keep(wide_.each, instruction);
    }
    for (std::size_t i = 0; i < program.results.size(); ++i)
        wide_.results[i] = widened(program.results[i], slots[program.operands.size() + i]);
}

} // namespace motes::detail
