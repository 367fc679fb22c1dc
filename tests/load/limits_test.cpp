#include "core/compile/effect_program.hpp"
#include "support/effects.hpp"

#include <motes/limits.hpp>

// Files that are within each limit on a single thing, and are costly as a whole.
namespace motes::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// `count` copies of the text with the separator between them. In each, `@` is the copy's index and
/// `$` the next one.
std::string repeated(std::size_t count, std::string_view text, std::string_view separator = ",") {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) all += separator;
        for (const char c : text) {
            all += c == '@' ? std::to_string(i) : c == '$' ? std::to_string(i + 1) : std::string{c};
        }
    }
    return all;
}

std::string between(std::string before, std::string_view middle, std::string_view after) {
    return before.append(middle).append(after);
}

/// The fields of `count` emitters, in the form that `effect_text` takes those of one.
std::string emitters(std::size_t count, std::string_view fields) {
    return repeated(count, fields, "}, {");
}

std::string bursts(std::size_t count, std::string_view burst = "{}") {
    return between(R"("emit": {"bursts": [)", repeated(count, burst), "]}");
}

TEST(Limits, TheMostEmittersFitIfEachIsOrdinary) {
    const CompiledEffect effect = effect_of(emitters(limits::emitters, R"(
        "emit": {"rate": 120, "bursts": [{"count": 3}]}, "shape": "sphere",
        "start": {"life": {"min": 1, "max": 2}, "spread": 30, "speed": {"min": 1, "max": 2}},
        "update": [{"type": "gravity"}, {"type": "drag"}, {"type": "noise"}],
        "over_life": {"size": {"curve": [[0, 0], [0.2, 1], [1, 0]]},
                      "color": {"curve": [[0, "#fe9"], [0.5, "#f80"], [1, "#f300"]]}})"));
    World world;
    world.play(effect);
    world.step();
    EXPECT_EQ(world.counts().live, limits::emitters * 5);
}

TEST(Limits, OneProgramHoldsOnlySoManyOperations) {
    const std::string drag =
        between(R"({"type": "drag", "rate": ")", repeated(2000, "age", "+"), R"("})");
    EXPECT_THAT(refusal_of(between(R"("update": [)", repeated(10, drag), "]")),
                HasSubstr("limit of 32768 operations"));
}

TEST(Limits, EmittersShareABudgetOfOperations) {
    const std::string curve = between(R"("over_life": {"size": {"curve": [)",
                                      repeated(330, R"([@, "@ + age * age"])"), "]}}");
    EXPECT_EQ(refusal_of(curve), "accepted");
    const auto effect = read_effect(effect_text(emitters(limits::emitters, curve)));
    ASSERT_FALSE(effect);
    EXPECT_THAT(effect.error().message, HasSubstr("limit of 1310720 operations in all"));
    EXPECT_THAT(effect.error().field, AllOf(HasSubstr("emitters["), Not(HasSubstr("emitters[0]"))));
}

// The step is traced again for each attribute that turns out to change.
TEST(Limits, TracingAgainAndReadingBlanksSpendTheBudgetToo) {
    const std::string link = between(R"({"type": "set", "attribute": "a@", "value": "a$)",
                                     std::string(8000, ' '), R"("})");
    const std::string chain =
        between(R"("start": {"attributes": {)", repeated(61, R"("a@": 0)"), "}}, ") +
        between(R"("update": [)", repeated(60, link),
                R"(, {"type": "set", "attribute": "a60", "value": "age"}])");
    EXPECT_THAT(refusal_of(chain), HasSubstr("operations in all"));
}

TEST(Limits, AValueThatManyOthersReadIsComputedOnce) {
    const std::string doublings = between(R"("start": {"size": "a0", "attributes": {)",
                                          repeated(63, R"("a@": "a$ + a$")"), R"(, "a63": "x"}})");
    const auto particles =
        after_steps(effect_of(burst_of(1, doublings), R"("parameters": {"x": 1})"), 1);
    EXPECT_EQ(particles.at(0).size, 0x1p63F);
}

TEST(Limits, BurstsAreCountedOverTheWholeEffect) {
    const std::string half = bursts(limits::bursts / 2);
    EXPECT_EQ(refusal_of(emitters(2, half)), "accepted");
    const auto effect = read_effect(effect_text(emitters(2, half).append("}, {") + bursts(1)));
    ASSERT_FALSE(effect);
    EXPECT_THAT(effect.error().message, HasSubstr("limit of 1024 bursts"));
    EXPECT_EQ(effect.error().field, "emitters[2].emit.bursts");
}

TEST(Limits, ABurstKeepsOnlyItsOwnConstants) {
    const CompiledEffect effect = effect_of(bursts(100, R"({"count": @})"));
    for (const auto& burst : detail::EffectProgram::of(effect)->emitters[0].emission.bursts) {
        EXPECT_LE(burst.count.constants.size(), 3);
    }
    EXPECT_EQ(after_steps(effect, 1).size(), 99 * 100 / 2);
}

TEST(Limits, TheShortestLoopFiresTheMostBurstsInEachCycle) {
    const CompiledEffect effect = effect_of(
        between(R"("capacity": 1, "loop": true, "duration": 0.001, )", bursts(limits::bursts), ""));
    World world;
    world.play(effect);
    take_steps(world, 2);
    EXPECT_EQ(world.counts().spawned + world.counts().dropped, 34 * limits::bursts);
}

TEST(Limits, ParticlesThatDieAtBirthCannotPassTheWorldsLimitInAStep) {
    World world = *World::create({.max_particles = 1000});
    world.play(effect_of(emitters(8, R"("emit": {"rate": 6e6}, "start": {"life": 0})")));
    world.step();
    EXPECT_EQ(world.counts().spawned, 1000);
    EXPECT_EQ(world.counts().dropped, 8 * 100'000 - 1000);
}

} // namespace
} // namespace motes::test
