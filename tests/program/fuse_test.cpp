#include "core/program/interpreter.hpp"
#include "core/program/lower.hpp"
#include "core/program/real.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace motes::detail {
namespace {

constexpr std::size_t leaves = max_op_inputs;

/// Each value both as it is traced and as constants fold, which is one plain op at a time.
class TwoWays {
public:
    struct Value {
        Real traced;
        Real folded;
    };

    explicit TwoWays(std::mt19937& random) {
        std::uniform_real_distribution<float> any(-2, 2);
        for (std::size_t i = 0; i < leaves; ++i) {
            const float number = any(random);
            std::fill_n(&block_[i * block_rows], block_rows, number);
            values.push_back({graph_.read(Bank::column, i), number});
        }
    }

    /// A fused op is applied as its parts, but for the one that tracing itself records.
    Value apply(Op op, std::vector<Value> inputs) {
        if (is_fused(op) && op != Op::multiply_add) {
            const Fusion fusion = fusion_of(op);
            const auto end = inputs.begin() + signature(fusion.inner).inputs;
            const Value inner = apply(fusion.inner, {inputs.begin(), end});
            inputs.erase(inputs.begin(), end);
            inputs.insert(inputs.begin() + fusion.input, inner);
            return apply(fusion.outer, inputs);
        }
        Value result;
        for (Real Value::* way : {&Value::traced, &Value::folded}) {
            std::vector<Real> in;
            std::ranges::transform(inputs, std::back_inserter(in), way);
            std::vector<Real> out(signature(op).outputs);
            Graph::apply(op, in, out);
            result.*way = out[0];
        }
        return result;
    }

    Program expect_folded_bits(const std::vector<Value>& wanted) {
        std::vector<Real> results;
        std::ranges::transform(wanted, std::back_inserter(results), &Value::traced);
        Program program = lower(graph_, {}, results);
        Interpreter interpreter(*supported_kernels()[0]);
        float* const blocks = block_.data();
        interpreter.memory().bind_blocks(Bank::column, &blocks);
        interpreter.begin(program);
        interpreter.run(1, {}, nullptr);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const float expected = wanted[i].folded.constant();
            const float found = interpreter.result(i)[0];
            EXPECT_TRUE(found == expected || (std::isnan(found) && std::isnan(expected)))
                << found << " for " << expected;
        }
        return program;
    }

    std::vector<Value> values;

private:
    Graph graph_;
    std::array<float, leaves * block_rows> block_{};
};

TEST(Fusion, EachPairBecomesOneOpWithTheSameBits) {
    std::mt19937 random(1);
    for (const Fusion& fusion : fusions) {
        TwoWays ways(random);
        ways.values.resize(signature(fusion.fused).inputs);
        const Program program = ways.expect_folded_bits({ways.apply(fusion.fused, ways.values)});
        ASSERT_EQ(program.each.size(), 1U) << static_cast<int>(fusion.fused);
        EXPECT_EQ(program.each[0].op, fusion.fused);
    }
}

TEST(Fusion, AResultThatIsReadTwiceIsComputedOnce) {
    std::mt19937 random(2);
    TwoWays ways(random);
    const auto product = ways.apply(Op::multiply, {ways.values[0], ways.values[1]});
    const auto sum = ways.apply(Op::add, {ways.values[2], product});
    const Program program = ways.expect_folded_bits({sum, product});
    ASSERT_EQ(program.each.size(), 2U);
    EXPECT_EQ(program.each[1].op, Op::add);
}

TEST(Fusion, RandomGraphsKeepTheirBits) {
    constexpr std::array ops{Op::add, Op::subtract, Op::multiply, Op::multiply, Op::min,
                             Op::max, Op::if_less,  Op::mix,      Op::ramp,     Op::multiply_add};
    std::mt19937 random(3);
    std::size_t fused = 0;
    for (int trial = 0; trial < 300; ++trial) {
        TwoWays ways(random);
        for (int call = 0; call < 30; ++call) {
            const Op op = ops[random() % ops.size()];
            std::vector<TwoWays::Value> inputs(signature(op).inputs);
            for (auto& input : inputs) input = ways.values[random() % ways.values.size()];
            inputs[random() % inputs.size()] = ways.values.back();
            ways.values.push_back(ways.apply(op, inputs));
        }
        const Program program = ways.expect_folded_bits({ways.values.back(), ways.values[30]});
        fused += std::ranges::count_if(
            program.each, [](const Instruction& it) { return it.op > Op::multiply_add; });
    }
    EXPECT_GT(fused, 300U);
}

TEST(Tracing, AClampThatCannotActIsLeftOut) {
    Graph graph;
    const Real any = graph.read(Bank::column, 0);
    const Real share = random(any, 1);
    for (const Real positive : {share, mix(2.0F, max(0.0F, any), share), abs(any) * share + 1.0F})
        EXPECT_TRUE(at_least_zero(positive).same_as(positive));
    for (const Real doubtful : {any, mix(1.0F, 2.0F, any), mix(-1.0F, 2.0F, share), share - 0.5F,
                                min(share, any), max(any, -1.0F), share * any})
        EXPECT_TRUE(at_least_zero(doubtful).same_as(max(0.0F, doubtful)));
}

} // namespace
} // namespace motes::detail
