#include "support/host.hpp"

#include <numbers>

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr float root_half = std::numbers::sqrt2_v<float> / 2;

std::string in_space(const std::string& fields, std::string_view space) {
    return burst_of(1, fields + R"(, "space": ")" + std::string(space) + '"');
}

TEST(EmitterTransform, ScalesTurnsAndMovesWithinTheInstance) {
    for (const char* space : {"world", "local"}) {
        const CompiledEffect effect = effect_of(in_space(
            R"("transform": {"position": [0, 0, 1], "rotation": [90, 0, 90], "scale": 2}, "report": {"death": true},
               "start": {"position": [1, 0, 0], "velocity": [0, 1, 0]})",
            space));
        World world;
        const Instance instance = world.play(effect, {.position = {5, 0, 0}, .scale = 3});
        take_steps(world, 30);
        // About x and then z, +x becomes +y, and +y becomes +z.
        const Particle particle = by_id(world, instance).at(0);
        EXPECT_THAT(particle.position, is_near({5, 6, 6})) << space;
        EXPECT_THAT(particle.velocity, is_near({0, 0, 6})) << space;
        EXPECT_FLOAT_EQ(particle.size, 6) << space;
        take_steps(world, 30);
        EXPECT_THAT(world.deaths()[0].point, is_near({5, 6, 9})) << space;
    }
}

TEST(EmitterTransform, IsTheCentreOfItsModulesAndLeavesGravity) {
    for (const char* space : {"world", "local"}) {
        const CompiledEffect effect = effect_of(in_space(
            R"("transform": {"position": [4, 0, 0], "rotation": [0, 0, 180], "scale": [1, 1, 3]},
               "start": {"life": 9, "position": [1, 0, 0]},
               "update": ["orbit", {"type": "gravity", "acceleration": [0, -2, 0]}])",
            space));
        EXPECT_THAT(after_steps(effect, 60).at(0).position, is_near({4, -1, -3}, 1e-3F)) << space;
    }
}

MOTES_AT_EACH_HOST_RATE(MovingTransform);

TEST_P(MovingTransform, EmitsByTheDistanceThatTheEmitterGoes) {
    const auto placed = [](const std::string& position) {
        return effect_of(R"("emit": {"per_distance": 10}, "start": {"life": 9}, )"
                         R"("transform": {"position": )" +
                         position + '}');
    };
    const Instance sliding = world.play(placed(R"(["3 * time", 0, 0])"));
    const Instance swung = world.play(placed("[2, 0, 0]"));
    const Instance resting =
        world.play(placed("[2, 0, 0]"),
                   {.position = {1e5F, 3.3F, 0}, .rotation = rotation_about({1, 2, 3}, 40)});
    run_to(2, [&](double time) {
        world.move(swung, {{}, rotation_about({0, 0, 1}, static_cast<float>(90 * time))});
    });
    EXPECT_NEAR(static_cast<double>(world.counts(sliding).spawned), 60, 1);
    EXPECT_NEAR(static_cast<double>(world.counts(swung).spawned), 20 * std::numbers::pi, 2);
    EXPECT_EQ(world.counts(resting).spawned, 0U);
}

TEST_P(MovingTransform, CarriesLocalParticles) {
    const Instance instance = world.play(effect_of(in_space(
        R"("transform": {"rotation": "90 * time"}, "start": {"life": 9, "position": [1, 0, 0]})",
        "local")));
    run_to(1, {}, [&](double time) {
        const double angle = time * std::numbers::pi / 2;
        EXPECT_THAT(drawn(world).at(0).position, is_near({static_cast<float>(std::cos(angle)),
                                                          static_cast<float>(std::sin(angle)), 0}));
    });
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({-1.5708F, 0, 0}, 1e-3F));
}

