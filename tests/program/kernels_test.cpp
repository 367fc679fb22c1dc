#include "core/memory/array.hpp"
#include "core/program/kernels.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>

namespace motes::detail {
namespace {

constexpr std::size_t stride = chunk_size * record_words;
constexpr std::size_t counts[] = {1, 3, 7, 15, 16, 17, 63, 65, 255, 511, chunk_size};

/// Mostly everyday numbers, among which are the edge cases and any bits at all.
float awkward_number(std::mt19937& random, bool tame) {
    using Limits = std::numeric_limits<float>;
    constexpr float edges[] = {0.0F,  -0.0F,         1.0F,           -1.0F,
                               0.5F,  Limits::max(), Limits::min(),  Limits::denorm_min(),
                               1e-9F, 8388608.0F,    -2147483648.0F, Limits::infinity(),
                               88.4F, -86.0F,        -1e30F,         Limits::quiet_NaN()};
    const auto bits = static_cast<std::uint32_t>(random());
    const auto kind = tame ? 2 : random() % 8;
    if (kind == 0) return edges[bits % std::size(edges)];
    if (kind == 1) return std::bit_cast<float>(bits);
    return static_cast<float>(static_cast<std::int32_t>(bits)) * 0x1p-29F;
}

/// The bits, with all NaNs as one.
std::uint32_t canonical(float value) {
    return std::isnan(value) ? ~0U : std::bit_cast<std::uint32_t>(value);
}

/// An op's inputs, of which those with a bit in `uniform` are the same for all particles.
class Trial {
public:
    Trial(Op op, std::uint32_t uniform, std::size_t count, std::mt19937& random, bool tame)
        : op_(op), count_(count), inputs_(signature(op).inputs * chunk_size) {
        for (float& input : inputs_) input = awkward_number(random, tame);
        for (std::uint32_t i = 0; i < signature(op).inputs; ++i) {
            operands_.push_back({(uniform >> i & 1U) != 0 ? Bank::uniform : Bank::column, i});
        }
        for (std::uint32_t i = 0; i < signature(op).outputs; ++i) {
            operands_.push_back({writes_records(op) ? Bank::record : Bank::temporary, i});
        }
    }

    /// The blocks lie in memory from the last to the first.
    [[nodiscard]] std::vector<std::uint32_t> run(Kernel kernel, bool dense = false) const {
        std::vector<float> inputs = inputs_;
        AlignedFloats outputs(signature(op_).outputs * stride);
        std::array<float*, chunk_blocks> blocks{};
        std::array<float*, chunk_blocks> records{};
        for (std::size_t i = 0; i < chunk_blocks; ++i) {
            blocks[i] = &inputs[(chunk_blocks - 1 - i) * signature(op_).inputs * block_rows];
            records[i] = outputs.data() + i * block_rows * record_words;
        }
        Memory memory;
        memory.scalars.bind(Bank::uniform, inputs.data());
        memory.bind_blocks(Bank::column, blocks.data());
        std::vector<float> arrays(inputs.size());
        for (std::size_t i = 0; i < arrays.size(); ++i)
            arrays[i] =
                blocks[i % chunk_size / block_rows][i / chunk_size * block_rows + i % block_rows];
        if (dense) memory.bind_dense(Bank::column, arrays.data(), chunk_size);
        memory.bind_blocks(Bank::record, records.data());
        memory.bind_dense(Bank::temporary, outputs.data(), stride);
        const std::array<std::uint32_t, 8> columns{};
        kernel(operands_.data(), memory, blocks_for(count_), {blocks.data(), columns});
        std::vector<std::uint32_t> bits;
        const std::size_t words = count_ * (writes_records(op_) ? record_words : 1);
        for (std::size_t first = 0; first < outputs.size(); first += stride) {
            for (std::size_t i = 0; i < words; ++i)
                bits.push_back(canonical(outputs.data()[first + i]));
        }
        return bits;
    }

private:
    Op op_;
    std::size_t count_;
    std::vector<float> inputs_;
    std::vector<Operand> operands_;
};

void expect_scalar_bits(Op op, std::size_t usage, const Trial& trial) {
    const auto index = static_cast<std::size_t>(op);
    const std::vector<std::uint32_t> expected =
        trial.run(scalar_kernels().cached[index][KernelForm{}.index()]);
    for (const Kernels* target : supported_kernels()) {
        for (const Addressing addressing : {Addressing::scattered, Addressing::dense}) {
            const std::size_t form =
                KernelForm{static_cast<std::uint8_t>(usage), addressing}.index();
            for (const Kernel kernel :
                 {target->cached[index][form], target->streaming[index][form]}) {
                ASSERT_EQ(trial.run(kernel, addressing == Addressing::dense), expected)
                    << "op " << index << ", form " << form << " on " << target->name();
            }
        }
    }
}

TEST(Kernels, EveryOpGivesTheScalarBitsOnEachTargetAtOddCounts) {
    std::mt19937 random(1);
    for (std::size_t index = 0; index < op_count; ++index) {
        const auto op = static_cast<Op>(index);
        for (const std::size_t count : counts) {
            for (std::size_t usage = 0; usage < Usages().size(); ++usage) {
                const auto [steady, varying] = usages(op)[usage];
                for (const bool tame : {true, false}) {
                    const bool is_last = usage + 1 == Usages().size();
                    const auto any = is_last ? 0 : static_cast<std::uint32_t>(random());
                    expect_scalar_bits(op, usage,
                                       Trial(op, (any | steady) & ~varying, count, random, tame));
                }
            }
        }
    }
}

TEST(Kernels, FindSpentListsTheLiveThatAreNotAboveZero) {
    std::mt19937 random(2);
    for (const std::size_t count : counts) {
        std::vector<float> values(chunk_size);
        for (float& value : values) value = awkward_number(random, false);
        std::array<std::uint16_t, chunk_blocks + 3> live{};
        for (std::uint16_t& bits : live) bits = static_cast<std::uint16_t>(random());
        std::vector<std::uint16_t> expected;
        for (std::size_t i = 0; i < count; ++i) {
            if (!(values[i] > 0) && (live[i / block_rows] >> i % block_rows & 1U) != 0)
                expected.push_back(static_cast<std::uint16_t>(i));
        }
        for (const Kernels* target : supported_kernels()) {
            std::vector<std::uint16_t> found(chunk_size + 2);
            found.resize(target->find_spent(values.data(), live.data(), count, found.data()));
            EXPECT_EQ(found, expected) << target->name();
        }
    }
}

#if defined(__x86_64__)
TEST(Kernels, EachTargetOfThisProcessorIsBuilt) {
    std::string names;
    for (const Kernels* target : supported_kernels()) names.append(target->name()).append(" ");
    EXPECT_EQ(names.find("avx2") != std::string::npos, __builtin_cpu_supports("avx2") != 0);
    EXPECT_EQ(names.find("avx512") != std::string::npos, __builtin_cpu_supports("avx512vl") != 0);
    EXPECT_TRUE(names.ends_with("scalar "));
}
#endif

} // namespace
} // namespace motes::detail
