#include "collide/brute_force.hpp"
#include "support/host.hpp"

#include <motes/limits.hpp>

namespace motes::test {
namespace {

/// In one step, a particle at rest gains as its velocity the sum of its overlaps.
constexpr std::string_view summing =
    R"("update": [{"type": "contacts", "stiffness": 60, "damping": 0}])";

struct Sum {
    std::array<double, 3> push{};
    std::size_t contacts = 0;
};

Sum sum_by_brute_force(std::span<const NewParticle> balls, const NewParticle& ball) {
    Sum sum;
    for (const NewParticle& other : balls) {
        const Vec3 a = *ball.position;
        const Vec3 b = *other.position;
        const std::array away{double{a.x} - b.x, double{a.y} - b.y, double{a.z} - b.z};
        const double apart = std::sqrt(away[0] * away[0] + away[1] * away[1] + away[2] * away[2]);
        const double depth = (double{*ball.size} + *other.size) / 2 - apart;
        if (&other == &ball || depth <= 0) continue;
        for (std::size_t k = 0; k < 3; ++k) sum.push[k] += away[k] * depth / apart;
        ++sum.contacts;
    }
    return sum;
}

struct Crowd {
    std::size_t count;
    Vec3 reach;
    float least_size;
    float most_size;
};

void expect_brute_force_sums(const Crowd& crowd, bool is_flat, std::string_view target) {
    SceneDice dice(static_cast<unsigned>(crowd.count));
    std::vector<NewParticle> balls;
    for (std::size_t i = 0; i < crowd.count; ++i) {
        const Vec3 p = dice.point(1);
        const float size = crowd.least_size * std::pow(crowd.most_size / crowd.least_size,
                                                       std::pow(dice.between(0, 1), 3.0F));
        const float far = i % 97 == 96 ? 1e12F : 1;
        balls.push_back({.position = Vec3{p.x * crowd.reach.x * far, p.y * crowd.reach.y,
                                          is_flat ? 0 : p.z * crowd.reach.z},
                         .size = i % 50 == 49 ? 0 : size});
    }
    World world = *World::create({.simd = std::string(target)});
    const Instance instance = world.play(effect_of(summing, is_flat ? flat : ""));
    world.add_particles(instance, 0, balls);
    world.step();
    std::size_t contacts = 0;
    for (const Particle& particle : by_id(world, instance)) {
        const auto [push, count] = sum_by_brute_force(balls, balls[particle.id]);
        if (count >= limits::contacts) continue;
        const Vec3 expected{static_cast<float>(push[0]), static_cast<float>(push[1]),
                            static_cast<float>(push[2])};
        ASSERT_THAT(particle.velocity, is_near(expected, crowd.most_size * 1e-4F))
            << target << ' ' << crowd.count << ' ' << particle.id;
        contacts += count;
    }
    EXPECT_GE(contacts, crowd.count / 10) << crowd.count;
}

TEST(Contacts, AreThoseOfBruteForceOnEachTarget) {
    for (const std::string_view target : simd_targets()) {
        for (const Crowd& crowd : {Crowd{2, {0.1F, 0.1F, 0.1F}, 1, 2},
                                   {17, {2, 2, 2}, 1, 3},
                                   {128, {5, 5, 5}, 0.1F, 3},
                                   {129, {5, 5, 5}, 1, 3},
                                   {900, {4, 4, 4}, 0.8F, 3},
                                   {333, {4, 4, 4}, 1, 3},
                                   {700, {900, 1, 1}, 1, 3},
                                   {701, {1, 900, 1}, 1, 3},
                                   {702, {40, 1, 40}, 1, 2},
                                   {1001, {30, 30, 10}, 0.01F, 20}}) {
            expect_brute_force_sums(crowd, false, target);
            expect_brute_force_sums(crowd, true, target);
        }
    }
}

TEST(Contacts, FarFromTheOriginRoundingHidesNone) {
    // Floats there are 1/64 apart, so each of these pairs overlaps by the least that it can.
    std::vector<NewParticle> balls;
    for (int pair = 0; pair < 2000; ++pair) {
        const float x = 200'000 + static_cast<float>(pair) * (3 + 1.0F / 64);
        for (const float offset : {0.0F, 1.0F})
            balls.push_back({Vec3{x + offset, 0, 0}, Vec3{}, 1.001F});
    }
    for (const std::string_view target : simd_targets()) {
        World world = *World::create({.simd = std::string(target)});
        const Instance instance = world.play(effect_of(summing));
        world.add_particles(instance, 0, balls);
        world.step();
        EXPECT_EQ(share_of(by_id(world, instance),
                           [](const Particle& ball) { return ball.velocity.x != 0; }),
                  1)
            << target;
    }
}

TEST(Contacts, ExpressTheSwarmsRule) {
    // Each gains 0.4 × the depth a step, and its velocity is then multiplied by 0.95 for each
    // contact.
    const CompiledEffect swarm = effect_of(
        R"json("update": [{"type": "contacts", "stiffness": "0.4 / (dt * dt)", "damping": "-log(0.95) / dt"}])json",
        flat);
    World world;
    const Instance instance = world.play(swarm);
    world.add_particles(instance, 0,
                        std::vector<NewParticle>{{Vec3{0, 0, 0}, Vec3{60, 0, 0}, 20.0F},
                                                 {Vec3{12, 0, 0}, Vec3{}, 10.0F},
                                                 {Vec3{0, 20, 0}, Vec3{}, 30.0F}});
    world.step();
    const std::vector<Particle> discs = by_id(world, instance);
    constexpr float twice = 0.95F * 0.95F;
    EXPECT_THAT(discs[0].position, is_near({(1 - 0.4F * 3) * twice, -0.4F * 5 * twice, 0}, 1e-5F));
    EXPECT_THAT(discs[1].position, is_near({12 + 0.4F * 3 * 0.95F, 0, 0}, 1e-5F));
    EXPECT_THAT(discs[2].position, is_near({0, 20 + 0.4F * 5 * 0.95F, 0}, 1e-5F));
}

TEST(Contacts, TwoOnOnePointPartInOppositeDirections) {
    const std::vector<Particle> pair = after_steps(effect_of(burst_of(2, summing)), 2);
    EXPECT_NEAR(length(pair[0].velocity), 1, 1e-5);
    EXPECT_NEAR(dot(pair[0].velocity, pair[1].velocity), -1, 1e-5);
}

TEST(Contacts, ParticleFeelsAnEighthOfNoMoreThanTheLimit) {
    World world;
    const Instance instance = world.play(effect_of(summing));
    std::vector<NewParticle> balls(300, {.position = Vec3{4, 0, 0}, .size = 0.0F});
    balls.push_back({.position = Vec3{}, .size = 10.0F});
    world.add_particles(instance, 0, balls);
    world.step();
    const std::vector<Particle> after = by_id(world, instance);
    EXPECT_THAT(after[300].velocity, is_near({-static_cast<float>(limits::contacts) / 8, 0, 0}));
    EXPECT_THAT(after[299].velocity, is_near({1, 0, 0}));
}

TEST(Contacts, ActAtTheirPlaceAmongTheModules) {
    const auto speed_with = [](const std::string& modules) {
        return length(after_steps(effect_of(burst_of(2, R"("update": [)" + modules + "]")), 2)
                          .at(0)
                          .velocity);
    };
    const std::string contacts = R"({"type": "contacts", "stiffness": 60, "damping": 0})";
    const std::string limit = R"({"type": "speed_limit", "max": 0.25})";
    EXPECT_NEAR(speed_with(limit + "," + contacts), 1, 1e-5);
    EXPECT_NEAR(speed_with(contacts + "," + limit), 0.25, 1e-5);
    EXPECT_NEAR(speed_with(R"({"type": "set", "attribute": "size", "value": "size * 2"},)" +
                           contacts + "," + contacts),
                8, 1e-4);
}

TEST(Contacts, PileHasOneHashOnEachTarget) {
    const CompiledEffect pile = effect_of(
        burst_of(1500, R"("start": {"size": {"min": 1, "max": 9}}, "update": ["contacts"])"), flat);
    std::vector<std::uint64_t> hashes;
    for (const std::string_view target : simd_targets()) {
        World world = *World::create({.simd = std::string(target)});
        world.play(pile);
        take_steps(world, 10);
        hashes.push_back(world.hash());
    }
    EXPECT_THAT(hashes, testing::Each(hashes.back()));
}

// A ball at the limit takes only some of its contacts, and those must not lie to one side.
TEST(Contacts, PileSpreadsEvenlyAndDoesNotDrift) {
    const std::vector<Particle> discs =
        after_steps(effect_of(burst_of(6000, R"("shape": {"type": "disc", "radius": 60},
        "start": {"life": 99, "size": {"min": 10, "max": 30}},
        "update": [{"type": "contacts", "stiffness": 1440, "damping": 3}])"),
                              flat),
                    60, {.seed = 1});
    std::array<double, 2> sum{};
    std::array<double, 2> squares{};
    for (const Particle& disc : discs) {
        sum = {sum[0] + disc.position.x, sum[1] + disc.position.y};
        squares = {squares[0] + disc.position.x * disc.position.x,
                   squares[1] + disc.position.y * disc.position.y};
    }
    const double spread = std::sqrt((squares[0] + squares[1]) / 6000);
    EXPECT_GT(spread, 100);
    EXPECT_LT(std::hypot(sum[0], sum[1]) / 6000, 0.1 * spread);
    EXPECT_NEAR(std::sqrt(squares[0] / squares[1]), 1, 0.15);
}

TEST(Contacts, TenThousandDiscsOnOnePointStayFiniteAndSpreadOut) {
    const std::vector<Particle> discs = after_steps(
        effect_of(burst_of(10'000, R"("start": {"life": 99, "size": {"min": 10, "max": 30}},
        "update": [{"type": "contacts", "stiffness": 1440, "damping": 3.0776}])"),
                  flat),
        120);
    ASSERT_EQ(discs.size(), 10'000U);
    // The rule damps a crowd hard, so it loosens slowly. No disc is wider than 30.
    EXPECT_GT(share_of(discs, [](const Particle& disc) { return length(disc.position) > 90; }),
              0.5);
}

} // namespace
} // namespace motes::test
