#pragma once

#include "program/op.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace motes::detail {

/// The particles that the whole op list runs over at a time, so that they stay in the cache.
inline constexpr std::size_t chunk_size = 512;

/// The lanes of the widest target. A kernel reads and writes whole vectors, so each array has room
/// up to the next multiple of this.
inline constexpr std::size_t max_lanes = 16;

/// Where an operand lives. Those before `temporary` hold one number for all particles.
enum class Bank : std::uint8_t {
    constant,
    input,     ///< What the world says about the step: see compile/inputs.hpp.
    parameter, ///< The instance's parameters.
    table,     ///< The effect's tables: see table.hpp.
    uniform,   ///< Computed once for a run.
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

/// The addresses of the banks, for one chunk.
class Memory {
public:
    /// `stride` is the distance from one operand of the bank to the next, in floats.
    void bind(Bank bank, const float* data, std::size_t stride = 1) {
        // A program writes only to banks that its caller binds to writable memory.
        banks_[static_cast<std::size_t>(bank)] = {const_cast<float*>(data), stride};
    }

    [[nodiscard]] float* at(Operand operand) const {
        const Span& span = banks_[static_cast<std::size_t>(operand.bank)];
        return span.data + operand.index * span.stride;
    }

    /// The operand's value for one particle of the chunk.
    [[nodiscard]] float read(Operand operand, std::size_t particle = 0) const {
        return at(operand)[varies(operand.bank) ? particle : 0];
    }

    /// The same banks, with the temporaries and the columns from a later particle on.
    [[nodiscard]] Memory from(std::size_t particle) const {
        Memory later = *this;
        for (const Bank bank : {Bank::temporary, Bank::column})
            later.banks_[static_cast<std::size_t>(bank)].data += particle;
        return later;
    }

private:
    struct Span {
        float* data = nullptr;
        std::size_t stride = 0;
    };

    std::array<Span, bank_count> banks_{};
};

struct Instruction {
    Op op = Op::copy;
    std::uint8_t usage = Usages().size() - 1; ///< The one of `usages` that its inputs fit.
    std::uint8_t fetches = 1;                 ///< As in its `Signature`.
    std::uint32_t operands = 0; ///< Where its inputs, then its outputs, start in the program's.
};

/// The first of the op's `usages` that the inputs fit.
constexpr std::uint8_t usage_of(Op op, const Operand* inputs) {
    const auto fits = [inputs](Usage usage) {
        for (std::uint32_t rest = usage.steady | usage.varying; rest != 0; rest &= rest - 1) {
            const int i = std::countr_zero(rest);
            if (varies(inputs[i].bank) != ((usage.varying >> i & 1U) != 0)) return false;
        }
        return true;
    };
    const Usages& all = of_each_op<usages>[static_cast<std::size_t>(op)];
    return static_cast<std::uint8_t>(std::ranges::find_if(all, fits) - all.begin());
}

/// What a program takes from its caller's memory, and leaves there.
struct Footprint {
    struct Array {
        Operand place{};
        std::uint32_t slot = 0;
    };

    std::vector<Operand> scalars{}; ///< Inputs and parameters.
    std::uint32_t once_scalars = 0; ///< So many come first, and are those that `once` reads.
    std::uint32_t arrays = 0;       ///< That it touches, but for temporaries and records.
    std::vector<Array> read{};      ///< Those that it reads before it writes them.
    std::vector<Array> written{};
    /// For each operand, and then each result, that is such a scalar or array: which one it is.
    std::vector<std::uint32_t> slots{};
    std::vector<std::uint32_t> columns{}; ///< Those among the arrays, to fetch ahead.
    bool collides = false;
    /// Up to so many particles of an instance, it is cheaper to run the program in a `Convoy`.
    std::uint32_t most_in_convoy = 0;
};

/// A list of ops, ready to run.
struct Program {
    std::vector<Instruction> once{}; ///< Those that are the same for all particles.
    std::vector<Instruction> each{};
    std::vector<Operand> operands{};
    std::vector<float> constants{};
    std::vector<Operand> results{}; ///< Where the values that were asked for are after a run.
    Footprint footprint{};
    std::uint32_t uniforms = 0;
    std::uint32_t temporaries = 0;
};

} // namespace motes::detail
