#include "support/effects.hpp"

namespace motes::test {
namespace {

using testing::HasSubstr;

std::vector<Particle> born_with(std::string_view fields, int steps = 1) {
    return after_steps(effect_of(burst_of(20'000, fields)), steps, {.seed = 1});
}

TEST(Values, RangeIsUniformAndItsPartsAreDrawnApart) {
    const auto all = born_with(R"("start": {"velocity": {"min": [0, 10, 0], "max": [4, 20, 0]}})");
    EXPECT_NEAR(share_of(all, [](auto& p) { return p.velocity.x < 1; }), 0.25, 0.01);
    EXPECT_NEAR(share_of(all, [](auto& p) { return p.velocity.x < 2 && p.velocity.y > 15; }), 0.25,
                0.01);
    EXPECT_EQ(share_of(all, [](auto& p) { return p.velocity.y >= 10 && p.velocity.y <= 20; }), 1);
}

TEST(Values, ColourRangeLiesBetweenItsEnds) {
    const auto all = born_with(R"("start": {"color": {"min": "#f00", "max": "#00f"}})");
    for (const Particle& p : all) ASSERT_NEAR(p.color.r + p.color.b, 1, 1e-6);
    EXPECT_NEAR(share_of(all, [](auto& p) { return p.color.r < 0.5; }), 0.5, 0.011);
}

TEST(Values, ChoiceTakesEachOptionAsOften) {
    const auto all = born_with(R"("start": {"size": {"choose": [1, 2, {"min": 5, "max": 6}]}})");
    EXPECT_NEAR(share_of(all, [](auto& p) { return p.size == 1; }), 1.0 / 3, 0.01);
    EXPECT_NEAR(share_of(all, [](auto& p) { return p.size == 2; }), 1.0 / 3, 0.01);
    EXPECT_NEAR(share_of(all, [](auto& p) { return p.size > 5.5; }), 1.0 / 6, 0.01);
}

TEST(Values, DrawsAreKeptForLifeAndIndependentOfEachOther) {
    const std::string_view fields =
        R"j("over_life": {"size": {"min": 0, "max": 1}, "alpha": "random()"})j";
    const auto early = born_with(fields, 1);
    const auto late = born_with(fields, 30);
    for (std::size_t i = 0; i < early.size(); ++i) {
        ASSERT_EQ(early[i].size, late.at(i).size);
        ASSERT_EQ(early[i].color.a, late.at(i).color.a);
    }
    EXPECT_NEAR(share_of(early, [](auto& p) { return p.size < 0.5 && p.color.a < 0.5; }), 0.25,
                0.01);
}

TEST(Values, RandomAtIsKeptUntilItsArgumentChanges) {
    const std::string_view fields = R"j("over_life": {"size": "random_at(floor(age * 4))"})j";
    const auto first = born_with(fields, 1);
    const auto kept = born_with(fields, 14);
    const auto next = born_with(fields, 16);
    std::array<double, 4> quadrants{};
    for (std::size_t i = 0; i < first.size(); ++i) {
        ASSERT_EQ(first[i].size, kept.at(i).size);
        quadrants.at(2 * static_cast<std::size_t>(2 * first[i].size) +
                     static_cast<std::size_t>(2 * next.at(i).size)) += 1;
    }
    for (const double count : quadrants)
        EXPECT_NEAR(count / static_cast<double>(first.size()), 0.25, 0.01);
}

TEST(Values, RandomAtTakesBothZerosForOne) {
    const std::string_view fields =
        R"j("over_life": {"size": "random_at(round(age - 0.2) * (age - 0.2))"})j";
    EXPECT_EQ(born_with(fields, 1).at(0).size, born_with(fields, 20).at(0).size);
}

float size_at(std::string_view curve, int steps) {
    std::string fields = R"("start": {"life": 2, "speed": 3}, "over_life": {"size": )";
    return after_steps(effect_of(burst_of(1, fields.append(curve).append("}"))), steps).at(0).size;
}

TEST(Values, CurvePassesThroughItsKeysAndHoldsItsEnds) {
    const std::string_view curve = R"({"curve": [[0.25, 2], [0.5, 10], [0.75, 4]]})";
    for (const auto& [steps, size] :
         {std::pair{6, 2.0}, {30, 2}, {45, 6}, {60, 10}, {80, 6}, {110, 4}}) {
        EXPECT_NEAR(size_at(curve, steps), size, 1e-5) << steps;
    }
}

TEST(Values, EasesShapeTheWayBetweenKeys) {
    for (const auto& [ease, size] : {std::pair{"linear", 0.25},
                                     {"smooth", 0.15625},
                                     {"step", 0},
                                     {"in", 0.0625},
                                     {"out", 0.4375}}) {
        EXPECT_NEAR(
            size_at(std::string(R"({"curve": [[0, 0], [1, 1]], "ease": ")") + ease + "\"}", 30),
            size, 1e-6)
            << ease;
    }
}

TEST(Values, CurveRunsOverAnExpression) {
    EXPECT_NEAR(size_at(R"({"curve": [[0, 0], [12, 1]], "over": "speed"})", 5), 0.25, 1e-6);
}

TEST(Values, CurveInStartRunsOverTheDuration) {
    const auto all = after_steps(effect_of(R"("duration": 2, "emit": {"rate": 100},
        "start": {"life": 9, "size": {"curve": [[0, 0], [1, 2]]}})"),
                                 120);
    ASSERT_EQ(all.size(), 200U);
    for (const Particle& p : all) EXPECT_NEAR(p.size, 2 - p.age, 1e-5);
}

TEST(Values, StartValuesReadEachOtherInAnyOrder) {
    const Particle p = born_with(R"("start": {"life": "mass * 2", "size": "life + speed",
                                    "speed": 4, "attributes": {"mass": "half * 2", "half": 1.5}})")
                           .at(0);
    EXPECT_EQ(p.life, 6);
    EXPECT_EQ(p.size, 10);
}

TEST(Values, ComputedValueIsHeldToItsFieldsRange) {
    const Particle p =
        born_with(R"("start": {"speed": 2}, "update": [{"type": "drag", "rate": "-50 - age"}])", 30)
            .at(0);
    EXPECT_NEAR(p.velocity.y, 2, 1e-6);
}

TEST(Values, FaultsNameTheirCause) {
    for (const auto& [fields, cause] : {
             std::pair{R"("start": {"life": "size", "size": "life"})", "depends on itself"},
             {R"("emit": {"rate": "age"})", "belongs to a particle"},
             {R"("over_life": {"size": "outward.x"})", "only in 'start'"},
             {R"("start": {"size": "position"})", "needs a number"},
             {R"("start": {"attributes": {"age": 1}})", "choose another name"},
             {R"("update": [{"type": "set", "attribute": "colour", "value": 1}])", "'color'"},
             {R"("update": [{"type": "set", "attribute": "size.y", "value": 1}])", "no part 'y'"},
         }) {
        EXPECT_THAT(refusal_of(fields), HasSubstr(cause));
    }
}

TEST(Values, EffectBuiltInCodeRunsAsItsFileDoes) {
    Effect effect;
    effect.emitters.push_back({.emit = {.rate = 90},
                               .shape = {"disc", {{"radius", 0.3}}},
                               .start = {.life = Value::range(1, 2), .speed = "2 + sin(time)"},
                               .update = {{"drag", {{"rate", 0.5}}}}});
    const CompiledEffect read = effect_of(R"j(
        "emit": {"rate": 90}, "shape": {"type": "disc", "radius": 0.3},
        "start": {"life": {"min": 1, "max": 2}, "speed": "2 + sin(time)"},
        "update": [{"type": "drag", "rate": 0.5}])j");
    const std::vector<Particle> built = after_steps(*compile(effect), 50, {.seed = 1});
    EXPECT_EQ(built.size(), 75U);
    EXPECT_EQ(built, after_steps(read, 50, {.seed = 1}));
}

} // namespace
} // namespace motes::test
