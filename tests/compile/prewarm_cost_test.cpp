#include "support/effects.hpp"

#include <gmock/gmock.h>

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view long_lived = R"("prewarm": 20, "emit": {"rate": "rate"},
    "start": {"life": 20}, "update": [{"type": "noise"}])";

TEST(Prewarm, RunsWhole) {
    World world;
    world.play(effect_of(long_lived, R"("parameters": {"rate": 5000})"));
    EXPECT_NEAR(static_cast<double>(world.counts().live), 100'000, 1);
}

TEST(Prewarm, RunsWholeWhenAParameterMakesItCostlyAndWhenSeekingBack) {
    World world;
    const Instance instance = world.play(effect_of(long_lived, R"("parameters": {"rate": 1})"),
                                         {.parameters = {{"rate", 5000}}});
    EXPECT_NEAR(static_cast<double>(world.counts().live), 100'000, 1);
    take_steps(world, 2);
    ASSERT_TRUE(world.seek(instance, 0));
    EXPECT_NEAR(static_cast<double>(world.counts().live), 100'000, 1);
}

TEST(Prewarm, ThatWouldTakeMinutesIsRefusedAtItsField) {
    const Result<CompiledEffect> read = read_effect(R"({"motes": 1, "emitters": [
{"prewarm": 300, "emit": {"rate": 1}},
{"prewarm": 200, "name": "snow", "emit": {"rate": 50000}, "start": {"life": 200}}]})");
    ASSERT_FALSE(read);
    EXPECT_EQ(read.error().field, "emitters[1].prewarm");
    EXPECT_EQ(read.error().line, 3);
    EXPECT_THAT(read.error().message, HasSubstr("'snow'"));
}

TEST(Prewarm, CostCountsChildrenAndStopsAtTheCapacity) {
    const std::string family = R"("prewarm": 300, "emit": {"rate": 1000},
        "on": [{"event": "flight", "spawn": "b", "rate": 1000}]},
        {"name": "b", "start": {"life": 10})";
    EXPECT_THAT(refusal_of(family), HasSubstr("'prewarm'"));
    EXPECT_EQ(refusal_of(family + R"(, "capacity": 1000)"), "accepted");
}

} // namespace
} // namespace motes::test
