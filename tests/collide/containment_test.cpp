#include "collide/containers.hpp"
#include "core/geometry/pose.hpp"
#include "property/seeds.hpp"
#include "support/host.hpp"

#include <sstream>

namespace motes::test {
namespace {

enum class Mount : std::uint8_t { bodies, own_colliders, own_colliders_in_local_space };

/// A container that sways, turns and swells, with particles in it.
struct Shaking {
    explicit Shaking(Dice& source) : dice(source) {}

    Dice& dice;
    bool is_flat = dice.chance(0.4F);
    Container container = random_container(dice, is_flat);
    Mount mount = container.as_colliders().empty()
                      ? Mount::bodies
                      : dice.one_of({Mount::bodies, Mount::own_colliders,
                                     Mount::own_colliders_in_local_space});
    int host_rate = dice.among(host_rates);
    float size = dice.one_of({1.0F, 1.0F, 0.05F, 100.0F});
    Vec3 home = direction(size * dice.one_of({0.0F, 0.0F, 1.0F, 100.0F}));
    Vec3 sway = direction(size * dice.one_of({0.0F, 0.0F, 0.3F, 10.0F}));
    Vec3 axis = is_flat ? Vec3{0, 0, 1} : direction(1);
    float tilt = dice.chance(0.7F) ? dice.between(0, 360) : 0;
    float degrees_a_second = dice.one_of({0.0F, 1.0F, 30.0F, 90.0F, 720.0F, 5000.0F});
    float swell = dice.one_of({0.0F, 0.0F, 0.0F, 0.3F});
    std::string response = dice.one_of({"bounce", "bounce", "bounce", "bounce", "bounce", "stick"});
    /// A still blade through the container, which may crush particles against its walls.
    bool has_blade = dice.chance(0.15F) && response == "bounce";

    /// Each part is a body round its own centre. Between frames they are then not quite rigid.
    bool is_apart = dice.chance(0.5F) && mount == Mount::bodies && degrees_a_second < 100 &&
                    swell == 0 && container.has_overlapping_boxes;

    Vec3 direction(float length) {
        const Vec3 any{dice.between(-1, 1), dice.between(-1, 1), is_flat ? 0 : dice.between(-1, 1)};
        return detail::operator*(detail::direction_of(any), length);
    }

    [[nodiscard]] Transform pose_at(double seconds) const {
        const auto time = static_cast<float>(seconds);
        return {detail::operator+(home, detail::operator*(sway, std::sin(7 * time))),
                rotation_about(axis, tilt + degrees_a_second * time),
                size * (1 + swell * std::sin(5 * time))};
    }

    std::string effect(int count) {
        std::ostringstream fields;
        fields << R"("space": ")"
               << (mount == Mount::own_colliders_in_local_space ? "local" : "world")
               << R"(", "shape": {"type": "sphere", "radius": 0.01}, "report": {"death": true},
            "start": {"life": 99, "spread": 180, "speed": {"min": 0, "max": )"
               << dice.one_of({3, 30, 1000})
               << R"(}}, "update": [{"type": "gravity", "acceleration": [0, )"
               << size * dice.one_of({0.0F, -9.81F, -9.81F, -200.0F})
               << R"(, 0]}, {"type": "collide", "report": true, "response": ")" << response
               << R"(", "bounce": {"choose": [0, 0.5, 1]}, "friction": {"choose": [0, 0, 0.3, 2]},
            "radius": {"choose": [0, 0, 0, 0.001, 0.05]}}])";
        const std::string dimensions = is_flat ? std::string(flat) : R"("dimensions": 3)";
        return effect_text(burst_of(count, fields.str()),
                           mount == Mount::bodies ? dimensions
                                                  : dimensions + ", " + container.as_colliders());
    }
};

std::ostream& operator<<(std::ostream& out, const Shaking& it) {
    return out << it.container.name << (it.is_flat ? " in 2D" : "") << ", mount "
               << static_cast<int>(it.mount) << ", " << it.response << ", " << it.host_rate
               << " fps, size " << it.size << ", at " << length(it.home) << ", sway "
               << length(it.sway) << ", " << it.degrees_a_second << " degrees a second, swell "
               << it.swell << (it.is_apart ? ", apart" : "")
               << (it.has_blade ? ", with a blade" : "");
}

