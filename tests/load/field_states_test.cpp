#include <motes/effect_fields.hpp>
#include <motes/effect_file.hpp>
#include <motes/world.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace motes {
namespace {

CompiledEffect with_emitter(const std::string& emitter) {
    return *read_effect(R"({"motes": 1, "emitters": [{"emit": {"bursts": [{}]}, )" + emitter +
                        "}]}");
}

FieldState state_in(const std::string& emitter, const std::string& field) {
    const auto states = field_states(with_emitter(emitter), 0);
    const auto found = std::ranges::find(states, "emitters[0]." + field, &FieldState::path);
    return found == states.end() ? FieldState{} : *found;
}

TEST(FieldStates, SayWhatAnIdleFieldNeeds) {
    EXPECT_EQ(state_in(R"("draw": {})", "draw.stretch").needs, R"("facing": "velocity")");
    EXPECT_EQ(state_in(R"("draw": {"facing": "velocity"})", "draw.stretch").needs, "");
    EXPECT_NE(state_in(R"("draw": {"type": "ribbon"})", "draw.ribbon.seconds").needs, "");
    EXPECT_NE(state_in(R"("draw": {"type": "light"})", "draw.texture").needs, "");
    EXPECT_NE(state_in(R"("shape": "disc")", "shape.speed").needs, "");
    EXPECT_EQ(state_in(R"("shape": {"type": "disc", "order": "loop"})", "shape.speed").needs, "");
}

TEST(FieldStates, GiveTheDefaultsThatDependOnTheDrawType) {
    EXPECT_EQ(state_in(R"("draw": {"type": "trail"})", "draw.texture").initial->text,
              "builtin:beam");
    const std::string mesh = R"("draw": {"type": "mesh", "mesh": "builtin:cube"})";
    EXPECT_EQ(state_in(mesh, "draw.texture").initial->text, "builtin:white");
    EXPECT_EQ(state_in(mesh, "draw.facing").initial->text, "fixed");
}

TEST(DrawTexture, ThatAFileNamesIsDrawnOnAMeshEvenIfItIsTheBillboardsDefault) {
    const CompiledEffect read = with_emitter(
        R"("draw": {"type": "mesh", "mesh": "builtin:cube", "texture": "builtin:soft"})");
    World world;
    world.play(*read_effect(*write_effect(read.source())));
    world.advance(0.1);
    EXPECT_EQ(world.draw_list({}).batches[0].texture->source, "builtin:soft");
}

TEST(MaterialLayers, ThatAreSwitchedOffDoNothing) {
    const CompiledEffect read = with_emitter(
        R"("draw": {"material": {"layers": [{"type": "six_way", "enabled": false}]}})");
    World world;
    world.play(*read_effect(*write_effect(read.source())));
    world.advance(0.1);
    const Batch batch = world.draw_list({}).batches[0];
    EXPECT_EQ(batch.texture->source, "builtin:soft");
    EXPECT_EQ(batch.material.lighting, 0);
}

TEST(EvaluateNumber, DoesTheArithmeticOfExpressions) {
    EXPECT_EQ(*evaluate_number("3*2"), 6);
    EXPECT_EQ(*evaluate_number("-(1 + 2) / 4 + sqrt(16)"), 3.25F);
    for (const char* bad : {"", "3*", "age", "1/0", "random()", "vec2(1, 2)"})
        EXPECT_FALSE(evaluate_number(bad)) << bad;
}

} // namespace
} // namespace motes
