#include "support/host.hpp"

#include <numbers>

namespace motes::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

/// Three standard deviations of a share among 20,000, at most.
constexpr double sampling_error = 0.011;

std::vector<Particle> points_in(const std::string& shape, std::string_view effect = {}) {
    return after_steps(
        effect_of(
            burst_of(20'000, R"("start": {"color": "outward + 1"}, "shape": {)" + shape + "}"),
            effect),
        1);
}

double share_inside(const std::vector<Particle>& points, double radius) {
    return share_of(points, [&](const Particle& p) { return length(p.position) <= radius; });
}

/// From +x toward +z, or toward +y, and from just under 0 up to that and 360.
double degrees_of(const Particle& p, bool is_flat = false) {
    const double degrees =
        std::atan2(is_flat ? p.position.y : p.position.z, p.position.x) * 180 / std::numbers::pi;
    return degrees < -0.01 ? degrees + 360 : degrees;
}

std::vector<double> angles_of(const std::vector<Particle>& particles) {
    std::vector<double> angles;
    angles.reserve(particles.size());
    for (const Particle& p : particles) angles.push_back(degrees_of(p));
    return angles;
}

auto are_near(const std::vector<double>& expected) {
    return Pointwise(DoubleNear(0.01), expected);
}

TEST(Hemisphere, IsTheUpperHalfOfABallOrADisc) {
    const std::vector<Particle> points = points_in(R"("type": "hemisphere", "radius": 2)");
    EXPECT_EQ(share_of(points, [](auto& p) { return p.position.y >= 0; }), 1);
    EXPECT_EQ(share_inside(points, 2.00001), 1);
    EXPECT_NEAR(share_inside(points, 1), 0.125, sampling_error);
    // A cap of half the height has 5/16 of the volume.
    EXPECT_NEAR(share_of(points, [](auto& p) { return p.position.y > 1; }), 5.0 / 16,
                sampling_error);

    const std::vector<Particle> half = points_in(R"("type": "hemisphere", "radius": 2)", flat);
    EXPECT_EQ(share_of(half, [](auto& p) { return p.position.y > -1e-6 && p.position.z == 0; }), 1);
    EXPECT_NEAR(share_inside(half, 1), 0.25, sampling_error);
    EXPECT_NEAR(share_of(half, [](auto& p) { return degrees_of(p, true) < 45; }), 0.25,
                sampling_error);
}

// By Pappus's theorem, a part of the tube counts by its area times its centroid's distance.
TEST(Torus, IsFilledByVolumeAndItsSkinByArea) {
    const std::string torus = R"("type": "torus", "radius": 2, "tube_radius": 1.5)";
    const auto from_axis = [](const Particle& p) { return std::hypot(p.position.x, p.position.z); };
    const auto is_outer = [&](const Particle& p) { return from_axis(p) > 2; };
    const std::vector<Particle> points = points_in(torus);
    EXPECT_NEAR(share_of(points, is_outer), (2 + 4 * 1.5 / (3 * std::numbers::pi)) / 4,
                sampling_error);
    EXPECT_NEAR(
        share_of(points,
                 [&](auto& p) { return std::hypot(from_axis(p) - 2, p.position.y) < 0.75; }),
        0.25, sampling_error);

    const std::vector<Particle> skin = points_in(torus + R"(, "surface": true)");
    EXPECT_NEAR(share_of(skin, is_outer), (2 + 2 * 1.5 / std::numbers::pi) / 4, sampling_error);
    for (const Particle& p : skin) {
        const Vec3 outward{p.color.r - 1, p.color.g - 1, p.color.b - 1};
        const float scale = 2 / from_axis(p);
        ASSERT_THAT(p.position, is_near({p.position.x * scale + outward.x * 1.5F, outward.y * 1.5F,
                                         p.position.z * scale + outward.z * 1.5F}));
    }
    EXPECT_NEAR(share_inside(points_in(torus, flat), 2), (4 - 0.25) / (3.5 * 3.5 - 0.25),
                sampling_error);
    EXPECT_NEAR(share_inside(points_in(torus + R"(, "surface": true)", flat), 2), 0.5 / 4,
                sampling_error);
}

TEST(Thickness, LeavesAnEvenShell) {
    for (const auto& [type, effect, dimensions] : {std::tuple{"sphere", std::string_view(), 3},
                                                   {"sphere", flat, 2},
                                                   {"hemisphere", {}, 3},
                                                   {"hemisphere", flat, 2},
                                                   {"disc", {}, 2},
                                                   {"disc", flat, 2},
                                                   {"cone", {}, 2},
                                                   {"cone", flat, 1}}) {
        SCOPED_TRACE(type + std::string(effect));
        const std::vector<Particle> points = points_in(
            R"("radius": 4, "thickness": 0.5, "type": ")" + std::string(type) + '"', effect);
        const auto measure = [n = dimensions](double radius) { return std::pow(radius, n); };
        EXPECT_EQ(share_inside(points, 4.0001) - share_inside(points, 1.9999), 1);
        EXPECT_NEAR(share_inside(points, 3), (measure(3) - measure(2)) / (measure(4) - measure(2)),
                    sampling_error);
    }
}

TEST(Thickness, OfABoxLeavesWhatASmallerBoxDoesNotCover) {
    const std::vector<Particle> points =
        points_in(R"("type": "box", "size": [2, 4, 8], "thickness": 0.5)");
    const auto reach = [](const Particle& p) {
        return std::max(
            {std::abs(p.position.x), std::abs(p.position.y) / 2, std::abs(p.position.z) / 4});
    };
    EXPECT_EQ(share_of(points, [&](auto& p) { return reach(p) > 0.4999 && reach(p) < 1.0001; }), 1);
    // The slab beyond the hollow has a quarter of the whole box, of which 7/8 are filled.
    EXPECT_NEAR(share_of(points, [](auto& p) { return p.position.z > 2; }), 2.0 / 7,
                sampling_error);
    EXPECT_NEAR(share_of(points, [](auto& p) { return p.position.x > 0.5; }), 2.0 / 7,
                sampling_error);
}

TEST(Arc, KeepsAnEvenSlice) {
    for (const std::string type : {"disc", "ring", "sphere", "hemisphere", "torus", "cone"}) {
        for (const bool is_flat : {false, true}) {
            if (is_flat && (type == "cone" || type == "hemisphere")) continue;
            SCOPED_TRACE(type);
            const std::vector<Particle> points =
                points_in(R"("radius": 1, "arc": 100, "arc_start": 30, "type": ")" + type + '"',
                          is_flat ? flat : "");
            const auto up_to = [&](double degrees) {
                return share_of(points, [&](auto& p) { return degrees_of(p, is_flat) < degrees; });
            };
            EXPECT_EQ(up_to(130.01) - up_to(29.99), 1);
            EXPECT_NEAR(up_to(55), 0.25, sampling_error);
        }
    }
    const std::vector<Particle> skin = points_in(R"("type": "sphere", "surface": true, "arc": 90)");
    EXPECT_NEAR(share_of(skin, [](auto& p) { return p.position.y > 0.5; }), 0.25, sampling_error);
}

