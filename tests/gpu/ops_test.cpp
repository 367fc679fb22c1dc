#include "core/program/interpreter.hpp"
#include "core/program/lower.hpp"
#include "gpu/twins.hpp"
#include "graphics/gpu/print_glsl.hpp"

#include <bit>
#include <cstring>
#include <limits>
#include <random>

namespace motes::detail {
namespace {

constexpr std::size_t trials = chunk_size;

/// A GPU may flush subnormal numbers to zero, so there are none, and none so small as to give one.
float trial_number(std::mt19937& random, bool tame) {
    using Limits = std::numeric_limits<float>;
    constexpr float edges[] = {0.0F,  1.0F,   -1.0F,      0.5F,
                               1e-4F, 88.4F,  8388608.0F, Limits::infinity(),
                               -1e9F, -86.0F, 65536.0F,   Limits::quiet_NaN()};
    const auto bits = static_cast<std::uint32_t>(random());
    if (!tame && random() % 6 == 0) return edges[bits % std::size(edges)];
    return static_cast<float>(static_cast<std::int32_t>(bits)) * 0x1p-29F;
}

bool takes_integers(Op op) {
    return op == Op::copy || op == Op::hash || op == Op::random || op == Op::count_of;
}

bool gives_bits(Op op, std::size_t output) {
    return takes_integers(op) || op == Op::pack_color || (writes_records(op) && output >= 6);
}

/// One op on columns of inputs, which it follows with columns of outputs.
class OpTrial {
public:
    OpTrial(Op op, std::mt19937& random)
        : op_(op), inputs_(signature(op).inputs),
          outputs_(writes_records(op) ? record_words : signature(op).outputs),
          columns_((inputs_ + outputs_) * trials), rows_(4 * trials) {
        program_.each.push_back({op});
        for (std::uint32_t i = 0; i < inputs_ + signature(op).outputs; ++i)
            program_.operands.push_back({Bank::column, i});
        if (writes_records(op)) program_.operands.back() = {Bank::record, 0};
        for (float& part : rows_) part = trial_number(random, true);
        for (std::size_t i = 0; i < inputs_ * trials; ++i) {
            const auto bits = static_cast<std::uint32_t>(random() >> i % 32);
            columns_[i] = op == Op::look_up    ? static_cast<float>(bits % trials)
                          : takes_integers(op) ? std::bit_cast<float>(bits)
                                               : trial_number(random, i % 2 == 0);
        }
    }

    [[nodiscard]] std::vector<float> on_cpu() const {
        std::vector<float> columns = columns_;
        std::vector<float> records(record_words * trials);
        Interpreter interpreter(scalar_kernels());
        Memory& memory = interpreter.memory();
        std::array<float*, chunk_blocks> targets{};
        for (std::size_t i = 0; i < blocks_for(trials); ++i)
            targets[i] = &records[i * block_rows * record_words];
        memory.bind_dense(Bank::birth, columns.data(), trials, blocks_for(trials));
        memory.bind_blocks(Bank::record, targets.data());
        memory.scalars.bind(Bank::table, rows_.data());
        Program dense = program_;
        for (Operand& operand : dense.operands) {
            if (operand.bank == Bank::column) operand.bank = Bank::birth;
        }
        find_footprint(dense);
        interpreter.begin(dense);
        interpreter.run(blocks_for(trials), {}, targets.data());
        for (std::size_t i = 0; i < records.size() && writes_records(op_); ++i)
            columns[(inputs_ + i % record_words) * trials + i / record_words] = records[i];
        return columns;
    }

    [[nodiscard]] std::vector<float> on_gpu(Gpu& gpu) const {
        std::vector<float> columns = columns_;
        const auto kernel = gpu.compile(source());
        const auto buffer = gpu.allocate(columns.size() * sizeof(float), Gpu::Use::work);
        if (!kernel || !buffer)
            throw std::runtime_error(kernel ? "no memory" : kernel.error().text());
        std::vector<std::uint32_t> table(rows_.size());
        std::memcpy(table.data(), rows_.data(), table.size() * sizeof(float));
        const std::array<std::uint32_t, 4> zero{};
        gpu.write(**buffer, std::as_bytes(std::span(columns)));
        gpu.run({.kernel = kernel->get(),
                 .groups = {trials / Gpu::group_size, 1},
                 .uniforms = zero,
                 .table = table,
                 .buffers = {buffer->get()}});
        gpu.read(**buffer, std::as_writable_bytes(std::span(columns)));
        return columns;
    }

    [[nodiscard]] std::size_t first_output() const { return inputs_ * trials; }

private:
    [[nodiscard]] std::string source() const {
        const std::string count = std::to_string(inputs_ + outputs_);
        return R"(#version 430 core
            layout(local_size_x = 256) in;
            layout(std140, binding = 0) uniform Arguments { float zero; };
            layout(std430, binding = 0) buffer Tables { uvec4 table_rows[]; };
            layout(std430, binding = 1) buffer Words { uint words[][512]; };
            uint record[8], column[)" +
               count + "];\n" + print_glsl(program_, {"run"}, 0).text + R"(
            void main() {
                uint me = gl_GlobalInvocationID.x;
                for (int i = 0; i < column.length(); ++i) column[i] = words[i][me];
                run();)" +
               (writes_records(op_)
                    ? "for (int i = 0; i < 8; ++i) column[column.length() - 8 + i] = record[i];"
                    : "") +
               "for (int i = 0; i < column.length(); ++i) words[i][me] = column[i]; }";
    }

    Op op_;
    std::size_t inputs_;
    std::size_t outputs_;
    std::vector<float> columns_;
    std::vector<float> rows_;
    Program program_;
};

using GpuOps = test::Twins;

// Mesa's software driver rounds as the processor does, so any difference is the printer's fault.
// `Op::collide` needs a scene, and collision_test.cpp has those.
TEST_F(GpuOps, EveryOpGivesWhatItGivesOnTheProcessor) {
    std::mt19937 random(1);
    ASSERT_TRUE(device->begin());
    for (std::size_t index = 0; index <= static_cast<std::size_t>(Op::look_up); ++index) {
        const auto op = static_cast<Op>(index);
        if (op == Op::collide) continue;
        const OpTrial trial(op, random);
        const std::vector<float> expected = trial.on_cpu();
        const std::vector<float> found = trial.on_gpu(*device);
        for (std::size_t i = trial.first_output(); i < found.size(); ++i) {
            const bool are_alike = gives_bits(op, (i - trial.first_output()) / trials)
                                       ? std::bit_cast<std::uint32_t>(found[i]) ==
                                             std::bit_cast<std::uint32_t>(expected[i])
                                       : found[i] == expected[i] ||
                                             (std::isnan(found[i]) && std::isnan(expected[i])) ||
                                             std::abs(found[i] - expected[i]) < 1e-30F;
            if (are_alike) continue;
            ADD_FAILURE() << "op " << index << " gives " << found[i] << ", not " << expected[i]
                          << ", for a first input of " << found[i % trials];
            break;
        }
    }
    device->end();
}

} // namespace
} // namespace motes::detail
