#include "model/curves.hpp"
#include "support/effects.hpp"

#include <limits>

namespace motes::editor {
namespace {

const std::array<std::string, 5> curves{
    R"([[0, 0, {"out": 6}], [0.3, 1, {"in": -1, "out": 2}], [0.6, 2], [1, 0, {"in": 1}]])",
    R"([[0.1, 0, "in"], [0.3, 1, {"in": 9}], [0.5, 3, "step"], [0.7, 2, {"in": 5}], [0.9, 0]], "ease": "out")",
    R"([[0, 1, {"out": -3}], [0.45, 2], [0.8, 1, {"in": 4}], [1, 3]], "ease": "step")",
    R"([[0, 1, "out"], [1, 3, {"in": 0.5}]], "ease": "smooth")",
    R"([[0, 2, {"out": 5}], [0.5, 0], [0.5, 1, {"out": 5}], [1, 1]])"};

constexpr float endless = std::numeric_limits<float>::infinity();

JsonValue curve_of(const std::string& keys) {
    return EffectText::parse(R"({"curve": )" + keys + "}")->root();
}

TEST(EditorCurve, IsWhatTheEnginePlays) {
    for (const std::string& keys : curves) {
        const CompiledEffect effect = test::effect_of(test::burst_of(
            100, R"("start": {"rotation": {"over": "(id + 0.5) / 100", "curve": )" + keys + "}}"));
        for (const Particle& p : test::after_steps(effect, 1))
            ASSERT_NEAR(curve_at(curve_of(keys), (static_cast<double>(p.id) + 0.5) / 100).at(0),
                        p.rotation, 1e-4)
                << keys << p.id;
    }
}

TEST(EditorCurve, KeepsItsShapeWhenAKeyIsAddedBetweenTangentsOrGivenThem) {
    for (const std::string& keys : curves) {
        const JsonValue before = curve_of(keys);
        JsonValue after = before;
        const std::size_t added = add_key(after, 0.2, {.min = -endless, .max = endless});
        EXPECT_TRUE(has_tangents(after.find("curve")->children[added])) << keys;
        give_tangents(after, 0);
        for (int i = 0; i < 100; ++i)
            ASSERT_NEAR(curve_at(after, i / 100.0).at(0), curve_at(before, i / 100.0).at(0), 0.01)
                << keys << i;
    }
}

TEST(EditorCurve, GivesANewKeyTheEaseOfTheOneBefore) {
    JsonValue curve = curve_of(R"([[0, 1, "step"], [1, 3]])");
    add_key(curve, 0.5, {.min = -endless, .max = endless});
    EXPECT_TRUE(curve == curve_of(R"([[0, 1, "step"], [0.5, 1, "step"], [1, 3]])"));
}

} // namespace
} // namespace motes::editor