MOTES_AT_EACH_HOST_RATE(BirthsInOrder);

TEST_P(BirthsInOrder, LoopAndPingPongFollowTheClockFromTheDelay) {
    const auto play = [&](const std::string& order) {
        return world.play(effect_of(
            R"("delay": 0.3, "emit": {"rate": 7}, "start": {"life": 9}, "shape": {"type": "ring", "arc": 200, "speed": 1.5, "order": ")" +
            order + "\"}"));
    };
    const Instance loop = play("loop");
    const Instance ping_pong = play("ping_pong");
    run_to(2.1);
    std::vector<double> looped;
    std::vector<double> bounced;
    for (int birth = 1; birth <= 12; ++birth) {
        const double passes = birth / 7.0 * 1.5;
        looped.push_back(200 * std::fmod(passes, 1));
        bounced.push_back(200 * (1 - std::abs(std::fmod(passes, 2) - 1)));
    }
    EXPECT_THAT(angles_of(by_id(world, loop)), are_near(looped));
    EXPECT_THAT(angles_of(by_id(world, ping_pong)), are_near(bounced));
}

TEST_P(BirthsInOrder, EachBurstIsSpreadByItselfAmongOtherBirths) {
    const Instance instance =
        world.play(effect_of(R"("start": {"life": 9}, "shape": {"type": "ring", "order": "burst"},
        "emit": {"bursts": [{"count": 3}, {"count": 4}, {"time": 0.205, "count": 1000}], "rate": 100})"));
    run_to(0.3);
    const std::vector<double> angles = angles_of(by_id(world, instance));
    ASSERT_EQ(angles.size(), 1037U);
    EXPECT_THAT(std::vector(angles.begin(), angles.begin() + 7),
                are_near({0, 120, 240, 0, 90, 180, 270}));
    for (int i = 0; i < 1000; ++i) ASSERT_NEAR(angles[27 + i], i * 0.36, 0.01);
    EXPECT_GT(std::ranges::max(std::span(angles).subspan(7, 20)), 180);
}

TEST(Places, AreTakenInTurnWithOneAtEachOpenEnd) {
    const auto angles = [](const std::string& fields, int count = 7) {
        return angles_of(after_steps(
            effect_of(burst_of(count, R"("shape": {"type": "ring", )" + fields + "}")), 1));
    };
    EXPECT_THAT(angles(R"("order": "loop", "places": 3)"), are_near({0, 120, 240, 0, 120, 240, 0}));
    EXPECT_THAT(angles(R"("order": "loop", "places": 3, "arc": 90)"),
                are_near({0, 45, 90, 0, 45, 90, 0}));
    EXPECT_THAT(angles(R"("order": "ping_pong", "places": 3, "arc": 90)"),
                are_near({0, 45, 90, 45, 0, 45, 90}));
    EXPECT_THAT(angles(R"("order": "burst", "arc": 60)"), are_near({0, 10, 20, 30, 40, 50, 60}));
    EXPECT_THAT(angles(R"("order": "burst", "arc": 60)", 1), are_near({30}));
    EXPECT_THAT(angles(R"("order": "burst", "places": 2)", 4), are_near({0, 0, 180, 180}));
    EXPECT_THAT(angles(R"("order": "ping_pong", "places": 1, "arc": 60)", 3),
                are_near({30, 30, 30}));

    const std::vector<Particle> spots = points_in(R"("type": "line", "places": 5)");
    for (const float x : {-0.5F, -0.25F, 0.0F, 0.25F, 0.5F})
        EXPECT_NEAR(share_of(spots, [&](auto& p) { return p.position.x == x; }), 0.2,
                    sampling_error);
}

TEST(Places, SnapASweepThatFollowsTheClock) {
    const std::vector<Particle> born =
        after_steps(effect_of(R"("emit": {"rate": 8}, "start": {"life": 9},
        "shape": {"type": "ring", "order": "loop", "places": 4, "speed": 1})"),
                    60);
    EXPECT_THAT(angles_of(born), are_near({0, 90, 90, 180, 180, 270, 270, 0}));
}

TEST(BurstOrder, SpreadsTheChildrenOfEachEventAlongALineIn2D) {
    World world;
    const Instance instance = world.play(effect_of(burst_of(2, R"("start": {"life": 0.1},
        "on": [{"event": "death", "spawn": "b", "count": "3 + id * 2"}]},
        {"name": "b", "shape": {"type": "line", "from": [0, 0], "to": [0, 4], "order": "burst"})"),
                                                   flat));
    take_steps(world, 10);
    std::vector<float> heights;
    for (const Particle& p : by_id(world, instance, 1)) heights.push_back(p.position.y);
    EXPECT_THAT(heights, testing::UnorderedElementsAre(0, 2, 4, 0, 1, 2, 3, 4));
}

TEST(Spacing, RefusesSettingsThatWouldDoNothingOrJump) {
    EXPECT_THAT(refusal_of(R"("shape": {"type": "ring", "speed": 2})"),
                HasSubstr("needs the 'order'"));
    EXPECT_THAT(refusal_of(R"("shape": {"type": "ring", "order": "loop", "speed": "time"})"),
                HasSubstr("a constant or a parameter"));
    EXPECT_THAT(refusal_of(R"("shape": {"type": "disc", "surface": true, "thickness": 0.5})"),
                HasSubstr("only one"));
}

} // namespace
} // namespace motes::test
