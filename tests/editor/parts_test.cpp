#include "model/files.hpp"
#include "model/outlines.hpp"
#include "model/replay.hpp"
#include "support/effects.hpp"

namespace motes::editor {
namespace {

TEST(EditorFiles, AllThatAnEffectNamesFollowsItToAnotherFolder) {
    const auto naming = [](const std::string& up) {
        return *EffectText::parse(test::effect_text(
            R"("update": [{"type": "vector_field", "file": ")" + up + R"(wind.fga"}],
            "draw": {"material": {"textures": {"a": ")" +
            up + R"(a.png"}, "layers": [{"type": "mask", "texture": ")" + up + R"(b.png"}]}}},
            {"effect": "fire"}, {"effect": ")" +
            up + R"(sparks.json")"));
    };
    EffectText text = naming("");
    ASSERT_TRUE(move_assets(text, "/no/such", "/no/such/folder"));
    EXPECT_EQ(text.text(), naming("../").text());
}

TEST(EditorCounts, AreThoseOfEachEntryAfterANestedEffect) {
    Replay replay({.effect = test::effect_of(
                       R"("effect": "explosion"}, {"emit": {"bursts": [{"count": 3}]})"),
                   .max_particles = 100'000});
    replay.step();
    EXPECT_EQ(replay.live_in(1), 3U);
    EXPECT_EQ(replay.live_in(0), replay.world().counts().live - 3);
}

TEST(EditorOutlines, LieWhereATransformedEmitterGivesBirth) {
    const std::string emitter = test::burst_of(1, R"("start": {"position": [1, 2, 3]},
        "transform": {"position": [5, 0, -1], "rotation": [20, 40, 70], "scale": [2, 1, 0.5]})");
    const Vec3 born = test::after_steps(test::effect_of(emitter), 1).at(0).position;
    const Outlines outlines = outlines_of(*EffectText::parse(test::effect_text(emitter)), 0);
    const Handle& handle = outlines.handles.at(0);
    ASSERT_EQ(handle.path, "emitters[0].start.position");
    EXPECT_THAT(born, test::is_near({handle.at.x, handle.at.y, handle.at.z}));
    EXPECT_TRUE(value_at(handle, handle.at, 0.01) == handle.value);
    EXPECT_EQ(outlines.handles.back().path, "emitters[0].transform.position");
}

} // namespace
} // namespace motes::editor