TEST(EmitterTimeScale, SlowsEmissionMotionAgeingAndHits) {
    const std::string fields =
        R"("delay": 0.1, "duration": 0.5, "emit": {"rate": 20, "bursts": [{"time": 0.2}]},
        "start": {"life": 2, "position": [0, 1, 0], "velocity": [1, 0, 0], "spin": 9},
        "update": ["gravity", "drag", {"type": "collide", "report": true}])";
    const auto play = [](World& world, const std::string& emitter) {
        return world.play(effect_of(emitter, R"("colliders": ["plane"])"), {.seed = 1});
    };
    World usual = *World::create({.step_rate = 240});
    World slowed;
    const Instance wanted = play(usual, fields);
    const Instance got = play(slowed, fields + R"(, "time_scale": 0.25)");
    for (int step = 0; step < 240; ++step) {
        usual.step();
        slowed.step();
        ASSERT_EQ(slowed.hits().size(), usual.hits().size());
        if (usual.hits().empty()) continue;
        EXPECT_NEAR(slowed.hits()[0].velocity.y * 4, usual.hits()[0].velocity.y, 1e-3);
    }
    ASSERT_EQ(by_id(slowed, got).size(), 11U);
    for (std::size_t i = 0; i < 11; ++i) {
        EXPECT_THAT(by_id(slowed, got)[i].position,
                    is_near(by_id(usual, wanted)[i].position, 1e-3F));
        EXPECT_NEAR(by_id(slowed, got)[i].velocity.x * 4, by_id(usual, wanted)[i].velocity.x, 1e-4);
        EXPECT_NEAR(by_id(slowed, got)[i].rotation, by_id(usual, wanted)[i].rotation, 1e-3);
    }
}

