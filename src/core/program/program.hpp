#pragma once

#include "core/program/op.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace motes::detail {

/// A block has so many rows of each column, side by side: a cache line, and the widest vector.
inline constexpr std::size_t block_rows = 16;

/// A chunk is the blocks that the whole op list runs over at a time, so that they stay in the
/// cache.
inline constexpr std::size_t chunk_blocks = 32;
inline constexpr std::size_t chunk_size = chunk_blocks * block_rows;

/// The floats from one dense array of a chunk to the next. The extra vector takes what is written
/// past the end, and keeps the arrays from sharing cache sets.
inline constexpr std::size_t chunk_stride = chunk_size + block_rows;

constexpr std::size_t blocks_for(std::size_t rows) {
    return (rows + block_rows - 1) / block_rows;
}

/// Where an operand lives. Those before `temporary` hold one number for each instance.
enum class Bank : std::uint8_t {
    constant,
    input,     ///< What the world says about the step: see compile/inputs.hpp.
    parameter, ///< The instance's parameters.
    table,     ///< The effect's tables: see table.hpp.
    uniform,   ///< Computed from those alone.
    temporary, ///< Computed for each chunk.
    column,    ///< The particles' stored attributes.
    birth,     ///< What the world says about each birth.
    exchange,  ///< What one part of a step leaves for the world, or finds there.
    record,    ///< Draw records.
};

inline constexpr std::size_t bank_count = static_cast<std::size_t>(Bank::record) + 1;

constexpr bool varies(Bank bank) {
    return bank >= Bank::temporary;
}

struct Operand {
    Bank bank = Bank::constant;
    std::uint32_t index = 0;

    bool operator==(const Operand&) const = default;
};

/// How an op finds its operands' rows.
enum class Addressing : std::uint8_t {
    scattered, ///< By the address of each block. That fits any operands.
    dense,     ///< None is in a stored block.
    leading,   ///< As `Signature::leading` says. No output is in any other column.
};

inline constexpr std::size_t addressing_count = 3;
inline constexpr std::size_t form_count = addressing_count * Usages().size();

/// Which of an op's kernels runs it.
struct KernelForm {
    std::uint8_t usage = Usages().size() - 1; ///< The first of the op's `usages` that fits.
    Addressing addressing = Addressing::scattered;

    [[nodiscard]] constexpr std::size_t index() const {
        return addressing_count * usage + static_cast<std::size_t>(addressing);
    }
};

struct Instruction {
    Op op = Op::copy;
    KernelForm form{};
    std::uint32_t operands = 0; ///< Where its inputs, then its outputs, start in the program's.
};

constexpr KernelForm form_of(Op op, const Operand* operands) {
    const auto fits = [operands](Usage usage) {
        for (std::uint32_t rest = usage.steady | usage.varying; rest != 0; rest &= rest - 1) {
            const int i = std::countr_zero(rest);
            if (varies(operands[i].bank) != ((usage.varying >> i & 1U) != 0)) return false;
        }
        return true;
    };
    const Usages& all = of_each_op<usages>[static_cast<std::size_t>(op)];
    const Signature shape = of_each_op<signature>[static_cast<std::size_t>(op)];
    const auto usage = static_cast<std::uint8_t>(std::ranges::find_if(all, fits) - all.begin());
    bool leads = shape.leading != 0;
    for (std::uint32_t i = 0; i < shape.leading; ++i)
        leads = leads && operands[i] == Operand{Bank::column, i};
    for (std::uint32_t i = 0; i < shape.outputs; ++i) {
        const Operand output = operands[shape.inputs + i];
        leads =
            leads && (i < shape.in_place() ? output == operands[i] : output.bank != Bank::column);
    }
    if (leads) return {usage, Addressing::leading};
    const bool has_column = std::any_of(operands, operands + shape.inputs + shape.outputs,
                                        [](Operand it) { return it.bank == Bank::column; });
    return {usage, has_column ? Addressing::scattered : Addressing::dense};
}

/// What a program reads of its caller's memory.
struct Footprint {
    static constexpr std::uint32_t no_slot = ~0U;
    static constexpr std::uint32_t last_bit = 63;

    std::vector<Operand> scalars{}; ///< Inputs and parameters.
    std::uint64_t inputs = 0; ///< A bit for each of those inputs. The last is for all the rest.
    /// For each operand, and then each result: its index among `scalars`, or for a uniform its own
    /// index past those.
    std::vector<std::uint32_t> slots{};
    std::vector<std::uint32_t> columns{}; ///< That it touches.
};

/// A list of ops, ready to run.
struct Program {
    std::vector<Instruction> once{}; ///< Those that are the same for all particles.
    std::vector<Instruction> each{};
    std::vector<Operand> operands{};
    std::vector<float> constants{};
    /// Where the values that were asked for are after a run. None is in a column.
    std::vector<Operand> results{};
    Footprint footprint{};
    std::uint32_t uniforms = 0;
    std::uint32_t temporaries = 0;
};

} // namespace motes::detail
