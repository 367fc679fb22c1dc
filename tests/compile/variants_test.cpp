#include "core/compile/effect_program.hpp"
#include "support/effects.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

bool has_variant(const CompiledEffect& effect, const detail::Features& features, bool with_motion) {
    return std::ranges::any_of(detail::EffectProgram::of(effect)->emitters, [&](const auto& each) {
        return each.variants->find(features, with_motion) != nullptr;
    });
}

TEST(Variants, PlayingDrawingAndSavingAPresetCompileNothing) {
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = *load_preset(preset.name);
        World world;
        world.play(effect);
        world.advance(0.11);
        (void)world.draw_list({});
        std::vector<std::byte> bytes;
        ASSERT_TRUE(world.save(bytes) && world.restore(bytes)) << preset.name;
        EXPECT_FALSE(has_variant(effect, {.open = true}, false)) << preset.name;
        EXPECT_FALSE(has_variant(effect, {}, true)) << preset.name;
    }
}

// With a constant size all of this folds away. With the host's it is more than a program's limit.
TEST(Variants, AnEffectThatLoadsTakesTheHostsParticlesHoweverLargeThatMakesIt) {
    std::string modules = R"("update": [)";
    for (int module = 0; module < 8; ++module) {
        modules += R"({"type": "kill", "when": "0)";
        for (int term = 0; term < 150; ++term)
            modules +=
                "+length(smoothstep(0, color+" + std::to_string(module * 150 + term) + ", -color))";
        modules += R"( < 0"},)";
    }
    const CompiledEffect effect = effect_of(modules + "]");
    World world;
    const Instance instance = world.play(effect);
    ASSERT_TRUE(world.add_particles(instance, 0, std::array{NewParticle{.size = 3}}));
    world.step();
    EXPECT_EQ(by_id(world, instance).at(0).size, 3);
    const auto& open = detail::EffectProgram::of(effect)->emitters[0].variant({.open = true});
    const std::size_t pairs =
        std::ranges::count_if(open.step.each, detail::is_fused, &detail::Instruction::op);
    EXPECT_GT(open.step.each.size() + pairs, limits::operations);
}

TEST(Variants, WhatWouldFailForTheHostsParticlesIsRefusedAtOnce) {
    EXPECT_THAT(refusal_of(R"("update": [{"type": "collide", "layers": "life"}])"),
                testing::HasSubstr("must be the same for all particles"));
    EXPECT_THAT(refusal_of(R"("shape": {"type": "line", "order": "loop", "speed": "life"})"),
                testing::HasSubstr("must be a constant or a parameter"));
}

} // namespace
} // namespace motes::test
