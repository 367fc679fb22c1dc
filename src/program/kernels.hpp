#pragma once

#include "program/program.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace motes::detail {

/// Runs one op over `count` particles. `operands` are its inputs, then its outputs. An output may
/// be one of the inputs. `upcoming` has `Signature::fetches` arrays to bring into the cache.
using Kernel = void (*)(const Operand* operands, const Memory& memory, std::size_t count,
                        const float* const* upcoming);

/// The loops of one SIMD target. All targets give the same bits, but for the bits of a NaN.
struct Kernels {
    std::string_view name{};
    /// For each op, and each of its `usages`.
    using Table = std::array<std::array<Kernel, Usages().size()>, op_count>;

    Table cached{};
    /// Likewise, but records pass the cache by. They start on a cache line, and another thread may
    /// read them only after `finish_streaming`.
    Table streaming{};
    void (*finish_streaming)() = nullptr;
    /// Lists, in order, the indices of the values that are not above 0. Returns how many. Both
    /// arrays have room for a chunk, and `indices` for two more.
    std::size_t (*find_spent)(const float* values, std::size_t count,
                              std::uint16_t* indices) = nullptr;
    /// Writes `count` records of a word from each array. A word that is not finite becomes 0.
    void (*interleave)(const std::array<const float*, sprite_words>& arrays, std::size_t count,
                       float* records) = nullptr;
    /// Widens a box, which is its least x, y and z and then its greatest, to hold balls, which are
    /// arrays of x, y, z and radius. It leaves out those whose middle is not finite.
    void (*enclose)(const float* const* balls, std::size_t count, float* box) = nullptr;
};

[[nodiscard]] const Kernels& scalar_kernels();

/// Those that this processor can run, from the best to the scalar ones.
[[nodiscard]] std::vector<const Kernels*> supported_kernels();

/// Runs an op on single numbers.
void run_once(Op op, const Operand* operands, const Memory& memory);

} // namespace motes::detail
