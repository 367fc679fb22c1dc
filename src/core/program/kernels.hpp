#pragma once

#include "core/program/memory.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// What an op prefetches: in a later block for each of its own, `Signature::prefetches` columns.
struct Upcoming {
    float* const* blocks = nullptr;
    std::span<const std::uint32_t> columns{};
};

/// Runs one op over the first blocks of a chunk. `operands` are its inputs, then its outputs. An
/// output may be one of the inputs.
using Kernel = void (*)(const Operand* operands, const Memory& memory, std::size_t blocks,
                        const Upcoming& upcoming);

/// `block_rows` rows of a chunk that get one instance's value, unless a later one's covers them.
struct Broadcast {
    std::uint16_t row = 0;
    std::uint16_t instance = 0;
};

/// Some rows of one block, and the row of a chunk that the first is to become.
struct BlockPart {
    const float* first = nullptr; ///< In the block's first column.
    std::uint32_t row = 0;
    std::uint32_t count = 0;
};

/// The loops of one SIMD target.
struct Kernels {
    SimdTarget target{};
    /// For each op, and each `Instruction::form`.
    using Table = std::array<std::array<Kernel, form_count>, op_count>;

    Table cached{};
    /// The same ops, whose records pass the cache by. Another thread may read those only after
    /// `finish_streaming`.
    Table streaming{};
    void (*finish_streaming)() = nullptr;
    void (*broadcast)(const float* values, std::span<const Broadcast> places,
                      float* rows) = nullptr;
    /// Copies the parts' columns, in order, to arrays that are `chunk_stride` apart. It reads and
    /// writes up to a vector more than each has.
    void (*gather)(std::span<const BlockPart> parts, std::span<const std::uint32_t> columns,
                   float* arrays) = nullptr;
    /// These copy so many columns of whole blocks, from the `first` on, to or from arrays that are
    /// `stride` apart.
    using CopyBlocks = void (*)(std::span<float* const> blocks, std::size_t first,
                                std::size_t columns, float* arrays, std::size_t stride);
    CopyBlocks read_blocks = nullptr;
    CopyBlocks write_blocks = nullptr;
    /// Lists, in order, the live rows whose values are not above 0, and returns how many. `live`
    /// has a bit for each row, and room for three blocks more. `indices` has room for two rows
    /// more.
    std::size_t (*find_spent)(const float* values, const std::uint16_t* live, std::size_t count,
                              std::uint16_t* indices) = nullptr;
    /// Writes each block's records to its target, with a word from each array. A word that is not
    /// finite becomes 0.
    void (*interleave)(const std::array<const float*, sprite_words>& arrays, std::size_t blocks,
                       float* const* targets) = nullptr;
    /// Widens a box, which is its least x, y and z and then its greatest, to hold balls, which are
    /// arrays of x, y, z and radius. It leaves out those whose middle is not finite.
    void (*enclose)(const float* const* balls, std::size_t count, float* box) = nullptr;
    void (*look_up)(const Operand* operands, const Memory& memory, std::size_t blocks) = nullptr;

    [[nodiscard]] const char* name() const { return simd_names[static_cast<std::size_t>(target)]; }
};

[[nodiscard]] const Kernels& scalar_kernels();

/// Those that this processor can run, from the best to the scalar ones.
[[nodiscard]] std::vector<const Kernels*> supported_kernels();

/// Runs an op on single numbers.
void run_once(Op op, const Operand* operands, const Scalars& scalars);

} // namespace motes::detail