/// A container's parts, as bodies.
class Assembly {
public:
    /// With `apart`, each is a box with a position of its own.
    void add(World& world, const Container& container, const Transform& pose, bool apart) {
        for (Geometry part : container.parts) {
            const Vec3 place =
                apart ? std::exchange(std::get<geometry::Box>(part).center, {}) : Vec3{};
            parts_.emplace_back(*world.bodies().add(part, {detail::to_world(pose, place),
                                                           pose.rotation, pose.scale}),
                                place);
        }
    }

    void move(World& world, const Transform& pose) const {
        for (const auto& [body, place] : parts_)
            ASSERT_TRUE(world.bodies().move(
                body, {detail::to_world(pose, place), pose.rotation, pose.scale}));
    }

private:
    std::vector<std::pair<Body, Vec3>> parts_;
};

/// One that has died since the last step is drawn with no size.
std::vector<Billboard> shown(World& world) {
    std::vector<Billboard> billboards = drawn(world);
    std::erase_if(billboards, [](const Billboard& it) { return it.width == 0; });
    return billboards;
}

/// Fails if a particle is drawn outside, by more than the rounding of this check.
void expect_drawn_inside(World& world, const Container& container, const Transform& pose) {
    const float rounding = 1e-4F + 4e-6F * detail::magnitude(pose.position) / pose.scale;
    for (const Billboard& billboard : shown(world))
        ASSERT_LE(container.depth_outside(detail::to_local(pose, billboard.position)), rounding);
}

void expect_each_death_with_a_hit(const World& world) {
    for (const ParticleEvent& death : world.deaths())
        EXPECT_GT(std::ranges::count(world.hits(), death.particle_id, &Hit::particle_id), 0);
}

void shake(Dice& dice) {
    constexpr int count = 32;
    Shaking shaking(dice);
    const Transform first = shaking.pose_at(0);
    World world;
    Assembly bodies;
    if (shaking.mount == Mount::bodies)
        bodies.add(world, shaking.container, first, shaking.is_apart);
    if (shaking.has_blade) {
        ASSERT_TRUE(world.bodies().add(geometry::Box{{0, -0.2F, 0}, {99, 0.01F, 99}},
                                       {.position = shaking.home, .scale = shaking.size}));
    }
    const Result<CompiledEffect> effect = read_effect(shaking.effect(count));
    ASSERT_TRUE(effect) << effect.error().text();
    const Instance instance = world.play(*effect, {.position = first.position,
                                                   .rotation = first.rotation,
                                                   .scale = first.scale,
                                                   .seed = dice.bits()});
    const auto move = [&](double time) {
        bodies.move(world, shaking.pose_at(time));
        if (shaking.mount != Mount::bodies) world.move(instance, shaking.pose_at(time));
    };
    Host(shaking.host_rate).run_to(world, 1.5, move, [&](double time) {
        SCOPED_TRACE(testing::Message() << shaking << ", at " << time << " s");
        expect_drawn_inside(world, shaking.container, shaking.pose_at(time));
        expect_each_death_with_a_hit(world);
        EXPECT_TRUE(shaking.has_blade || shown(world).size() == count);
    });
    if (!shaking.has_blade) {
        EXPECT_EQ(world.counts().live, std::uint64_t{count}) << shaking;
    }
}

TEST(Containment, NothingLeavesAClosedContainerHoweverItMoves) {
    for_each_seed(60, shake);
}

MOTES_AT_EACH_HOST_RATE(Containers);

