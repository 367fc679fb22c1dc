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

struct Transfer {
    const float* from;
    float* to;
};

// With the arrays in the inner loop, only one branch depends on the number of rows.
void copy_rows(const Transfer* transfers, std::size_t count, std::size_t rows) {
    for (std::size_t row = 0; row < rows; row += copy_block) {
        for (const Transfer* each = transfers; each != transfers + count; ++each)
            std::memcpy(each->to + row, each->from + row, copy_block * sizeof(float));
    }
}

} // namespace

// Costs are counted in numbers copied.
std::uint32_t Convoy::most_worth_carrying(const Program& program, const Footprint& footprint) {
    constexpr std::size_t op_cost = 64;
    constexpr std::size_t member_cost = 3 * op_cost;
    const bool exchanges = std::ranges::any_of(
        footprint.arrays, [](const auto& each) { return each.place.bank == Bank::exchange; });
    if (exchanges || footprint.scalars.size() > most_scalars ||
        footprint.arrays.size() > most_arrays || program.uniforms > most_arrays) {
        return 0;
    }
    std::size_t row_cost = 1 + (footprint.scalars.size() + program.once.size()) / 4;
    for (const Footprint::Array& each : footprint.arrays)
        row_cost += (each.read ? 1 : 0) + (each.written ? 1 : 0);
    const std::size_t saved = program.each.size() * op_cost;
    if (saved <= member_cost) return 0;
    return static_cast<std::uint32_t>(std::min((saved - member_cost) / row_cost, chunk_size / 4));
}

void Convoy::add(const Program& program, const Memory& from, std::size_t rows) {
    const Footprint& footprint = program.footprint;
    const std::size_t scalars = footprint.scalars.size();
    if (members_.empty()) {
        members_.reserve(most_members);
        if (!scalars_.reserve(most_members * scalars + 1) ||
            !arrays_.reserve((footprint.arrays.size() + scalars) * Interpreter::chunk_stride)) {
            throw std::bad_alloc();
        }
        program_ = &program;
        tables_ = from.at({Bank::table, 0});
    }
    const float* firsts = scalars_.data();
    float* own = scalars_.data() + members_.size() * scalars;
    std::uint64_t differing = 0;
    for (std::size_t i = scalars; i-- > 0;) {
        own[i] = *from.at(footprint.scalars[i]);
        const bool differs =
            std::bit_cast<std::uint32_t>(own[i]) != std::bit_cast<std::uint32_t>(firsts[i]);
        differing = 2 * differing + (differs ? 1 : 0);
    }
    differing_ |= differing;

    std::array<Transfer, most_arrays> transfers;
    std::size_t count = 0;
    float* to = array(0) + rows_;
    for (const Footprint::Array& each : footprint.arrays) {
        if (each.read) transfers[count++] = {from.at(each.place), to};
        to += Interpreter::chunk_stride;
    }
    copy_rows(transfers.data(), count, rows);
    members_.push_back(rows);
    rows_ += rows;
}

void Convoy::run(Interpreter& interpreter) {
    widen();
    // `find_spent` reads whole groups, which for the last member go past a temporary's end.
    if (!interpreter.reserve(wide_.uniforms, wide_.temporaries + 1)) throw std::bad_alloc();
    spread_scalars();
    Memory& memory = interpreter.memory();
    memory.bind(Bank::input, scalars_.data());
    memory.bind(Bank::table, tables_);
    memory.bind(Bank::column, arrays_.data(), Interpreter::chunk_stride);
    interpreter.begin(wide_);
    interpreter.run(rows_);
}

void Convoy::unload(std::size_t first, std::size_t rows, float* columns, std::size_t stride) const {
    std::array<Transfer, most_arrays> transfers;
    std::size_t count = 0;
    const float* from = array(0) + first;
    for (const Footprint::Array& each : program_->footprint.arrays) {
        if (each.written) transfers[count++] = {from, columns + each.place.index * stride};
        from += Interpreter::chunk_stride;
    }
    copy_rows(transfers.data(), count, rows);
}

void Convoy::clear() {
    members_.clear();
    rows_ = 0;
    differing_ = 0;
}

void Convoy::spread_scalars() const {
    const Footprint& footprint = program_->footprint;
    const float* own = scalars_.data();
    float* first = array(footprint.arrays.size());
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
        return {Bank::column, static_cast<std::uint32_t>(program_->footprint.arrays.size()) + slot};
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
        instruction.usual = is_usual(instruction.op, &wide_.operands[instruction.operands]);
        list.push_back(instruction);
    };
    for (const Instruction& instruction : program.once) {
        const Signature shape = signature(instruction.op);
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
        const Signature shape = signature(instruction.op);
        widen_operands(instruction.operands, std::size_t{shape.inputs} + shape.outputs);
        keep(wide_.each, instruction);
    }
    for (std::size_t i = 0; i < program.results.size(); ++i)
        wide_.results[i] = widened(program.results[i], slots[program.operands.size() + i]);
}

} // namespace motes::detail
