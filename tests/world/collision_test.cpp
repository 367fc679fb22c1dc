#include "support/host.hpp"

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Collision);

constexpr std::string_view ground = R"("colliders": [{"type": "plane", "id": 7}])";

/// One particle with a long life under gravity. `collide` has these further fields.
std::string falling(const std::string& start, const std::string& collide) {
    return burst_of(
        1, R"("start": {"life": 99, )" + start +
               R"(}, "update": [{"type": "gravity"}, {"type": "collide", "report": true, )" +
               collide + "}]");
}

/// Runs to a time, and returns the hits on the way.
std::vector<Hit> hits_until(Host& host, World& world, double end, const Host::Hook& before = {}) {
    std::vector<Hit> hits;
    host.run_to(world, end, before,
                [&](double) { hits.insert(hits.end(), world.hits().begin(), world.hits().end()); });
    return hits;
}

TEST_P(Collision, HundredBulletsHitHundredBodiesInOneStep) {
    const Instance gun = world.play(
        effect_of(R"("update": [{"type": "collide", "response": "kill", "report": true}])"));
    for (std::uint64_t i = 0; i < 100; ++i) {
        const auto y = static_cast<float>(i);
        ASSERT_TRUE(world.bodies().add(geometry::Box{{2 + y / 100, y, 0}, {2, 0.5F, 1}},
                                       {.id = (1ULL << 60U) + i}));
        world.add_particles(gun, 0,
                            std::array{NewParticle{.position = Vec3{0, y, 0},
                                                   .velocity = Vec3{200, 0, 0},
                                                   .user_data = ~i}});
    }
    const std::vector<Hit> hits = hits_until(host, world, 0.5);
    ASSERT_EQ(hits.size(), 100U);
    for (std::uint64_t i = 0; i < 100; ++i) {
        const auto y = static_cast<float>(i);
        EXPECT_EQ(hits[i].instance, gun);
        EXPECT_EQ(hits[i].particle_id, i);
        EXPECT_EQ(hits[i].body_id, (1ULL << 60U) + i);
        EXPECT_EQ(hits[i].user_data, ~i);
        EXPECT_THAT(hits[i].point, is_near({1 + y / 100, y, 0}));
        EXPECT_THAT(hits[i].normal, is_near({-1, 0, 0}));
        EXPECT_THAT(hits[i].velocity, is_near({200, 0, 0}));
        EXPECT_NEAR(hits[i].time, (1 + y / 100) / 200, 2e-6);
    }
    EXPECT_EQ(world.counts().live, 0U);
}