/// Particles that start near the origin, fall, and collide with the defaults.
CompiledEffect grains(int count, std::string_view collide = "") {
    return effect_of(burst_of(
        count,
        std::string(R"("shape": {"type": "sphere", "radius": 0.15}, "report": {"death": true},
        "start": {"life": 99, "spread": 180, "speed": 1}, "update": ["gravity", {"type": "collide", "report": true)")
            .append(collide)
            .append("}]")));
}

/// Turns the container for five seconds.
void expect_to_hold(World& world, Host& host, const Container& container, bool apart,
                    const std::function<Quat(float time)>& rotation_at) {
    Assembly bodies;
    bodies.add(world, container, {}, apart);
    world.play(grains(100));
    Quat rotation;
    const auto turn = [&](double time) {
        rotation = rotation_at(static_cast<float>(time));
        bodies.move(world, {.rotation = rotation});
    };
    for (int check = 1; check <= 10; ++check) {
        const double time = 0.499 * check;
        host.run_to(world, time, turn);
        ASSERT_NO_FATAL_FAILURE(expect_drawn_inside(world, container, {.rotation = rotation}))
            << time;
    }
    EXPECT_EQ(world.counts().live, 100U);
}

TEST_P(Containers, OpenTrayThatRocksKeepsItsParticles) {
    Container tray = mesh_cube(4);
    auto& mesh = std::get<geometry::TriangleMesh>(tray.parts[0]);
    mesh.indices.resize(mesh.indices.size() - 6);
    for (Vec3& vertex : mesh.vertices) vertex.y /= 2;
    tray.cells[0][3].offset = 1;
    expect_to_hold(world, host, tray, false, [](float time) {
        return rotation_about({0.3F, 0, 1}, 10 * std::sin(2 * time));
    });
}

TEST_P(Containers, MeshCubeThatTurnsKeepsItsParticles) {
    expect_to_hold(world, host, mesh_cube(2), false,
                   [](float time) { return rotation_about({1, 2, 3}, 30 * time); });
}

TEST_P(Containers, SixThinBoxesThatTurnTogetherKeepTheirParticles) {
    expect_to_hold(world, host, cube_of_boxes(2, 0.02F), true,
                   [](float time) { return rotation_about({1, 2, 3}, 90 * time); });
}

TEST_P(Containers, ParticlesRestStillAndSilentInTheTipOfAFunnel) {
    ASSERT_TRUE(world.bodies().add(geometry::TriangleMesh{
        {{0.1F, -4, 0.2F}, {-1, 1, -1}, {1, 1, -1}, {0, 1, 1}}, {0, 1, 2, 0, 2, 3, 0, 3, 1}}));
    const Instance instance = world.play(grains(50));
    run_to(6);
    run_to(7, {}, [&](double) { ASSERT_THAT(world.hits(), testing::IsEmpty()); });
    ASSERT_EQ(world.counts().live, 50U);
    for (const Particle& particle : by_id(world, instance)) {
        EXPECT_THAT(particle.position, is_near({0.1F, -4, 0.2F}, 1e-3F));
        EXPECT_LT(length(particle.velocity), 1e-3);
    }
}

TEST_P(Containers, CrushedParticleDiesWithAHitAndIsNeverDrawnThrough) {
    ASSERT_TRUE(world.bodies().add(geometry::Box{{0, -0.5F, 0}, {20, 0, 20}}, {.id = 1}));
    const Body press =
        *world.bodies().add(geometry::Box{{}, {20, 0, 20}}, {.position = {0, 0.5F, 0}, .id = 2});
    world.play(grains(50, R"(, "radius": {"choose": [0, 0.1]})"));
    const auto height_at = [](double time) { return static_cast<float>(0.5 - time); };
    run_to(
        1.5,
        [&](double time) { ASSERT_TRUE(world.bodies().move_to(press, {0, height_at(time), 0})); },
        [&](double time) {
            expect_each_death_with_a_hit(world);
            for (const ParticleEvent& death : world.deaths()) EXPECT_NEAR(death.time, 1, 0.02);
            for (const Billboard& billboard : shown(world)) {
                ASSERT_GE(billboard.position.y, -0.5F);
                ASSERT_LE(billboard.position.y, height_at(time));
            }
        });
    EXPECT_EQ(world.counts().died, 50U);
}

TEST_P(Containers, BallThatIsSqueezedAndLetGoStaysOnItsSide) {
    ASSERT_TRUE(world.bodies().add(geometry::Box{{0, -0.5F, 0}, {20, 0, 20}}));
    const Body press =
        *world.bodies().add(geometry::Box{{}, {20, 0, 20}}, {.position = {0, 0.5F, 0}});
    const Instance instance = world.play(grains(50, R"(, "radius": 0.2)"));
    run_to(3, [&](double time) {
        ASSERT_TRUE(
            world.bodies().move_to(press, {0, static_cast<float>(std::abs(time - 0.9) - 0.4), 0}));
    });
    ASSERT_EQ(world.counts().live, 50U);
    for (const Particle& particle : by_id(world, instance))
        EXPECT_NEAR(particle.position.y, -0.3, 1e-3);
}

// Bouncing in a sharp corner uses up every step, so the particles only ride, and rounding adds up.
TEST(Containment, ParticlesWedgedInTheTipOfAMovingMeshStayThere) {
    World world;
    const Body body = *world.bodies().add(geometry::TriangleMesh{
        {{0.1F, 9, 0.1F}, {-0.3F, -1, -0.3F}, {0.3F, -1, -0.3F}, {0, -1, 0.3F}},
        {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 2, 3}});
    const Instance instance =
        world.play(effect_of(burst_of(64, R"("start": {"life": 99, "spread": 1, "speed": 900},
        "update": [{"type": "gravity", "acceleration": [0, 999, 0]}, {"type": "collide", "bounce": {"min": 0, "max": 1}}])")));
    Vec3 place;
    for (int step = 1; step <= 300; ++step) {
        place = detail::operator*(Vec3{0.37F, 0.91F, 0.13F}, static_cast<float>(step));
        ASSERT_TRUE(world.bodies().move_to(body, place));
        world.step();
    }
    ASSERT_EQ(world.counts().live, 64U);
    for (const Particle& particle : by_id(world, instance))
        ASSERT_LT(distance(particle.position, place), 9.01);
}

TEST(Containment, LongSegmentsThatShareAnEndLeaveNoGapThere) {
    for_each_seed(20, [](Dice& dice) {
        World world;
        for (const float side : {-1.0F, 1.0F}) {
            const Vec3 far{side * dice.between(100, 900), dice.between(100, 900), 0};
            ASSERT_TRUE(world.bodies().add(geometry::Segment{{0.01F, -0.3F, 0}, far}));
        }
        const Instance instance = world.play(effect_of(
            burst_of(20, R"("shape": {"type": "disc", "radius": 0.01}, "start": {"life": 9},
                "update": ["gravity", {"type": "collide", "bounce": 0}])"),
            flat));
        take_steps(world, 180);
        for (const Particle& particle : by_id(world, instance))
            ASSERT_GT(particle.position.y, -0.301F);
    });
}

TEST(Containment, BodiesThatStandStillCrushNothing) {
    World world;
    for (const float x : {-0.45F, 0.45F})
        ASSERT_TRUE(world.bodies().add(geometry::Box{{x, 0, 0}, {1, 9, 9}}));
    world.play(grains(50));
    take_steps(world, 30);
    EXPECT_EQ(world.counts().live, 50U);
}

TEST(Containment, ChildrenOfHitsAreBornInside) {
    const Result<CompiledEffect> effect = read_effect(R"({"motes": 1, "emitters": [
        {"emit": {"rate": 600}, "start": {"speed": 20, "spread": 180}, "on": [{"event": "hit", "spawn": "chips"}],
         "update": [{"type": "collide", "response": "kill"}]},
        {"name": "chips", "start": {"life": 0.3, "speed": 3, "spread": 180}, "update": ["gravity", "collide"]}]})");
    ASSERT_TRUE(effect);
    World world;
    const Container cube = mesh_cube(2);
    const Body body = *world.bodies().add(cube.parts[0]);
    world.play(*effect);
    for (int step = 1; step <= 120; ++step) {
        const auto time = static_cast<float>(step) / 60;
        const Transform pose{{0.3F * std::sin(9 * time), 0, 0},
                             rotation_about({1, 2, 3}, 200 * time)};
        ASSERT_TRUE(world.bodies().move(body, pose));
        world.step();
        ASSERT_NO_FATAL_FAILURE(expect_drawn_inside(world, cube, pose)) << step;
    }
    EXPECT_GT(world.counts().live, 150U);
}

} // namespace
} // namespace motes::test
