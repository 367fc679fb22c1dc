#include "support/effects.hpp"

#include <set>

namespace motes::test {
namespace {

TEST(Ellipse, IsFilledEvenlyAndLiesOnTheGroundIn3d) {
    const auto points = after_steps(
        effect_of(burst_of(20'000, R"("shape": {"type": "ellipse", "width": 8, "height": 2})")), 1);
    const auto within = [&](double share) {
        return share_of(points, [&](const Particle& p) {
            return p.position.y == 0 && std::hypot(p.position.x / 4, p.position.z) <= share;
        });
    };
    EXPECT_EQ(within(1.0001), 1);
    EXPECT_NEAR(within(0.5), 0.25, 0.011);
}

TEST(Ellipse, AnArcOfItsOutlineKeepsBetweenItsAngles) {
    const CompiledEffect arc =
        effect_of(burst_of(500, R"("shape": {"type": "ellipse", "width": 8, "height": 2,
        "from": 90, "to": 180, "surface": true})"),
                  flat);
    for (const Particle& p : after_steps(arc, 1)) {
        ASSERT_NEAR(std::hypot(p.position.x / 4, p.position.y), 1, 1e-4);
        ASSERT_TRUE(p.position.x <= 1e-5 && p.position.y >= -1e-5);
    }
}

TEST(Steer, FollowsItsCurvesAndScalesWithTheInstance) {
    const CompiledEffect effect =
        effect_of(burst_of(1, R"("update": [{"type": "steer", "direction": [2, 0, 0],
        "angle": 90, "speed": {"curve": [[0, 8], [1, 0]]}, "drift": [0, 0, 2]}])"));
    EXPECT_THAT(after_steps(effect, 30).at(0).position, is_near({0, 3, 1}, 0.002F));
    EXPECT_THAT(after_steps(effect, 30, {.scale = 2}).at(0).position, is_near({0, 6, 2}, 0.004F));
}

TEST(Share, DrawsOnceForEachPeriodAndInstance) {
    const CompiledEffect effect = effect_of(R"json("emit": {"bursts": [{"count": 5, "every": 0.1}]},
        "start": {"life": 9, "size": 10},
        "update": [{"type": "share", "attribute": "size", "value": "size + random()", "every": 0.3}])json");
    std::set<float> sizes;
    for (const std::uint64_t seed : {1, 2}) {
        const std::vector<Particle> particles = after_steps(effect, 52, {.seed = seed});
        ASSERT_EQ(particles.size(), 45);
        for (std::size_t i = 0; i < particles.size(); ++i) {
            EXPECT_EQ(particles[i].size, particles[i / 15 * 15].size);
            EXPECT_NEAR(particles[i].size, 10.5, 0.5);
            sizes.insert(particles[i].size);
        }
    }
    EXPECT_EQ(sizes.size(), 6);
}

TEST(Share, TakesOnlyAnAttributeThatIsANumber) {
    EXPECT_THAT(refusal_of(R"("update": [{"type": "share", "attribute": "color", "value": 1}])"),
                testing::HasSubstr("'color' is not an attribute that is a number"));
}

} // namespace
} // namespace motes::test
