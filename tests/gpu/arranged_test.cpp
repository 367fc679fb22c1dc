#include "gpu/twins.hpp"
#include "support/arranged_effect.hpp"

namespace motes::test {
namespace {

using GpuArrangement = Twins;

TEST_F(GpuArrangement, OrdersBrakesFieldsAndTangentsAreAsOnTheCpu) {
    play(labelled(arranged_effect().source()));
    run(40);
    for (const std::size_t emitter : {0, 1, 2, 3}) {
        ASSERT_EQ(reason(emitter), "");
        expect_alike(emitter, 40, emitter == 1 ? 0.01 : 0, emitter == 1);
    }
}

TEST_F(GpuArrangement, ABurstThatIsCutShortKeepsItsSpacing) {
    play(
        effect_of(burst_of(100, R"("capacity": 30, "shape": {"type": "ring", "order": "burst"})")));
    run(2);
    ASSERT_EQ(reason(), "");
    expect_alike(0, 30);
}

} // namespace
} // namespace motes::test