TEST(Spin, AboutThreeAxesTumblesMeshesAndBillboards) {
    const auto sprite_after_a_second = [](const std::string& fields) {
        World world;
        world.play(effect_of(burst_of(1, fields)));
        take_steps(world, 60);
        return world.draw_list({}).batches[0].sprites()[0];
    };
    const Sprite cube = sprite_after_a_second(
        R"("start": {"life": 9, "spin": [90, 0, 0], "rotation": [0, 0, 90]}, "draw": {"type": "mesh", "mesh": "builtin:cube"})");
    EXPECT_THAT(cube.right, is_near({0, 1, 0}));
    EXPECT_THAT(cube.up, is_near({0, 0, 1}));
    const Sprite leaf = sprite_after_a_second(
        R"("start": {"life": 9, "spin": [0, 90, 0]}, "over_life": {"spin": 0.5})");
    EXPECT_THAT(leaf.right, is_near({root_half, 0, -root_half}));
    EXPECT_NEAR(
        after_steps(effect_of(burst_of(1, R"("start": {"spin": [0, 0, 90]})")), 30).at(0).rotation,
        45, 1e-3);
    EXPECT_THAT(refusal_of(R"("start": {"spin": "#fff"})"), HasSubstr("a number or a vector of 3"));
}

TEST(Switches, TurnOffAModuleOrAnEmitterAndNothingElse) {
    const CompiledEffect effect = effect_of(burst_of(
        1,
        R"("update": [{"type": "gravity", "enabled": false}, {"type": "gravity", "acceleration": [2, 0, 0]}],
                       "on": [{"event": "birth", "spawn": "off"}]}, {"name": "off", "enabled": false, "emit": {"rate": 99})"));
    World world;
    const Instance instance = world.play(effect);
    take_steps(world, 30);
    EXPECT_THAT(by_id(world, instance).at(0).position, is_near({0.25F, 0, 0}));
    EXPECT_EQ(world.counts(instance, 1), Counts{});
    take_steps(world, 30);
    EXPECT_FALSE(world.is_playing(instance));
    EXPECT_EQ(read_effect(*write_effect(effect.source()))->source(), effect.source());
}

/// A parent with these fields, and one child that follows it.
CompiledEffect family(const std::string& parent, const std::string& child,
                      const std::string& rule = {}) {
    return effect_of(burst_of(1, parent +
                                     R"(, "on": [{"event": "birth", "spawn": "1", "follow": true)" +
                                     rule + "}]}, {" + child));
}

MOTES_AT_EACH_HOST_RATE(Followers);

TEST_P(Followers, MoveTurnAndGrowWithTheirParent) {
    const Instance instance = world.play(family(
        R"("start": {"life": 9, "velocity": [2, 0, 0], "spin": 90, "size": 0.1}, "over_life": {"size": "1 + age"}, "draw": {"type": "none"})",
        R"("start": {"life": 9, "position": [1, 0, 0]})"));
    run_to(0.1);
    run_to(1, {}, [&](double seconds) {
        const auto t = static_cast<float>(seconds);
        const float angle = t * std::numbers::pi_v<float> / 2;
        const Billboard child = drawn(world).at(0);
        EXPECT_THAT(
            child.position,
            is_near({2 * t + (1 + t) * std::cos(angle), (1 + t) * std::sin(angle), 0}, 1e-3F));
        EXPECT_NEAR(child.width, 1 + t, 1e-3);
    });
    EXPECT_THAT(by_id(world, instance, 1).at(0).velocity, is_near({2 - 3.1416F, 1, 0}, 0.02F));
}

TEST(Follower, OrbitsAParentThatBouncesAndStaysWhereThatDies) {
    World world;
    ASSERT_TRUE(world.bodies().add(geometry::Plane{}));
    const Instance instance = world.play(family(
        R"("start": {"position": [0, 1, 0], "velocity": [1, 0, 0]}, "update": ["gravity", "collide"], "report": {"death": true})",
        R"("start": {"life": 9, "position": [1, 0, 0]}, "update": ["orbit"], "report": {"death": true})"));
    Vec3 last{};
    for (int step = 0; step < 59; ++step) {
        world.step();
        if (step == 20) world.shift_origin({0, 0, 50});
        last = by_id(world, instance, 0).at(0).position;
        EXPECT_NEAR(distance(by_id(world, instance, 1).at(0).position, last), 1, 1e-4);
    }
    world.step();
    ASSERT_EQ(world.deaths().size(), 1U);
    last = world.deaths()[0].point;
    take_steps(world, 60);
    EXPECT_THAT(by_id(world, instance, 1).at(0).position, is_near({0, last.y, 50}, 1e-3F));
}

TEST(Follower, EachHasItsOwnParentToAnyDepth) {
    World world;
    const Instance instance = world.play(effect_of(
        R"("name": "moon", "start": {"life": 9, "velocity": [0, 0, 1]}}, {"name": "planet", "start": {"life": 9, "velocity": [0, 1, 0]},
           "on": [{"event": "birth", "spawn": "moon", "follow": true}]}, {)" +
        burst_of(
            40,
            R"("start": {"life": 9, "velocity": ["id", 0, 0]}, "on": [{"event": "birth", "spawn": "planet", "follow": true}])")));
    take_steps(world, 60);
    const std::vector<Particle> moons = by_id(world, instance, 0);
    ASSERT_EQ(moons.size(), 40U);
    for (const Particle& moon : moons)
        EXPECT_THAT(moon.position, is_near({static_cast<float>(moon.id), 1, 1}, 1e-3F));
}

TEST(Follower, TakesItsParentsHeadingAndSizeIfItAsks) {
    World world;
    const Instance instance =
        world.play(family(R"("start": {"life": 9, "velocity": [3, 0, 0], "size": 2})",
                          R"("start": {"life": 9, "position": [0, -1, 0]})",
                          R"(, "along_normal": true, "inherit_size": true)"));
    take_steps(world, 60);
    EXPECT_THAT(by_id(world, instance, 1).at(0).position, is_near({1, 0, 0}));
    EXPECT_FLOAT_EQ(by_id(world, instance, 1).at(0).size, 2);
}

TEST(Follower, CannotFollowItself) {
    EXPECT_THAT(refusal_of(R"("on": [{"event": "death", "spawn": "0", "follow": true}])"),
                HasSubstr("follows itself"));
}

} // namespace
} // namespace motes::test
