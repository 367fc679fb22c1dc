#include "support/host.hpp"

#include <limits>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(InstanceVelocity);

const std::string inheriting = R"("start": {"life": 9, "inherit_velocity": 1})";
const std::string stream = R"("emit": {"rate": 300}, )" + inheriting;

Vec3 place_at(double time) {
    return {static_cast<float>(10 * time), 0, 0};
}

void expect_velocity(const World& world, Instance instance, Vec3 velocity) {
    const std::vector<Particle> particles = by_id(world, instance);
    ASSERT_FALSE(particles.empty());
    for (const Particle& each : particles) ASSERT_THAT(each.velocity, is_near(velocity, 0.02F));
}

TEST_P(InstanceVelocity, IsInheritedByABurstThatIsPlayedInAnyFrame) {
    for (const float scale : {1.0F, 0.25F, 2.5F}) {
        world = World();
        host = Host(GetParam());
        const CompiledEffect effect = effect_of(burst_of(1, inheriting));
        std::vector<Instance> played;
        const auto move_all = [&](double time) {
            for (const Instance each : played) world.move_to(each, place_at(time));
        };
        run_to(0.5, move_all, [&](double time) {
            played.push_back(world.play(effect, {.position = place_at(time)}));
            world.set_time_scale(played.back(), scale);
        });
        run_to(0.7, move_all);
        for (const Instance each : played) {
            ASSERT_NEAR(by_id(world, each).at(0).velocity.x * scale, 10, 0.02) << scale;
        }
    }
}

TEST_P(InstanceVelocity, IsWholeAfterARestartATeleportAndALongFrame) {
    const Instance instance = world.play(effect_of(stream));
    double ahead = 0;
    const auto move = [&](double time) { world.move_to(instance, place_at(time + ahead)); };
    run_to(0.111, move);
    world.restart(instance);
    run_to(0.222, move);
    ahead += 3;
    world.teleport_to(instance, place_at(0.222 + ahead));
    run_to(0.329, move);
    ahead += 1;
    move(0.329);
    world.advance(1);
    run_to(0.5, move);
    expect_velocity(world, instance, {10, 0, 0});
}

TEST(InstanceVelocityBeforeAStep, IsDrawnAsTheStepWillHaveIt) {
    World world;
    world.advance(0.005);
    const Instance instance = world.play(effect_of(burst_of(1, inheriting)));
    world.move_to(instance, place_at(0.005));
    world.advance(0.005);
    EXPECT_THAT(drawn(world).at(0).position, is_near(place_at(0.01)));
    world.move_to(instance, place_at(0.015));
    world.advance(0.01);
    EXPECT_THAT(drawn(world).at(0).position, is_near(place_at(0.02)));
}

TEST_P(InstanceVelocity, CanBeGivenByAHostThatMovesOnItsOwnTicks) {
    const Instance instance = world.play(effect_of(stream), {.velocity = Vec3{10, 0, 0}});
    const Instance local = world.play(effect_of(R"("space": "local", )" + stream));
    ASSERT_TRUE(world.set_velocity(local, {10, 0, 0}));
    run_to(1, [&](double time) {
        for (const Instance each : {instance, local})
            world.move_to(each, place_at(std::floor(time * 50) / 50));
    });
    expect_velocity(world, instance, {10, 0, 0});
    expect_velocity(world, local, {10, 0, 0});
}

TEST(GivenVelocity, HoldsUntilItIsClearedAndIsSaved) {
    World world;
    const Instance instance = world.play(effect_of(stream), {.velocity = Vec3{0, 4, 0}});
    const auto newest = [&] {
        take_steps(world, 5);
        return by_id(world, instance).back().velocity;
    };
    EXPECT_THAT(newest(), is_near({0, 4, 0}));
    std::vector<std::byte> bytes;
    ASSERT_TRUE(world.save(bytes));
    ASSERT_TRUE(world.clear_velocity(instance));
    EXPECT_THAT(newest(), is_near({}));
    ASSERT_TRUE(world.restore(bytes));
    EXPECT_THAT(newest(), is_near({0, 4, 0}));
    world.set_time_scale(instance, 0.5);
    EXPECT_THAT(newest(), is_near({0, 8, 0}));
}

TEST(GivenVelocity, StartsAfterThePrewarm) {
    World world;
    const Instance instance =
        world.play(effect_of(R"("prewarm": 1, )" + stream), {.velocity = Vec3{0, 4, 0}});
    expect_velocity(world, instance, {});
    world.step();
    EXPECT_THAT(by_id(world, instance).back().velocity, is_near({0, 4, 0}));
}

TEST(GivenVelocity, IsRefusedIfItIsNotFiniteOrTheHandleIsStale) {
    World world;
    const Vec3 endless{std::numeric_limits<float>::infinity(), 0, 0};
    EXPECT_FALSE(world.play(effect_of(stream), {.velocity = endless}));
    EXPECT_FALSE(world.set_velocity(world.play(effect_of(stream)), endless));
    EXPECT_FALSE(world.set_velocity({}, {}));
    EXPECT_FALSE(world.clear_velocity({}));
}

} // namespace
} // namespace motes::test
