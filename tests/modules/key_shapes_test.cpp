#include "support/effects.hpp"

namespace motes::test {
namespace {

using testing::HasSubstr;

/// A vector at the times 0, 0.05 … 2, where `keys` is all of a curve but its `over`.
std::vector<Particle> sampled(const std::string& keys, std::string_view effect = {}) {
    return after_steps(
        effect_of(
            burst_of(41, R"("start": {"position": {"over": "id / 20", "curve": )" + keys + "}}"),
            effect),
        1);
}

/// Likewise for a number.
std::vector<float> numbers(const std::string& keys, const std::string& field = "rotation") {
    const std::string start =
        R"("start": {")" + field + R"(": {"over": "id / 20", "curve": )" + keys + "}}";
    std::vector<float> found;
    for (const Particle& p : after_steps(effect_of(burst_of(41, start)), 1))
        found.push_back(field == "size" ? p.size : p.rotation);
    return found;
}

TEST(KeyTangents, GiveBackTheCubicThatTheyCameFrom) {
    // t³ - 2t, whose slope is 3t² - 2.
    const std::vector<float> found = numbers(
        R"([[0.25, -0.484375, {"out": -1.8125}], [1, -1, {"in": 1, "out": 1}], [1.5, 0.375, {"in": 4.75}]])");
    for (int i = 0; i <= 40; ++i) {
        const double t = std::clamp(i / 20.0, 0.25, 1.5);
        EXPECT_NEAR(found[i], t * t * t - 2 * t, 1e-5) << t;
    }
}

TEST(KeyTangents, LeaveAnEndWithNoneTheSlopeOfItsEase) {
    // At its middle, a Hermite span is the mean of its ends, and its length / 8 times the
    // difference of their slopes.
    for (const auto& [ease, first, last] :
         {std::tuple{"linear", 2, 2}, {"smooth", 0, 0}, {"in", 0, 4}, {"out", 4, 0}}) {
        const std::string option = R"(, "ease": ")" + std::string(ease) + '"';
        EXPECT_NEAR(numbers(R"([[0, 1, {"out": 7}], [2, 5]])" + option)[20], 3 + (7 - last) / 4.0,
                    1e-5)
            << ease;
        EXPECT_NEAR(numbers(R"([[0, 1], [2, 5, {"in": 7}]])" + option)[20], 3 + (first - 7) / 4.0,
                    1e-5)
            << ease;
    }
}

TEST(KeyEase, ShapesTheWayToTheNextKeyAlone) {
    const std::vector<float> found = numbers(
        R"([[0, 0, "in"], [0.5, 1, "step"], [1, 2, {"in": 9}], [1.5, 3, "linear"], [2, 4, "step"]], "ease": "out")");
    EXPECT_THAT((std::array{found[5], found[19], found[25], found[35], found[40]}),
                testing::Pointwise(testing::FloatEq(), {0.25F, 1.0F, 2.75F, 3.5F, 4.0F}));
    EXPECT_FLOAT_EQ(numbers(R"([[0, 0, {"out": 1}], [2, 2]], "ease": "step")")[10], 0.5F);
}

TEST(KeyTangents, OvershootOnlyWithinTheFieldsRange) {
    const std::string dip = R"([[0, 0, {"out": -4}], [2, 0, {"in": 4}]])";
    EXPECT_FLOAT_EQ(numbers(dip)[20], -2);
    EXPECT_EQ(numbers(dip, "size")[20], 0);
}

TEST(KeyTangents, BendEachPartOfAVectorOrAColour) {
    EXPECT_THAT(sampled(R"([[0, [0, 0, 0], {"out": [4, 0, -8]}], [2, [0, 0, 0]]])")[20].position,
                is_near({1, 0, -2}));
    EXPECT_THAT(sampled(R"([[0, [0, 0], {"out": 4}], [2, [0, 0]]])", flat)[20].position,
                is_near({1, 1, 0}));
    const Color color =
        after_steps(effect_of(burst_of(
                        1, R"("over_life": {"color": {"curve": [[0, 1, {"out": -4}], [1, 1]]}})")),
                    30)
            .at(0)
            .color;
    EXPECT_NEAR(color.g, 0.5, 1e-5);
    EXPECT_EQ(color.a, 1);
}

TEST(KeyShapes, AreWrittenAsTheyWereRead) {
    const Effect effect =
        effect_of(
            R"("over_life": {"color": {"curve": [[0, "#f00"], [0.2, "#0f0", "linear"], [0.5, "#00f", {"in": [1, 2, 3], "out": 0}], [1, "#fff", {}]]}})")
            .source();
    EXPECT_EQ(effect.emitters[0].over_life.color,
              Value::curve({{0, "#f00"}, {0.2F, "#0f0"}, {0.5F, "#00f"}, {1, "#fff"}})
                  .with_key(1, {Ease::linear})
                  .with_key(2, {.in = {1, 2, 3}, .out = {0}}));
    EXPECT_EQ(read_effect(*write_effect(effect))->source(), effect);
}

TEST(KeyShapes, AreRefusedWithTheirPlace) {
    const auto error = [](const std::string& third) {
        return read_effect(effect_text(R"("over_life": {"size": {"curve": [[0, 1, )" + third +
                                       "], [1, 0]]}}"))
            .error();
    };
    EXPECT_THAT(error(R"("smoth")").message, HasSubstr("did you mean 'smooth'"));
    EXPECT_THAT(error("2").message, HasSubstr("an ease"));
    EXPECT_THAT(error(R"({"otu": 1})").message, HasSubstr("'out'"));
    EXPECT_THAT(error(R"({"out": "age"})").message, HasSubstr("a slope"));
    EXPECT_THAT(error(R"("in", "out")").message, HasSubstr("a list of 4"));
    EXPECT_EQ(error(R"({"out": [1, 2]})").field, "emitters[0].over_life.size.curve[0][2].out");
    for (const auto& [key, shape] :
         {std::pair{5U, KeyShape{Ease::in}}, {0U, {Ease::in, {1}}}, {0U, {.out = {NAN}}}})
        EXPECT_FALSE(compile(
            {.emitters = {
                 {.over_life = {.size = Value::curve({{0, 1}, {1, 0}}).with_key(key, shape)}}}}));
}

} // namespace
} // namespace motes::test
