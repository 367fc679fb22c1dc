#include "import/import_test_base.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using CocosEmission = ImportTest;
using CocosMotion = ImportTest;
using CocosLooks = ImportTest;

constexpr float degree = std::numbers::pi_v<float> / 180;

template <class Measure>
double share_of(const std::vector<Particle>& particles, Measure measure) {
    return static_cast<double>(std::ranges::count_if(particles, measure)) /
           static_cast<double>(particles.size());
}

TEST_F(CocosEmission, TheRateFillsThePoolInOneLife) {
    const PlistKeys keys{{"maxParticles", "100"}, {"particleLifespan", "2"}};
    EXPECT_THAT(play(keys, 1), SizeIs(50));
    EXPECT_NEAR(static_cast<double>(play(keys, 5).size()), 100, 1);
}

TEST_F(CocosEmission, EndsAfterTheDurationAndLiveParticlesFinish) {
    EXPECT_NEAR(static_cast<double>(play({{"duration", "0.5"}}, 0.9).size()), 30, 1);
    EXPECT_THAT(play({{"duration", "0.5"}}, 1.6), IsEmpty());
}

TEST_F(CocosEmission, NoDurationIsOneFrame) {
    const PlistKeys keys{{"maxParticles", "600"}, {"duration", ""}};
    EXPECT_THAT(play(keys, 0.5), SizeIs(10));
    EXPECT_THAT(warnings_of(keys), ElementsAre(HasSubstr("for one frame")));
}

TEST_F(CocosEmission, ALifespanOfZeroFillsThePoolAtOnceAndHalfNeverLive) {
    PlistKeys keys{
        {"maxParticles", "2000"}, {"particleLifespan", "0"}, {"particleLifespanVariance", "100"}};
    EXPECT_NEAR(static_cast<double>(play(keys, 0.25).size()), 2000, 10);
    keys["duration"] = "0.01";
    EXPECT_NEAR(static_cast<double>(play(keys, 0.25).size()), 1000, 90);
}

TEST_F(CocosEmission, AnEffectWithNoParticlesSaysSo) {
    for (const char* key : {"maxParticles", "particleLifespan"}) {
        EXPECT_THAT(play({{key, "0"}}, 0.5), IsEmpty());
        EXPECT_THAT(warnings_of({{key, "0"}}), ElementsAre(HasSubstr("nothing is emitted")));
    }
}

TEST_F(CocosMotion, GravityModeIsAParabolaAndFlipTurnsItHalfRound) {
    for (const int flip : {1, -1}) {
        const Particle p = play({{"angle", "30"},
                                 {"speed", "100"},
                                 {"gravityx", "20"},
                                 {"gravityy", "-80"},
                                 {"yCoordFlipped", std::to_string(flip)}},
                                0.9)
                               .at(0);
        const auto sign = static_cast<float>(flip);
        EXPECT_NEAR(sign * p.position.x, (100 * std::cos(30 * degree) + 10 * p.age) * p.age, 0.01);
        EXPECT_NEAR(sign * p.position.y, (50 - 40 * p.age) * p.age, 0.01);
    }
}

TEST_F(CocosMotion, ParticlesAreBornInABoxOfTwiceTheVariance) {
    const auto particles = play({{"maxParticles", "4000"},
                                 {"sourcePositionx", "160"},
                                 {"sourcePositionVariancex", "-40"},
                                 {"sourcePositionVariancey", "10"}},
                                0.5);
    const auto within = [&](float x, float y) {
        return share_of(particles, [=](const Particle& p) {
            return std::abs(p.position.x) <= x && std::abs(p.position.y) <= y;
        });
    };
    EXPECT_EQ(within(40, 10), 1);
    EXPECT_NEAR(within(20, 5), 0.25, 0.04);
}