TEST_P(Collision, FastBulletsHitTheNearerOfTwoThinWallsAndAreNeverDrawnPastIt) {
    ASSERT_TRUE(world.bodies().add(geometry::Box{{21, 0, 0}, {0.01F, 99, 99}}, {.id = 2}));
    ASSERT_TRUE(world.bodies().add(geometry::Box{{20, 0, 0}, {0.01F, 99, 99}}, {.id = 1}));
    world.play(effect_of(
        R"("duration": 1, "emit": {"rate": 1000}, "start": {"direction": [1, 0, 0], "spread": 30, "speed": 500},
                            "update": [{"type": "collide", "response": "kill", "report": true}])"));
    const std::vector<Hit> hits = hits_until(host, world, 1.5, [&](double) {
        for (const Billboard& billboard : drawn(world)) ASSERT_LE(billboard.position.x, 19.995F);
    });
    EXPECT_EQ(hits.size(), 1000U);
    EXPECT_THAT(hits, testing::Each(testing::Field(&Hit::body_id, 1U)));
}

TEST_P(Collision, DroppedBallRisesAQuarterAndComesToRest) {
    const Instance ball =
        world.play(effect_of(falling(R"("position": [0, 5, 0])", R"("bounce": 0.5)"), ground));
    const std::vector<Hit> first = hits_until(host, world, 1.1);
    ASSERT_EQ(first.size(), 1U);
    EXPECT_NEAR(first[0].time, std::sqrt(10 / 9.81), 1e-5);
    EXPECT_NEAR(first[0].velocity.y, -std::sqrt(98.1), 1e-3);
    run_to(91 / 60.0);
    EXPECT_NEAR(by_id(world, ball).at(0).position.y, 1.25, 1e-3);

    EXPECT_THAT(hits_until(host, world, 4).size(),
                testing::AllOf(testing::Ge(3U), testing::Le(8U)));
    const Particle resting = by_id(world, ball).at(0);
    EXPECT_NEAR(resting.position.y, 0, 1e-4);
    EXPECT_GE(resting.position.y, 0);
    EXPECT_THAT(
        hits_until(host, world, 10,
                   [&](double) { ASSERT_EQ(drawn(world).at(0).position, resting.position); }),
        testing::IsEmpty());
    EXPECT_EQ(by_id(world, ball).at(0).velocity, Vec3{});
}

TEST_P(Collision, PerfectBounceNeitherGainsNorLosesHeight) {
    const Instance ball =
        world.play(effect_of(falling(R"("position": [0, 5, 0])", R"("bounce": 1)"), ground));
    run_to(60, {}, [&](double time) {
        if (time < 0.02) return;
        const Particle now = by_id(world, ball).at(0);
        ASSERT_NEAR(now.position.y + now.velocity.y * now.velocity.y / (2 * 9.81), 5, 0.005);
    });
}

TEST_P(Collision, MovingBoxPushesParticlesAtRest) {
    const Body box = *world.bodies().add(geometry::Box{{}, {0.1F, 4, 4}}, {.position = {-3, 0, 0}});
    const Instance dust = world.play(effect_of(burst_of(
        200,
        R"("shape": "sphere", "start": {"life": 9}, "update": [{"type": "collide", "bounce": 0, "report": true}])")));
    const auto hits = hits_until(host, world, 1, [&](double time) {
        ASSERT_TRUE(world.bodies().move_to(box, {static_cast<float>(30 * time - 3), 0, 0}));
    });
    EXPECT_GE(hits.size(), 200U);
    EXPECT_LE(hits.size(), 400U);
    for (const Particle& particle : by_id(world, dust)) {
        EXPECT_GE(particle.position.x, 27.05F);
        EXPECT_NEAR(particle.position.x, 27.05, 0.01);
        EXPECT_NEAR(particle.velocity.x, 30, 0.01);
    }
}

TEST_P(Collision, TurningPaddleSweepsParticlesAhead) {
    const Body paddle = *world.bodies().add(geometry::Box{{2, 0, 0}, {4, 0.01F, 1}});
    const Instance ball = world.play(effect_of(burst_of(
        1,
        R"("start": {"position": [1, 1, 0]}, "update": [{"type": "collide", "bounce": 1, "report": true}])")));
    const auto hits = hits_until(host, world, 0.5, [&](double time) {
        ASSERT_TRUE(world.bodies().move(
            paddle, {.rotation = rotation_about({0, 0, 1}, static_cast<float>(180 * time))}));
    });
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_NEAR(hits[0].time, 0.25, 0.003);
    // It leaves at twice the speed of the paddle there, which is π × √2.
    EXPECT_THAT(by_id(world, ball).at(0).velocity, is_near({-6.283F, 6.283F, 0}, 0.15F));
}

TEST_P(Collision, OwnColliderMovesAndTurnsWithTheEffect) {
    for (const std::string space : {"world", "local"}) {
        const Instance instance = world.play(
            effect_of(R"("space": ")" + space + R"(", "delay": 0.6, )" +
                          burst_of(1, R"("start": {"velocity": [10, 0, 0]},
            "update": [{"type": "collide", "response": "kill", "report": true}])"),
                      R"("colliders": [{"type": "box", "center": [3, 0, 0], "id": 9}])"));
        world.move(instance, {{100, 0, 0}, rotation_about({0, 0, 1}, 90), 2});
    }
    const std::vector<Hit> hits = hits_until(host, world, 1);
    ASSERT_EQ(hits.size(), 2U);
    for (const Hit& hit : hits) {
        EXPECT_EQ(hit.body_id, 9U);
        EXPECT_NEAR(hit.time, 0.85, 1e-4);
        EXPECT_THAT(hit.point, is_near({100, 5, 0}));
        EXPECT_THAT(hit.normal, is_near({0, -1, 0}));
    }
}

TEST_P(Collision, StuckParticleMovesWithItsBodyAndFallsWhenThatIsRemoved) {
    const Body wall = *world.bodies().add(geometry::Box{});
    const Instance dart = world.play(effect_of(
        falling(R"("position": [-1, 0, 0], "velocity": [500, 0, 0])", R"("response": "stick")")));
    EXPECT_EQ(hits_until(host, world, 0.5).size(), 1U);
    ASSERT_TRUE(world.bodies().move(wall, {{0, 0, 5}, rotation_about({0, 0, 1}, 90)}));
    EXPECT_THAT(hits_until(host, world, 1), testing::IsEmpty());
    EXPECT_THAT(by_id(world, dart).at(0).position, is_near({0, -0.5F, 5}));
    ASSERT_TRUE(world.bodies().remove(wall));
    ASSERT_TRUE(world.bodies().add(geometry::Box{}, {.position = {50, 0, 0}}));
    run_to(2);
    EXPECT_THAT(by_id(world, dart).at(0).position, is_near({0, -5.405F, 5}, 1e-3F));
}

TEST_P(Collision, EventsOutliveTheBodyThatTheyName) {
    const Body target = *world.bodies().add(geometry::Sphere{{0, 5, 0}}, {.id = 3});
    world.play(effect_of(burst_of(
        50, R"("start": {"speed": 600}, "update": [{"type": "collide", "report": true}])")));
    std::size_t read = 0;
    run_to(0.2, {}, [&](double) {
        for (const Hit& hit : world.hits()) {
            EXPECT_EQ(static_cast<bool>(world.bodies().remove(target)), read++ == 0);
            world.kill(hit.instance);
            world.add_particles(world.play(effect_of(R"("report": {"birth": true})")), 0,
                                std::vector<NewParticle>(99));
            EXPECT_EQ(hit.body_id, 3U);
        }
    });
    EXPECT_EQ(read, 50U);
}

TEST_P(Collision, BodiesAndOwnCollidersFollowAShiftOfTheOrigin) {
    ASSERT_TRUE(world.bodies().add(geometry::Box{{0, -1, 0}, {2, 2, 2}}));
    world.play(effect_of(falling(R"("position": [0, 5, 0])", R"("response": "kill")")));
    world.play(effect_of(falling(R"("position": [9, 5, 0])", R"("response": "kill")"), ground));
    run_to(0.5);
    ASSERT_TRUE(world.shift_origin({10'000, 100, 0}));
    const std::vector<Hit> hits = hits_until(host, world, 2);
    ASSERT_EQ(hits.size(), 2U);
    for (const Hit& hit : hits) EXPECT_NEAR(hit.point.y, 100, 1e-4);
}

TEST_P(Collision, ParticlesInLocalSpaceMeetTheWorldsBodiesAsTheInstanceCarriesThem) {
    ASSERT_TRUE(world.bodies().add(geometry::Plane{{5, 0, 0}, {-1, 0, 0}}));
    const Instance instance = world.play(
        effect_of(
            R"("space": "local", "update": [{"type": "collide", "bounce": 0, "radius": 0.5}])"),
        {.scale = 2});
    world.add_particles(instance, 0, std::array{NewParticle{.position = Vec3{0, 1, 0}}});
    run_to(0.5,
           [&](double time) { world.move_to(instance, {static_cast<float>(20 * time), 0, 0}); });
    const Particle held = by_id(world, instance).at(0);
    EXPECT_THAT(held.position, is_near({4, 2, 0}, 1e-3F));
    EXPECT_THAT(held.velocity, is_near({0, 0, 0}, 1e-2F));
}

TEST(Friction, StopsASlideWhereCoulombSays) {
    const auto after = after_steps(
        effect_of(falling(R"("velocity": [5, 0, 0])", R"("friction": 0.5)"), ground), 120);
    EXPECT_NEAR(after.at(0).position.x, 25 / (2 * 0.5 * 9.81), 0.005);
    EXPECT_EQ(after.at(0).velocity, Vec3{});
}

TEST(Friction, HoldsOnASlopeOnlyIfItIsEnough) {
    const auto slid = [](const std::string& friction) {
        const std::string_view slope = R"("colliders": [{"type": "plane", "normal": [3, 4, 0]}])";
        return length(
            after_steps(effect_of(falling(R"("size": 1)", R"("friction": )" + friction), slope),
                        120)
                .at(0)
                .position);
    };
    EXPECT_NEAR(slid("0.8"), 0, 1e-5);
    EXPECT_NEAR(slid("0.5"), 2 * 9.81 * (0.6 - 0.5 * 0.8), 0.01);
    EXPECT_NEAR(slid("0"), 2 * 9.81 * 0.6, 0.01);
}

TEST(Corners, ParticleSlidesAlongAGroove) {
    const auto after = after_steps(
        effect_of(
            falling(R"("position": [0.2, 1, 0], "velocity": [0, 0, 2])", R"("bounce": 0)"),
            R"("colliders": [{"type": "plane", "normal": [3, 1, 0]}, {"type": "plane", "normal": [-2, 1, 0]}])"),
        180);
    EXPECT_THAT(after.at(0).position, is_near({0, 0, 6}, 1e-3F));
    EXPECT_THAT(after.at(0).velocity, is_near({0, 0, 2}, 1e-3F));
}

TEST(Corners, NothingLeaksFromASharpClosedMesh) {
    World world;
    const std::vector<Vec3> corners{{0, -20, 0}, {-1, 1, -1}, {1, 1, -1}, {0, 1, 1}};
    ASSERT_TRUE(
        world.bodies().add(geometry::TriangleMesh{corners, {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 2, 3}},
                           {.position = {30, 0, 0}}));
    const Instance instance = world.play(
        effect_of(
            burst_of(300, R"("start": {"life": 99, "spread": 180, "speed": {"min": 0, "max": 500}},
        "update": [{"type": "gravity"}, {"type": "collide", "bounce": {"min": 0, "max": 1}}])")),
        {.position = {30, 0, 0}});
    take_steps(world, 240);
    const std::vector<Particle> particles = by_id(world, instance);
    ASSERT_EQ(particles.size(), 300U);
    for (const Particle& particle : particles)
        ASSERT_THAT(particle.position, is_near({30, -9.5F, 0}, 10.5F));
}

TEST(Corners, SeveralBouncesInAStepFoldThePath) {
    // 10.25 along x and 3.5 along y in one step, in a room 2 wide.
    const auto after = after_steps(
        effect_of(
            burst_of(
                1,
                R"("start": {"velocity": [615, 210]}, "update": [{"type": "collide", "bounce": 1}])"),
            R"("dimensions": 2, "colliders": [{"type": "walls", "size": [2, 2]}])"),
        1);
    EXPECT_THAT(after.at(0).position, is_near({-0.25F, -0.5F, 0}));
    EXPECT_EQ(after.at(0).velocity, (Vec3{-615, 210, 0}));
}

TEST(Corners, SeamsOfTilesAndTrianglesDoNotTripASlide) {
    for (const bool tiles : {true, false}) {
        World world;
        for (int i = -9; tiles && i < 30; ++i)
            ASSERT_TRUE(
                world.bodies().add(geometry::Box{{static_cast<float>(i), -0.5F, 0}, {1, 1, 9}}));
        if (!tiles) {
            ASSERT_TRUE(world.bodies().add(geometry::HeightField{40, 10, std::vector<float>(400)},
                                           {.position = {-9, 0, -4}}));
        }
        const Instance instance = world.play(effect_of(burst_of(
            200,
            R"("start": {"life": 9, "position": [{"min": -8, "max": 0}, 0.01, 0], "velocity": [5, 0, 0.5]},
            "update": [{"type": "gravity"}, {"type": "collide", "radius": {"choose": [0, 0.005]}}])")));
        take_steps(world, 240);
        for (const Particle& particle : by_id(world, instance))
            ASSERT_THAT(particle.velocity, is_near({5, 0, 0.5F}, 1e-3F)) << tiles;
    }
}

TEST(FlatCollision, MeetsCirclesRectanglesAndSegmentsAtAnyDepth) {
    for (const Geometry& geometry :
         {Geometry(geometry::Circle{{4, 0, 9}}), Geometry(geometry::Box{{4, 0, 9}, {2, 2, 0}}),
          Geometry(geometry::Segment{{3, -1, 9}, {3, 1, 9}})}) {
        World world;
        ASSERT_TRUE(world.bodies().add(geometry));
        const Instance ball = world.play(effect_of(
            burst_of(
                1,
                R"("start": {"velocity": [300, 0]}, "update": [{"type": "collide", "bounce": 1}])"),
            flat));
        world.step();
        EXPECT_THAT(by_id(world, ball).at(0).position, is_near({1, 0, 0}));
    }
}

TEST(OwnColliders, ThatMoveWithTimePush) {
    const auto after = after_steps(
        effect_of(
            burst_of(
                1,
                R"("start": {"life": 9, "position": [0, 1, 0]}, "update": [{"type": "collide", "bounce": 1}])"),
            R"("colliders": [{"type": "plane", "point": [0, "time * 2", 0]}])"),
        60);
    EXPECT_THAT(after.at(0).position, is_near({0, 3, 0}, 1e-3F));
}

TEST(Hits, ComeOnlyWhileTheParticleLives) {
    World world;
    ASSERT_TRUE(world.bodies().add(geometry::Plane{{0, 1, 0}, {0, -1, 0}}));
    const Instance gun = world.play(
        effect_of(R"("start": {"speed": 100}, "update": [{"type": "collide", "report": true}])"));
    world.add_particles(gun, 0, std::vector<NewParticle>{{.life = 0.009F}, {.life = 0.011F}});
    world.step();
    ASSERT_EQ(world.hits().size(), 1U);
    EXPECT_EQ(world.hits()[0].particle_id, 1U);
}

TEST(Hits, OfParticlesBornOnASurfaceAndLeavingItAreNone) {
    World world;
    world.play(effect_of(R"("emit": {"rate": 999}, "start": {"speed": 5, "spread": 60},
                            "update": [{"type": "collide", "response": "kill", "radius": {"choose": [0, 0.2]}}])",
                         ground));
    take_steps(world, 30);
    EXPECT_EQ(world.counts().died, 0U);
}

TEST(CollideModule, WithAbsurdValuesReportsAndDrawsNothingThatIsNotFinite) {
    const std::string absurd = R"({"choose": [0, 1, 1e-30, 1e19, 3e38, "0 / 0", "1 / 0"]})";
    const auto absurd_effect = [&](const std::string& response) {
        return effect_of(
            R"("capacity": 2000, "emit": {"rate": 60000}, "report": {"death": true}, "start": {"spread": 180, "speed": )" +
                absurd + R"(, "size": )" + absurd +
                R"(}, "update": ["gravity", "contacts", {"type": "collide", "report": true, "response": ")" +
                response + R"(", "radius": )" + absurd + R"(, "friction": )" + absurd +
                R"(}], "on": [{"event": "hit", "spawn": "0", "along_normal": true, "count": )" +
                absurd + R"(}, {"event": "flight", "spawn": "0", "per_distance": )" + absurd + "}]",
            R"("colliders": [{"type": "walls", "size": [0, 0, 0]}, {"type": "plane", "normal": [0, 0, 0]}, {"type": "sphere", "radius": "1e30"}, {"type": "capsule", "to": [0, 0, 0]}])");
    };
    for (const std::string response : {"bounce", "kill", "stick"}) {
        World world;
        ASSERT_TRUE(
            world.bodies().add(geometry::HeightField{2, 2, {0, 1e9F, 0, 1}}, {.scale = 1e9F}));
        const Body dot = *world.bodies().add(
            geometry::TriangleMesh{{{}, {1e-30F, 0, 0}, {0, 1, 0}}, {0, 0, 0, 0, 1, 2}},
            {.scale = 1e-9F});
        world.play(absurd_effect(response));
        std::size_t events = 0;
        for (int frame = 0; frame < 8; ++frame) {
            ASSERT_TRUE(world.bodies().move_to(dot, {frame % 2 == 0 ? 1e9F : -1e9F, 0, 0}));
            world.advance(0.012);
            for (const auto list : {world.hits(), world.deaths()}) {
                for (const ParticleEvent& event : list) {
                    ASSERT_TRUE(std::isfinite(event.time + length(event.point) +
                                              length(event.normal) + length(event.velocity)));
                    ++events;
                }
            }
            for (const Billboard& billboard : drawn(world))
                ASSERT_TRUE(std::isfinite(length(billboard.position)));
        }
        EXPECT_GT(events, 100U);
    }
}

TEST(CollideModule, IsRefusedTwiceOrWithLayersThatVary) {
    EXPECT_THAT(refusal_of(R"("update": ["collide", "collide"])"), testing::HasSubstr("only one"));
    EXPECT_THAT(refusal_of(R"("update": [{"type": "collide", "layers": "id"}])"),
                testing::HasSubstr("the same for all"));
    EXPECT_THAT(refusal_of("", R"("colliders": [{"type": "sphere", "radius": "age"}])"),
                testing::HasSubstr("belongs to a particle"));
}

} // namespace
} // namespace motes::test
