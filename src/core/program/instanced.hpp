#pragma once

#include "core/memory/array.hpp"
#include "core/program/program.hpp"

#include <cstdint>
#include <span>

namespace motes::detail {

/// A program, rewritten for a chunk whose instances differ in some of its inputs and parameters.
///
/// Each of those is an array with a lane for each instance, and so is all that `Program::once`
/// computes from them. What the particles' ops read of that is broadcast to their rows. Every
/// number goes through the same ops as it would alone, and so gets the same bits.
class InstancedProgram {
public:
    /// From one temporary, with a lane for each instance, to another.
    struct Copy {
        std::uint32_t lanes;
        std::uint32_t rows;
    };

    /// The temporary that has the lanes of one of the footprint's scalars.
    [[nodiscard]] static std::uint32_t lanes_of(const Program& program, std::size_t scalar) {
        return program.temporaries + static_cast<std::uint32_t>(scalar);
    }

    /// `differs` has a flag for each of those scalars. It keeps its memory.
    void rewrite(const Program& program, std::span<const std::uint8_t> differs);

    /// As in a `Program`. The results are by row.
    struct {
        Array<Instruction> once;
        Array<Instruction> each;
        Array<Operand> operands;
        Array<Operand> results;
        std::uint32_t temporaries = 0;
    } rewritten;
    Array<Instruction> per_instance; ///< These run after its `once`.
    Array<Copy> broadcasts;
    Array<Operand> instance_results; ///< By instance, for those that are not a particle's.

private:
    static constexpr std::uint32_t shared = ~0U;

    void split_once(const Program& program);
    [[nodiscard]] Operand by_instance(Operand operand, std::uint32_t slot) const;
    [[nodiscard]] Operand by_row(Operand operand, std::uint32_t slot);

    Array<Copy> places_; ///< By slot. Either is `shared` if there is no such array.
};

} // namespace motes::detail
