#include "support/host.hpp"

#include <numbers>

namespace motes::test {
namespace {

constexpr double radians_a_degree = std::numbers::pi / 180;

Quat turned(float degrees) {
    return rotation_about({0, 0, 1}, degrees);
}

/// Still particles on a polar grid, out to 3.
std::vector<NewParticle> polar_grid() {
    std::vector<NewParticle> particles;
    for (int angle = 2; angle < 360; angle += 5) {
        for (const double radius : {0.1, 1.0, 1.9, 1.999, 2.001, 2.1, 2.8}) {
            particles.push_back(
                {Vec3{static_cast<float>(radius * std::cos(angle * radians_a_degree)),
                      static_cast<float>(radius * std::sin(angle * radians_a_degree)), 0}});
        }
    }
    return particles;
}

void expect_sector_hit(const World& world, const std::vector<NewParticle>& particles,
                       float degrees) {
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const Vec3 place = *particles[i].position;
        const double angle = std::atan2(place.y, place.x) / radians_a_degree;
        const bool is_swept = length(place) < 2 && angle > 0 && angle < degrees;
        const auto hit = std::ranges::find(world.hits(), i, &Hit::particle_id);
        ASSERT_EQ(hit != world.hits().end(), is_swept) << length(place) << " out, at " << angle;
        if (is_swept) {
            EXPECT_THAT(hit->point, is_near(place, 1e-3F));
        }
    }
}

constexpr std::string_view victims =
    R"("update": [{"type": "collide", "response": "kill", "report": true}])";

TEST(TurningBlade, HitsAllThatItSweepsAndNothingBeyondItsLength) {
    const std::vector<NewParticle> particles = polar_grid();
    for (const Geometry& blade :
         {Geometry(geometry::Box{{1, 0, 0}, {2, 0, 1}}), Geometry(geometry::Capsule{{}, {2, 0, 0}}),
          Geometry(geometry::TriangleMesh{{{0, 0, -1}, {0, 0, 1}, {2, 0, 0}}, {0, 1, 2}})}) {
        for (const float degrees : {10.0F, 90.0F, 175.0F}) {
            SCOPED_TRACE(testing::Message() << blade.index() << " by " << degrees);
            World world;
            const Body body = *world.bodies().add(blade);
            world.add_particles(world.play(effect_of(victims)), 0, particles);
            ASSERT_TRUE(world.bodies().move(body, {.rotation = turned(degrees)}));
            world.step();
            expect_sector_hit(world, particles, degrees);
        }
    }
}

TEST(TurningBlade, OfAnEffectsOwnDoesTheSame) {
    const std::vector<NewParticle> particles = polar_grid();
    World world;
    const Instance instance = world.play(effect_of(
        victims,
        R"("dimensions": 2, "colliders": [{"type": "box", "center": [1, 0], "size": [2, 0]}])"));
    world.add_particles(instance, 0, particles);
    world.move(instance, {.rotation = turned(90)});
    world.step();
    expect_sector_hit(world, particles, 90);
}

TEST(TurningBlade, StrikesAlongItsOwnMotionAtThatMoment) {
    World world;
    const Body blade = *world.bodies().add(geometry::Box{{1, 0, 0}, {2, 0, 1}});
    const Instance instance =
        world.play(effect_of(R"("update": [{"type": "collide", "bounce": 1}])"));
    world.add_particles(instance, 0, std::array{NewParticle{Vec3{1.9F, 0.19F, 0}}});
    ASSERT_TRUE(world.bodies().move(blade, {.rotation = turned(30)}));
    world.step();
    // At twice the blade's speed there, which is 10π radians a second times the radius.
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({-11.94F, 119.4F, 0}, 1));
}

TEST(TurningInstance, TakesItsLocalParticlesRoundItsOwnColliders) {
    World world;
    const Instance instance = world.play(
        effect_of(R"("space": "local", )" + burst_of(1, R"("start": {"position": [1.01, 0, 0]}, )" +
                                                            std::string(victims)),
                  R"("colliders": [{"type": "sphere"}])"));
    for (int step = 0; step < 20; ++step) {
        world.move(instance, {.rotation = turned(60 * static_cast<float>(step))});
        world.step();
    }
    EXPECT_EQ(world.counts().live, 1U);
}

// Seen from the world, the line between the ends of its way passes far from the post.
TEST(TurningInstance, HitsItsOwnCollidersWithItsLocalParticles) {
    World world;
    const Instance instance =
        world.play(effect_of(R"("space": "local", )" + std::string(victims),
                             R"("colliders": [{"type": "sphere", "radius": 0.1}])"));
    world.add_particles(instance, 0, std::array{NewParticle{Vec3{-1, 0, 0}, Vec3{120, 0, 0}}});
    world.move(instance, {.rotation = turned(90)});
    world.step();
    EXPECT_EQ(world.hits().size(), 1U);
}

TEST(TurningTable, CarriesWhatFrictionHoldsWithoutHits) {
    World world;
    const Body table = *world.bodies().add(geometry::Box{{0, -0.5F, 0}, {9, 1, 9}});
    const Instance instance = world.play(effect_of(
        burst_of(1, R"("start": {"life": 9, "position": [1, 0, 0], "velocity": [0, 0, -1.5708]},
        "update": ["gravity", {"type": "collide", "friction": 1, "report": true}])")));
    for (int step = 1; step <= 180; ++step) {
        ASSERT_TRUE(world.bodies().move(
            table, {.rotation = rotation_about({0, 1, 0}, 1.5F * static_cast<float>(step))}));
        world.step();
        ASSERT_THAT(world.hits(), testing::IsEmpty());
    }
    EXPECT_THAT(by_id(world, instance).at(0).position, is_near({0, 0, 1}, 1e-3F));
}

} // namespace
} // namespace motes::test
