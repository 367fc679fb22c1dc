#include "support/battle.hpp"
#include "support/effects.hpp"

namespace motes::test {
namespace {

CompiledEffect drip() {
    return effect_of(R"("emit": {"rate": 60}, "report": {"birth": true})");
}

TEST(Handles, OfAnotherWorldsInstanceAreRefused) {
    World world;
    World other;
    const Instance own = world.play(drip());
    const Instance foreign = other.play(drip());
    ASSERT_EQ(own.id, foreign.id);
    EXPECT_FALSE(world.is_playing(foreign) || world.move_to(foreign, {1, 0, 0}));
    EXPECT_FALSE(world.kill(foreign) || world.seek(foreign, 1));
    EXPECT_FALSE(world.swap_effect(foreign, drip()) || world.restore(foreign, saved(world, own)));
    EXPECT_TRUE(world.is_playing(own) && world.is_playing({own.id}));

    take_steps(other, 2);
    EXPECT_FALSE(world.is_playing(other.births().front().instance));
    const World moved = std::move(world);
    EXPECT_TRUE(moved.is_playing(own));
}

TEST(Handles, OfAnotherWorldsBodyAreRefused) {
    World world;
    World other;
    const Body own = *world.bodies().add(geometry::Sphere{});
    const Body foreign = *other.bodies().add(geometry::Sphere{});
    ASSERT_EQ(own.handle, foreign.handle);
    EXPECT_FALSE(world.bodies().transform(foreign) || world.bodies().remove(foreign));
    EXPECT_FALSE(world.bodies().transform(other.bodies().cast({{0, 9, 0}, {0, -9, 0}})->body));
    EXPECT_TRUE(world.bodies().transform(own) && world.bodies().transform({own.handle}));
}

TEST(Handles, OfAWorldThatHasEndedAreRefusedByItsSuccessor) {
    std::optional<World> world(std::in_place);
    const Instance old = world->play(drip());
    world.emplace().play(drip());
    EXPECT_FALSE(world->is_playing(old));
}

TEST(Handles, OfASavedWorldAreTakenByTheOneThatRestoresIt) {
    const CompiledEffect effect = drip();
    World saver;
    const Instance instance = saver.play(effect);
    const Body body = *saver.bodies().add(geometry::Sphere{});
    World world;
    ASSERT_TRUE(world.restore(saved(saver), {&effect, 1}));
    EXPECT_TRUE(world.kill(instance) && world.bodies().remove(body));
}

TEST(EqualEffects, ThatWereCompiledApartAreDrawnTogether) {
    const CompiledEffect between =
        effect_of(R"("emit": {"rate": 60}, "draw": {"texture": "disc"})");
    World world;
    for (const CompiledEffect& effect : {drip(), between, drip()}) world.play(effect);
    take_steps(world, 9);
    EXPECT_EQ(world.draw_list({}).batches.size(), 2U);
}

TEST(EqualEffects, ThatWereCompiledApartAreSwappedApart) {
    const std::array equal{drip(), drip()};
    const CompiledEffect other = effect_of(R"("name": "other"}, {"name": "second")");
    World world;
    const std::array instances{world.play(equal[0]), world.play(equal[1])};
    take_steps(world, 9);
    const std::uint64_t before = world.hash(instances[0]);
    ASSERT_TRUE(world.swap_effect(equal[1], other));
    EXPECT_EQ(world.hash(instances[0]), before);
    EXPECT_EQ(world.emitter_count(instances[0]), 1U);
    EXPECT_EQ(world.emitter_count(instances[1]), 2U);
}

} // namespace
} // namespace motes::test
