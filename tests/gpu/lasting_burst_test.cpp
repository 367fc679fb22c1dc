#include "gpu/twins.hpp"

namespace motes::test {
namespace {

using GpuLastingBurst = Twins;

TEST_F(GpuLastingBurst, AJitteredFanInTurbulenceIsAsOnTheCpu) {
    const CompiledEffect effect = effect_of(R"("duration": 0.4, "loop": true,
        "emit": {"bursts": [{"count": 40, "duration": 0.3, "jitter": 1}]},
        "start": {"speed": 1, "spread": 60, "vertical_spread": 10}, 
        "update": ["turbulence", "thrust", {"type": "attractor", "range": 2}])");
    play(labelled(effect.source()));
    run(45);
    ASSERT_EQ(reason(), "");
    expect_alike(0, 70);
}

} // namespace
} // namespace motes::test
