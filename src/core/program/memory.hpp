#pragma once

#include "core/program/program.hpp"

#include <array>
#include <cstddef>

namespace motes::detail {

/// The addresses of the banks that do not vary.
class Scalars {
public:
    void bind(Bank bank, const float* numbers) {
        // A program writes only to `Bank::uniform`.
        banks_[static_cast<std::size_t>(bank)] = const_cast<float*>(numbers);
    }

    [[nodiscard]] float& operator[](Operand operand) const {
        return banks_[static_cast<std::size_t>(operand.bank)][operand.index];
    }

private:
    std::array<float*, static_cast<std::size_t>(Bank::temporary)> banks_{};
};

/// The addresses of all the banks, for one chunk. A bank that varies has one for each block, so an
/// op reads stored columns and dense arrays alike.
class Memory {
public:
    /// An operand that varies.
    struct Varying {
        float* const* blocks;
        std::size_t offset;

        bool operator==(const Varying&) const = default;

        /// Its rows in a block.
        [[nodiscard]] float* operator[](std::size_t block) const { return blocks[block] + offset; }
        [[nodiscard]] float* row(std::size_t i) const {
            return (*this)[i / block_rows] + i % block_rows;
        }
    };

    Memory() { repeated_blocks_.fill(repeated_.data()); }
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    ~Memory() = default;

    /// For `Bank::column` and `Bank::record`. The addresses are not copied.
    void bind_blocks(Bank bank, float* const* blocks) {
        banks_[index_of(bank)] = {blocks, block_rows};
    }

    /// For arrays that lie `stride` floats apart, and have room for whole blocks.
    void bind_dense(Bank bank, float* arrays, std::size_t stride,
                    std::size_t blocks = chunk_blocks) {
        auto& addresses = dense_blocks_[index_of(bank)];
        for (std::size_t i = 0; i < blocks; ++i) addresses[i] = arrays + i * block_rows;
        banks_[index_of(bank)] = {addresses.data(), stride};
    }

    [[nodiscard]] Varying array(Operand operand) const {
        const Varying& bank = banks_[index_of(operand.bank)];
        return {bank.blocks, operand.index * bank.offset};
    }

    [[nodiscard]] Varying column(std::size_t index) const {
        return {banks_[index_of(Bank::column)].blocks, index * block_rows};
    }

    [[nodiscard]] bool has_dense_columns() const {
        return banks_[index_of(Bank::column)].blocks ==
               dense_blocks_[index_of(Bank::column)].data();
    }

    /// Scratch for one of an op's inputs, whose blocks are all the same one.
    [[nodiscard]] Varying repeated(std::size_t input) const {
        return {repeated_blocks_.data(), input * block_rows};
    }

    Scalars scalars;

private:
    static constexpr std::size_t varying_banks =
        bank_count - static_cast<std::size_t>(Bank::temporary);

    static constexpr std::size_t index_of(Bank bank) {
        return static_cast<std::size_t>(bank) - static_cast<std::size_t>(Bank::temporary);
    }

    std::array<Varying, varying_banks> banks_{}; ///< Each with the offset of its operand 1.
    std::array<std::array<float*, chunk_blocks>, varying_banks> dense_blocks_{};
    std::array<float*, chunk_blocks> repeated_blocks_{};
    alignas(64) std::array<float, max_op_inputs * block_rows> repeated_{};
};

} // namespace motes::detail
