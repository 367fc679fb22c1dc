#include "support/effects.hpp"

#include <numbers>

namespace motes::test {
namespace {

using testing::HasSubstr;

std::string turned_by(std::string_view expression) {
    return burst_of(1, std::string(R"("start": {"attributes": {"kept": "x + id"}},
                                      "over_life": {"rotation": ")")
                           .append(expression)
                           .append("\"}"));
}

constexpr std::string_view parameters = R"("parameters": {"x": 0.3, "v": [1, 2, 2]})";

double value_of(std::string_view expression) {
    return after_steps(effect_of(turned_by(expression), parameters), 1).at(0).rotation;
}

/// X stands for 0.3. As a constant it is folded, as a parameter it is computed once, and as an
/// attribute it is computed for each particle; all three must give the same bits.
void expect_value(std::string_view expression, double expected) {
    std::vector<double> found;
    for (const char* x : {"0.3", "x", "kept"}) {
        std::string text(expression);
        for (std::size_t at = 0; (at = text.find('X')) != std::string::npos;)
            text.replace(at, 1, x);
        found.push_back(value_of(text));
    }
    EXPECT_NEAR(found[0], expected, 2e-6 * std::max(1.0, std::abs(expected))) << expression;
    EXPECT_THAT(found, testing::Each(found[0])) << expression;
}

TEST(Expression, AnIndexMayVaryAndStopsAtTheEnds) {
    expect_value("vec3(5, 6, 7)[floor(X * 4)]", 6);
    EXPECT_EQ(value_of("vec3(5, 6, 7)[kept * 9]"), 7);
    EXPECT_EQ(value_of("vec3(5, 6, 7)[x * 99]"), 7);
    EXPECT_EQ(value_of("vec3(5, 6, 7)[-x]"), 5);
}

TEST(Expression, OperatorsHaveGlslsPrecedence) {
    expect_value("1 + X * 10 - 8 / 4 / 2", 3);
    expect_value("-(1 + X) * -2", 2.6);
    expect_value("-7 % (X * 10)", 2);
    expect_value("X < 1 == 2 > 1", 1);
    expect_value("X > 1 && 0 || X <= X", 1);
    expect_value("X >= 1 ^^ !false", 1);
    expect_value("X != X ? 1 : X > 0 ? 2 : 3", 2);
    expect_value("1.5e1 + .5 + 2.f", 17.5);
}

TEST(Expression, FunctionsAgreeWithTheCLibrary) {
    const double x = 0.3;
    for (const auto& [text, expected] : {std::pair{"sin(X)", std::sin(x)},
                                         {"cos(X * 10)", std::cos(3)},
                                         {"tan(X)", std::tan(x)},
                                         {"asin(X)", std::asin(x)},
                                         {"acos(-X)", std::acos(-x)},
                                         {"atan(X)", std::atan(x)},
                                         {"atan(-X, -1)", std::atan2(-x, -1)},
                                         {"tanh(X)", std::tanh(x)},
                                         {"exp(X)", std::exp(x)},
                                         {"log(X)", std::log(x)},
                                         {"exp2(X)", std::exp2(x)},
                                         {"log2(X)", std::log2(x)},
                                         {"pow(X, 1.7)", std::pow(x, 1.7)},
                                         {"pow(-X, -3)", std::pow(-x, -3)},
                                         {"pow(0, X)", 0},
                                         {"sqrt(X)", std::sqrt(x)},
                                         {"inversesqrt(X)", 1 / std::sqrt(x)},
                                         {"degrees(X * pi)", 54},
                                         {"radians(X * 600)", std::numbers::pi}}) {
        expect_value(text, expected);
    }
}

TEST(Expression, RoundingAndBlendingFunctionsHaveGlslsMeanings) {
    for (const auto& [text, expected] : {std::pair{"abs(-X)", 0.3},
                                         {"sign(-X) + sign(X - X)", -1},
                                         {"floor(-X)", -1},
                                         {"ceil(X)", 1},
                                         {"round(X + 1.3)", 2},
                                         {"trunc(-1 - X)", -1},
                                         {"fract(-X)", 0.7},
                                         {"mod(1, X)", 0.1},
                                         {"min(X, 1) + max(X, 1)", 1.3},
                                         {"clamp(5, 0, X)", 0.3},
                                         {"mix(10, 20, X)", 13},
                                         {"step(X, X) + step(1, X)", 1},
                                         {"smoothstep(0, 1, X)", 0.216}}) {
        expect_value(text, expected);
    }
}

TEST(Expression, VectorsWorkPartByPart) {
    for (const auto& [text, expected] : {std::pair{"length(v * X)", 0.9},
                                         {"distance(v, vec3(1, 2, X))", 1.7},
                                         {"dot(v, vec3(X))", 1.5},
                                         {"cross(v, vec3(X, 0, 0)).y", 0.6},
                                         {"normalize(v * X).z", 2.0 / 3},
                                         {"normalize(v * X - v * X).x", 0},
                                         {"reflect(v * X, vec3(0, 1, 0))[1]", -0.6},
                                         {"vec4(v.zx, X, 9).bgra.y", 1},
                                         {"(#ff8000 * X).r", 0.3},
                                         {"max(v, X * 5).x", 1.5}}) {
        expect_value(text, expected);
    }
}

TEST(Expression, NoiseIsSmoothAndWanders) {
    const auto all = after_steps(
        effect_of(burst_of(4000, R"j("start": {"rotation": "noise(id * 0.01 - 20)"})j")), 1);
    for (std::size_t i = 1; i < all.size(); ++i) {
        ASSERT_NEAR(all[i].rotation, all[i - 1].rotation, 0.031);
    }
    const auto [low, high] = std::ranges::minmax(all, {}, &Particle::rotation);
    EXPECT_NEAR(low.rotation, -0.8, 0.2);
    EXPECT_NEAR(high.rotation, 0.8, 0.2);
}

TEST(Expression, FaultsSayWhatToDo) {
    for (const auto& [text, advice] : {std::pair{"1 +", "ends where a value should be"},
                                       {"(1", "')'"},
                                       {"2 ^ 3", "pow(x, y)"},
                                       {"x = 1", "write =="},
                                       {"agge", "'age'"},
                                       {"sine(1)", "'sin'"},
                                       {"sin", "write sin(x)"},
                                       {"mix(1, 2)", "mix(a, b, t)"},
                                       {"v.w", "no part 'w'"},
                                       {"v[3]", "whole number from 0 to 2"},
                                       {"v[0.5]", "whole number from 0 to 2"},
                                       {"v < 1", "takes a number"},
                                       {"(v + vec2(1)).x", "cannot join"},
                                       {"1e99", "out of the range"},
                                       {"1.2.3", "not a number"},
                                       {"#12345.r", "not a colour"}}) {
        EXPECT_THAT(refusal_of(turned_by(text), parameters), HasSubstr(advice)) << text;
    }
}

TEST(Expression, NestingIsHeldToItsLimit) {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '(') + "x" + std::string(depth, ')');
    };
    EXPECT_NEAR(value_of(nested(64)), 0.3, 1e-6);
    EXPECT_THAT(refusal_of(turned_by(nested(65)), parameters), HasSubstr("limit of 64"));
    EXPECT_THAT(refusal_of(turned_by(std::string(5000, '-') + "1"), parameters),
                HasSubstr("limit of 64"));
}

} // namespace
} // namespace motes::test
