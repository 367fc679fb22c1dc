#include "gpu/twins.hpp"

namespace motes::test {
namespace {

std::string hail(std::string_view collide, std::string_view more = "") {
    return std::string(R"("emit": {"rate": 900}, "shape": {"type": "box", "size": [6, 0.5, 6]},
        "start": {"life": 3, "position": [0, 3, 0], "speed": 1, "spread": 180},
        "update": ["gravity", {"type": "collide", )")
        .append(collide)
        .append("}]")
        .append(more);
}

geometry::HeightField hills() {
    geometry::HeightField field{.columns = 9, .rows = 7, .spacing_x = 1, .spacing_z = 1.5F};
    for (std::uint32_t i = 0; i < field.columns * field.rows; ++i)
        field.heights.push_back(static_cast<float>(i * 7 % 5) * 0.2F);
    return field;
}

class GpuCollision : public Twins {
protected:
    Body add(const Geometry& geometry, const BodyOptions& options = {}) {
        EXPECT_TRUE(cpu.bodies().add(geometry, options));
        return {gpu.bodies().add(geometry, options)->handle}; // Both worlds take it.
    }

    /// That fell freely for a second, and so would be far below.
    [[nodiscard]] double share_held_up() const {
        std::vector<Particle> old = gpu.particles(played, 0);
        std::erase_if(old, [](const Particle& p) { return p.age < 1.3F; });
        return share_of(old, [](const Particle& p) { return p.position.y > -2.1F; });
    }

    void swing(Body body, int steps) {
        for (int step = 1; step <= steps; ++step) {
            const auto t = static_cast<float>(step);
            const Transform pose{{t / 100, t / 300, 0}, rotation_about({0, 1, 0.2F}, t / 4)};
            both([&](World& w) { EXPECT_TRUE(w.bodies().move(body, pose)); });
            run(1);
        }
    }
};

TEST_F(GpuCollision, BouncesOffEveryKindOfBodyAsOnTheProcessor) {
    const CompiledEffect effect =
        effect_of(hail(R"("radius": 0.05, "friction": 0.2, "layers": 3)"));
    const Quat tilt = rotation_about({1, 0, 1}, 8);
    const std::vector<Geometry> kinds{geometry::Plane{{}, {0.1F, 1, 0}},
                                      geometry::Sphere{{0, -30, 0}, 30},
                                      geometry::Capsule{{-5, -20, 0}, {5, -20, 0}, 20},
                                      geometry::Box{{}, {12, 0.01F, 12}, tilt},
                                      geometry::Walls{{0, 3, 0}, {7, 6, 7}, tilt},
                                      hills()};
    for (const Geometry& kind : kinds) {
        SCOPED_TRACE(kind.index());
        start();
        const bool is_terrain = std::holds_alternative<geometry::HeightField>(kind);
        add(kind, {.position = is_terrain ? Vec3{-4, 0, -4.5F} : Vec3{}});
        add(geometry::Plane{{0, 2, 0}}, {.layers = 4});
        play(effect);
        run(100);
        EXPECT_EQ(reason(), "");
        expect_alike(0, 1400, 0.01);
        EXPECT_GT(share_held_up(), 0.85);
    }

    start();
    const Body paddle = add(geometry::Box{{}, {12, 0.2F, 12}});
    play(effect);
    swing(paddle, 100);
    expect_alike(0, 1400, 0.01);
    EXPECT_GT(share_held_up(), 0.85);
}

TEST_F(GpuCollision, MeetsMovingBodiesInPartsOfStepsAndInALongFrame) {
    for (const std::string_view more : {"", R"(, "draw": {"type": "trail"})"}) {
        start();
        const Body paddle = add(geometry::Box{{}, {12, 0.2F, 12}});
        play(effect_of(hail(R"("bounce": 0.5)", more)));
        both([&](World& w) { w.set_time_scale(played, 0.7); });
        swing(paddle, 100);
        both([&](World& w) { EXPECT_TRUE(w.bodies().move_to(paddle, {1, 1, 0})); });
        run(1, 1);
        EXPECT_EQ(reason().empty(), more.empty()) << reason();
        expect_alike(0, 1000, 0.01);
    }
}

TEST_F(GpuCollision, StuckArrowsTurnWithTheirBody) {
    const Body target = add(geometry::Box{{}, {12, 0.2F, 12}});
    play(effect_of(
        burst_of(1, R"("start": {"life": 1, "position": [0, 1, 0], "velocity": [0, -9, 0]},
        "update": [{"type": "collide", "response": "stick"}],
        "on": [{"event": "death", "spawn": "b", "along_normal": true}]},
        {"name": "b", "start": {"life": 9, "speed": 2})")));
    run(20);
    both([&](World& w) {
        EXPECT_TRUE(w.bodies().move(target, {.rotation = rotation_about({0, 0, 1}, 90)}));
    });
    run(1, 0.25);
    run(40);
    EXPECT_EQ(reason(), "");
    both([&](World& w) {
        EXPECT_THAT(w.particles(played, 1).at(0).velocity, is_near({2, 0, 0}, 1e-3F));
    });
}

TEST_F(GpuCollision, ThinBoxesThatTurnFastKeepTheirParticles) {
    std::vector<Body> walls;
    for (const float side : {-1.0F, 1.0F}) {
        for (const geometry::Box& box :
             {geometry::Box{{side, 0, 0}, {0, 2, 2}}, geometry::Box{{0, side, 0}, {2, 0, 2}},
              geometry::Box{{0, 0, side}, {2, 2, 0}}})
            walls.push_back(add(box));
    }
    play(effect_of(
        burst_of(300, R"("start": {"life": 9, "spread": 180, "speed": {"min": 0, "max": 99}},
        "update": ["gravity", {"type": "collide", "bounce": {"choose": [0, 0.5, 1]}}])")));
    for (int step = 1; step <= 60; ++step) {
        const Transform pose{.rotation = rotation_about({1, 2, 3}, 6 * static_cast<float>(step))};
        for (const Body wall : walls)
            both([&](World& w) { EXPECT_TRUE(w.bodies().move(wall, pose)); });
        run(1);
    }
    EXPECT_EQ(reason(), "");
    const std::vector<Particle> particles = gpu.particles(played, 0);
    EXPECT_EQ(particles.size(), 300U);
    for (const Particle& particle : particles) ASSERT_THAT(particle.position, is_near({}, 1.0001F));
}

TEST_F(GpuCollision, ParticlesRestOnAPlanetUntilAPressCrushesThem) {
    add(geometry::Sphere{{0, -6.4e6F, 0}, 6.4e6F});
    const Body press = add(geometry::Box{{0, 9, 0}, {99, 0, 99}});
    play(effect_of(burst_of(
        100,
        R"("shape": "disc", "start": {"life": 9, "position": [0, 0.5, 0]}, "update": ["gravity", "collide"])")));
    run(90);
    EXPECT_EQ(reason(), "");
    EXPECT_EQ(share_of(gpu.particles(played, 0),
                       [](const Particle& p) { return std::abs(p.position.y) < 1e-4F; }),
              1);
    both([&](World& w) { EXPECT_TRUE(w.bodies().move_to(press, {0, -10, 0})); });
    run(2);
    EXPECT_THAT(gpu.particles(played, 0), testing::IsEmpty());
}

TEST_F(GpuCollision, TerrainHasSides) {
    add(hills(), {.position = {1, 2, -4}});
    play(effect_of(burst_of(
        100,
        R"("start": {"life": 9, "direction": [1, 0, 0], "spread": 30, "speed": 4}, "update": ["collide"])")));
    run(40);
    EXPECT_EQ(reason(), "");
    expect_alike(0, 100, 0.01);
    EXPECT_EQ(
        share_of(gpu.particles(played, 0), [](const Particle& p) { return p.velocity.x < 0; }), 1);
}

TEST_F(GpuCollision, StuckParticlesRideTheirBodyUntilItIsRemoved) {
    const Body paddle = add(geometry::Box{{}, {12, 0.2F, 12}});
    play(effect_of(hail(R"("response": "stick")", R"(, "space": "local")")));
    swing(paddle, 100);
    expect_alike(0, 1400, 0.01);
    EXPECT_EQ(share_held_up(), 1);
    both([&](World& w) { EXPECT_TRUE(w.bodies().remove(paddle)); });
    run(60);
    expect_alike(0, 1400, 0.01);
    EXPECT_EQ(share_held_up(), 0);
    EXPECT_EQ(reason(), "");
}

TEST_F(GpuCollision, AFlatEffectsOwnCollidersKillAndGiveChildren) {
    const auto effect = read_effect(R"({"motes": 1, "dimensions": 2,
        "colliders": [{"type": "box", "center": [0, -2, 5], "size": [3, 1, 1], "rotation": 20},
                      {"type": "sphere", "center": [2, -1], "radius": "0.5 + time / 4"}],
        "emitters": [
          {"emit": {"rate": 600}, "start": {"life": 2, "speed": 5, "spread": 180},
           "update": [{"type": "collide", "response": "kill"}],
           "on": [{"event": "hit", "spawn": "dust", "count": 3, "along_normal": true,
                   "inherit_velocity": 0.1}]},
          {"name": "dust", "space": "local", "start": {"life": 1, "speed": 1, "spread": 30}}]})");
    ASSERT_TRUE(effect) << effect.error().text();
    play(labelled(effect->source()),
         {.position = {1, 2, 0}, .rotation = rotation_about({0, 0, 1}, 30), .scale = 2, .seed = 3});
    run(80);
    EXPECT_EQ(reason(0) + reason(1), "");
    expect_alike(0, 400, 0.01);
    expect_alike(1, 300, 0.01, true);
}

TEST_F(GpuCollision, AnEmitterMovesToTheProcessorWhenItMeetsWhatShadersCannotSweep) {
    const CompiledEffect effect =
        effect_of(hail(R"("radius": 0.05, "friction": 0.2, "layers": 3)"));
    const geometry::TriangleMesh floor{{{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}, {0, 1, 2}};
    play(effect);
    add(floor, {.layers = 4});
    run(30);
    EXPECT_EQ(reason(), "");
    add(floor);
    run(70);
    EXPECT_EQ(reason(), "it collides with a triangle mesh");
    expect_alike(0, 1400, 0.01);
    EXPECT_EQ(share_held_up(), 1);

    start();
    play(effect);
    EXPECT_TRUE(gpu.bodies().set_sweeper([](auto, auto) {}));
    run(1);
    EXPECT_THAT(reason(), testing::HasSubstr("sweeper"));

    start();
    play(effect);
    for (int i = 0; i < 1025; ++i) add(geometry::Sphere{});
    run(1);
    EXPECT_THAT(reason(), testing::HasSubstr("the limit on the GPU is 1024"));
}

} // namespace
} // namespace motes::test