TEST_F(CocosMotion, AnAngleVariancePastHalfATurnCoversSomeDirectionsTwice) {
    const auto leftward = [&](const char* variance) {
        return share_of(
            play({{"maxParticles", "4000"}, {"speed", "10"}, {"angleVariance", variance}}, 0.5),
            [](const Particle& p) { return p.velocity.x < 0; });
    };
    EXPECT_NEAR(leftward("135"), 1.0 / 3, 0.04);
    EXPECT_NEAR(leftward("270"), 2.0 / 3, 0.04);
    EXPECT_NEAR(leftward("360"), 0.5, 0.04);
}

TEST_F(CocosMotion, ANegativeSpeedGoesBackwards) {
    const auto particles =
        play({{"maxParticles", "4000"}, {"speed", "10"}, {"speedVariance", "20"}}, 0.5);
    EXPECT_NEAR(share_of(particles, [](const Particle& p) { return p.velocity.x < 0; }), 0.25,
                0.04);
}

TEST_F(CocosMotion, RadialAndTangentialAccelerationFollowCocosStepByStep) {
    const Particle p =
        play({{"speed", "100"}, {"radialAcceleration", "-60"}, {"tangentialAcceleration", "90"}},
             0.9)
            .at(0);
    float x = 0;
    float y = 0;
    float vx = 100;
    float vy = 0;
    for (long step = 0; step < std::lround(p.age * 60); ++step) {
        const float length = std::max(std::hypot(x, y), 1e-9F);
        vx += (-60 * x - 90 * y) / length / 60;
        vy += (-60 * y + 90 * x) / length / 60;
        x += vx / 60;
        y += vy / 60;
    }
    EXPECT_GT(y, 20);
    EXPECT_NEAR(p.position.x, x, 1.5);
    EXPECT_NEAR(p.position.y, y, 1.5);
}

TEST_F(CocosMotion, ParticlesKeepToWhereTheEmitterWasAtTheirBirth) {
    for (const PlistKeys& keys :
         {PlistKeys{
              {"speed", "50"}, {"radialAcceleration", "-30"}, {"tangentialAcceleration", "40"}},
          PlistKeys{{"emitterType", "1"}, {"maxRadius", "80"}, {"rotatePerSecond", "90"}}}) {
        const CompiledEffect effect = import_keys(keys).effect;
        World world;
        const Instance instance = world.play(effect, {.seed = 1});
        for (int step = 0; step < 45; ++step) {
            if (step == 10) world.teleport_to(instance, {500, 300, 0});
            world.step();
        }
        const Particle moved = std::ranges::min(world.particles(instance, 0), {}, &Particle::id);
        const Particle still = particles_at(effect, 0.75).at(0);
        EXPECT_NEAR(moved.position.x, still.position.x, 0.01);
        EXPECT_NEAR(moved.position.y, still.position.y, 0.01);
    }
}

TEST_F(CocosMotion, RadiusModeSpiralsFromTheLeftAndFlipMirrorsOnlyY) {
    for (const int flip : {1, -1}) {
        const auto particles = play({{"emitterType", "1"},
                                     {"maxRadius", "100"},
                                     {"minRadius", "50"},
                                     {"angle", "10"},
                                     {"rotatePerSecond", "120"},
                                     {"speed", "500"},
                                     {"sourcePositionVariancex", "30"},
                                     {"yCoordFlipped", std::to_string(flip)}},
                                    0.9);
        ASSERT_THAT(particles, SizeIs(54));
        for (const Particle& p : particles) {
            const float radius = 100 - 50 * p.age;
            const float angle = (10 + 120 * p.age) * degree;
            EXPECT_NEAR(p.position.x, -radius * std::cos(angle), 0.02);
            EXPECT_NEAR(p.position.y, -radius * std::sin(angle) * static_cast<float>(flip), 0.02);
        }
    }
}

TEST_F(CocosMotion, InRadiusModeAParticleWithNoLifeStaysFinite) {
    World world;
    world.play(
        import_keys({{"emitterType", "1"}, {"maxRadius", "60"}, {"particleLifespanVariance", "3"}})
            .effect);
    for (int step = 0; step < 30; ++step) world.step();
    EXPECT_GT(world.counts().died, 0);
    EXPECT_EQ(world.counts().non_finite, 0);
}

