#include "support/effects.hpp"

namespace motes::test {
namespace {

/// One particle at (1, 0, 0) that has these modules, after a second.
Particle carried_by(const std::string& modules, const PlayOptions& options = {},
                    const std::string& velocity = "[0, 0, 0]") {
    return after_steps(
               effect_of(burst_of(1, R"("start": {"life": 2, "position": [1, 0, 0], "velocity": )" +
                                         velocity + R"(}, "update": [)" + modules + "]")),
               60, options)
        .at(0);
}

const PlayOptions quarter_turned{.rotation = rotation_about({0, 0, 1}, 90)};

TEST(Force, TurnsAndScalesWithTheInstanceUnlessAnchoredToTheWorld) {
    const std::string force = R"({"type": "force", "acceleration": [4, 0, 0])";
    EXPECT_THAT(carried_by(force + "}", quarter_turned).position, is_near({0, 3, 0}, 1e-3F));
    EXPECT_THAT(carried_by(force + "}", {.scale = 2}).position, is_near({6, 0, 0}, 1e-3F));
    EXPECT_THAT(carried_by(force + R"(, "anchor": "world"})", quarter_turned).position,
                is_near({2, 1, 0}, 1e-3F));
}

TEST(VelocityModule, MovesByItsIntegralAndDoesNotBuildUp) {
    const Particle particle = carried_by(
        R"({"type": "velocity", "linear": [0, {"curve": [[0, 0], [1, 8]]}, 3]}, {"type": "drag", "rate": 9})");
    EXPECT_THAT(particle.position, is_near({1, 2, 3}, 1e-3F));
    EXPECT_THAT(particle.velocity, is_near({0, 4, 3}, 1e-3F));
    EXPECT_THAT(carried_by(R"({"type": "velocity", "linear": [2, 0, 0]})", quarter_turned).position,
                is_near({0, 3, 0}, 1e-3F));
}

TEST(VelocityModule, RadialLeavesItsCentreOrStopsThere) {
    EXPECT_THAT(
        carried_by(R"({"type": "velocity", "radial": 5, "position": [1, -3, -4]})").position,
        is_near({1, 3, 4}, 1e-3F));
    EXPECT_THAT(carried_by(R"({"type": "velocity", "radial": -7})").position, is_near({}));
}

TEST(SpeedModifier, MultipliesOwnAndCarriedMotion) {
    const Particle particle = carried_by(
        R"({"type": "velocity", "linear": [0, 1, 0]}, {"type": "speed_modifier", "factor": 3})", {},
        "[0, 0, 2]");
    EXPECT_THAT(particle.position, is_near({1, 3, 6}, 1e-3F));
    EXPECT_THAT(particle.velocity, is_near({0, 3, 6}));
}

TEST(WholeBrakes, CountWhatCarriesTheParticle) {
    const std::string carry = R"({"type": "velocity", "linear": [0, 5, 0]}, )";
    const std::string limit = R"({"type": "speed_limit", "max": 1, "soft": true, "rate": 2)";
    EXPECT_NEAR(carried_by(carry + limit + "}").velocity.y, 5, 1e-4);
    const Particle limited = carried_by(carry + limit + R"(, "whole": true})");
    EXPECT_NEAR(limited.velocity.y, 1 + 4 * std::exp(-2.0), 1e-3);
    EXPECT_NEAR(limited.position.y, 1 + 2 * (1 - std::exp(-2.0)), 1e-3);
    const Particle stopped =
        carried_by(carry + R"({"type": "deceleration", "rate": 10, "whole": true})");
    EXPECT_THAT(stopped.velocity, is_near({}));
    EXPECT_NEAR(stopped.position.y, 1.25, 1e-3);
}

TEST(WholeBrakes, ActBeforeASpeedModifier) {
    const Particle particle = carried_by(
        R"({"type": "velocity", "linear": [0, 5, 0]}, {"type": "speed_modifier", "factor": 3},
        {"type": "speed_limit", "max": 1, "soft": true, "rate": 50, "whole": true})");
    EXPECT_NEAR(particle.velocity.y, 3, 1e-3);
}

TEST(NoiseAsVelocity, HasItsStrengthAsSpeedAtAnyAgeAndKeepsToItsAxes) {
    const auto swirled = [](const std::string& more) {
        return effect_of(
            burst_of(2000, R"("shape": {"type": "box", "size": [40, 40, 40]}, "start": {"life": 9},
            "update": [{"type": "noise", "mode": "velocity", "strength": 2)" +
                               more + "}]"));
    };
    for (const int steps : {2, 120}) {
        const std::vector<Particle> before = after_steps(swirled(""), steps);
        const std::vector<Particle> after = after_steps(swirled(""), steps + 1);
        double reported = 0;
        double moved = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            reported += dot(before[i].velocity, before[i].velocity) / 2000;
            moved += std::pow(60 * distance(before[i].position, after[i].position), 2) / 2000;
        }
        EXPECT_NEAR(std::sqrt(reported), 2, 0.15);
        EXPECT_NEAR(std::sqrt(moved), 2, 0.15);
    }
    for (const Particle& particle : after_steps(swirled(R"(, "axes": [1, 0, 1])"), 5))
        ASSERT_EQ(particle.velocity.y, 0);
}

TEST(InstanceVelocityInExpressions, IsKnownAtBirthAndInEachStep) {
    World world;
    const Instance instance = world.play(effect_of(
        R"x("emit": {"rate": 10}, "start": {"size": "length(instance_velocity)"},
        "update": [{"type": "velocity", "linear": "instance_velocity / 2", "anchor": "world"}])x"));
    for (int step = 1; step <= 30; ++step) {
        world.move(instance, {{static_cast<float>(step) / 15, 0, 0}});
        world.step();
    }
    const Particle last = by_id(world, instance).back();
    EXPECT_NEAR(last.size, 4, 1e-3);
    EXPECT_THAT(last.velocity, is_near({2, 0, 0}, 1e-3F));
}

std::vector<Particle> after_bounce(const std::string& losses) {
    return after_steps(
        effect_of(
            burst_of(1, R"("start": {"life": 10, "position": [0, 1, 0], "velocity": [3, -4, 0]},
        "update": [{"type": "collide", "bounce": 1, )" +
                            losses + "}]"),
            R"("colliders": [{"type": "plane", "point": [0, 0.1, 0]}])"),
        30);
}

TEST(CollisionLosses, TakeSpeedAndLife) {
    const Particle particle = after_bounce(R"("damping": 0.5, "life_loss": 0.25)").at(0);
    EXPECT_THAT(particle.velocity, is_near({1.5F, 2, 0}));
    EXPECT_NEAR(particle.age, 3, 1e-4);
    EXPECT_TRUE(after_bounce(R"("life_loss": 0.99)").empty());
}

TEST(CollisionLosses, KillWhatLeavesOutsideTheSpeeds) {
    EXPECT_EQ(after_bounce(R"("min_speed": 4.9, "max_speed": 5.1)").size(), 1);
    EXPECT_TRUE(after_bounce(R"("min_speed": 4.9, "damping": 0.1)").empty());
    EXPECT_TRUE(after_bounce(R"("max_speed": 4.9)").empty());
}

TEST(PlacedShape, IsStretchedAndThenTurnedWithItsOutward) {
    const std::string start =
        R"(, "start": {"direction": "outward", "speed": 1, "size": 0.5, "attributes": {"at": "shape_point"}, "life": "9 + at.y"})";
    const std::vector<Particle> plain =
        after_steps(effect_of(burst_of(20, R"("shape": "sphere")" + start)), 1);
    const std::vector<Particle> placed = after_steps(
        effect_of(burst_of(
            20,
            R"("shape": {"type": "sphere", "scale": [3, 1, 1], "rotation": [0, 0, 90]})" + start)),
        1);
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const Vec3 v = plain[i].velocity;
        const auto shrink = static_cast<float>(1 / length({3 * v.x, v.y, v.z}));
        EXPECT_THAT(placed[i].velocity, is_near({-v.y * shrink, 3 * v.x * shrink, v.z * shrink}));
        EXPECT_NEAR(placed[i].life - 9, 3 * (plain[i].position.x - v.x * plain[i].age), 1e-4);
        EXPECT_EQ(placed[i].size, 0.5F);
    }
}

TEST(Front, TurnsTheTextureWithinTheSameRectangle) {
    const auto record = [](const std::string& front) {
        World world;
        world.play(effect_of(burst_of(1, R"("start": {"velocity": [0, 2, 0]},
            "draw": {"facing": "velocity", "height": 3, "pivot": [0, 0.5], "front": ")" +
                                             front + "\"}")));
        world.step();
        return drawn(world).at(0);
    };
    const Billboard top = record("top");
    const Billboard left = record("left");
    EXPECT_EQ(left.position, top.position);
    EXPECT_NEAR(left.width, 3, 1e-5);
    EXPECT_NEAR(left.height, 1, 1e-5);
    EXPECT_NEAR(std::sin(left.rotation - top.rotation), -1, 1e-5);
}

TEST(RotationOrder, RollsBeforeItPitchesAndEachAxisHasItsOwnSpin) {
    World world;
    world.play(effect_of(
        burst_of(1, R"("start": {"life": 9, "spin": [90, 90, 90]}, "over_life": {"spin": [1, 0, 1]},
        "draw": {"type": "mesh", "mesh": "builtin:cube", "rotation_order": "zxy"})")));
    take_steps(world, 60);
    // The roll takes x to y, and the pitch takes that to z.
    EXPECT_THAT(world.draw_list({}).batches[0].sprites()[0].right, is_near({0, 0, 1}, 0.03F));
}

TEST(MeshParts, EmitFromVerticesOrEdges) {
    const auto from = [](const std::string& part) {
        return after_steps(
            effect_of(
                burst_of(4000, R"("shape": {"type": "mesh", "file": "builtin:cube", "from": ")" +
                                   part + "\"}")),
            1);
    };
    const auto on_sides = [](int count) {
        return [count](const Particle& it) {
            const auto [x, y, z] = it.position;
            return std::ranges::count_if(std::array{x, y, z}, [](float part) {
                       return std::abs(part) > 0.49999F;
                   }) >= count;
        };
    };
    EXPECT_EQ(share_of(from("vertices"), on_sides(3)), 1);
    // Each face has four sides and a diagonal.
    EXPECT_NEAR(share_of(from("edges"), on_sides(2)), 4 / (4 + std::sqrt(2.0)), 0.03);
}

} // namespace
} // namespace motes::test