TEST_F(CocosMotion, AnEndRadiusOfMinusOneKeepsTheRadiusAndANamedEffectLosesFractions) {
    PlistKeys keys{{"emitterType", "1"}, {"maxRadius", "40.75"}, {"minRadius", "-1"}};
    EXPECT_NEAR(play(keys, 0.9).at(0).position.x, -40.75, 0.01);
    keys["configName"] = xml_string("ring");
    EXPECT_NEAR(play(keys, 0.9).at(0).position.x, -40, 0.01);
}

TEST_F(CocosLooks, SizeAndColourRunLinearlyOverLife) {
    const Particle p = play({{"finishParticleSize", "50"},
                             {"startColorRed", "0.25"},
                             {"finishColorBlue", "0"},
                             {"finishColorAlpha", "0.5"}},
                            0.5)
                           .at(0);
    EXPECT_NEAR(p.size, 10 + 40 * p.age, 0.01);
    EXPECT_NEAR(p.color.r, 0.25 + 0.75 * p.age, 0.002);
    EXPECT_NEAR(p.color.b, 1 - p.age, 0.002);
    EXPECT_NEAR(p.color.a, 1 - 0.5 * p.age, 0.002);
}

TEST_F(CocosLooks, AFinishingSizeOfMinusOneKeepsEachParticlesSize) {
    const PlistKeys keys{{"startParticleSizeVariance", "5"}, {"finishParticleSizeVariance", "9"}};
    EXPECT_EQ(play(keys, 0.1).at(0).size, play(keys, 0.9).at(0).size);
}

TEST_F(CocosLooks, EachColourChannelIsDrawnApartAndClampedBeforeItIsMixed) {
    const auto particles = play({{"maxParticles", "4000"},
                                 {"startColorVarianceRed", "1"},
                                 {"startColorVarianceGreen", "1"},
                                 {"finishColorRed", "0"},
                                 {"finishColorGreen", "0"}},
                                0.5);
    const auto both_were_full = [](const Particle& p) {
        return std::abs(p.color.r + p.age - 1) < 0.002F && std::abs(p.color.g + p.age - 1) < 0.002F;
    };
    EXPECT_NEAR(share_of(particles, both_were_full), 0.25, 0.04);
}

TEST_F(CocosLooks, RotationIsClockwiseAndDoesNotWrap) {
    EXPECT_NEAR(play({{"rotationStart", "30"}, {"rotationEnd", "30"}}, 0.5).at(0).rotation, -30,
                0.01);
    const Particle p = play({{"rotationStart", "10"}, {"rotationEnd", "730"}}, 0.2).at(0);
    EXPECT_NEAR(p.rotation, -10 - 720 * p.age, 0.05);
}

TEST_F(CocosLooks, RotationIsDirStartsAlongTheLaunchAndKeepsTheSpin) {
    const auto particles = play({{"rotationIsDir", "<true/>"},
                                 {"angleVariance", "180"},
                                 {"speed", "5"},
                                 {"speedVariance", "20"},
                                 {"rotationStart", "45"},
                                 {"rotationEnd", "135"}},
                                0.5);
    ASSERT_THAT(particles, SizeIs(30));
    for (const Particle& p : particles) {
        const float launch = std::atan2(p.velocity.y, p.velocity.x) / degree;
        EXPECT_NEAR(std::remainder(p.rotation - (launch - 90 * p.age), 360), 0, 0.05);
    }
}

TEST_F(CocosLooks, PlainSettingsBecomePlainFields) {
    const Start start = emitter_of({{"particleLifespan", "0.99000000953674316"},
                                    {"particleLifespanVariance", "0.12999999523162842"},
                                    {"angle", "90"},
                                    {"angleVariance", "-15"},
                                    {"speed", "70"}})
                            .start;
    EXPECT_EQ(start,
              (Start{.life = Value::range(0.86, 1.12), .spread = 15, .speed = 70, .size = 10}));
}

} // namespace
} // namespace motes::test
