#include "support/host.hpp"

#include <motes/presets.hpp>

#include <set>

namespace motes::test {
namespace {

CompiledEffect fountain() {
    return *load_effect(MOTES_SOURCE_DIR "/bench/fountain.json");
}

TEST(Storage, FountainTakesAtMost48BytesAParticle) {
    EXPECT_LE(fountain().bytes_per_particle(0), 48U);
    World world;
    world.play(fountain(), {.parameters = {{"rate", 20'000}}});
    take_steps(world, 200);
    ASSERT_GT(world.counts().live, 29'000U);
    EXPECT_LE(world.particle_bytes(), 48 * world.counts().live);
}

TEST(Storage, OnlyWhatVariesAndIsReadIsStored) {
    const auto bytes = [](std::string_view fields) {
        return effect_of(fields).bytes_per_particle(0);
    };
    const std::size_t least = bytes(R"("space": "local")");
    EXPECT_EQ(bytes(R"("space": "local", "start": {"color": "#f00", "life": 3},
                       "over_life": {"size": {"curve": [[0, 1], [1, 2]]}})"),
              least);
    EXPECT_EQ(bytes(R"j("space": "local", "start": {"attributes": {"unread": "random()"}})j"),
              least);
    EXPECT_EQ(bytes(R"j("space": "local", "start": {"life": "random(1, 2)"})j"), least + 4);
}

/// Which ids are live follows from the rate and a life that is a function of the id.
void expect_the_right_survivors(std::string_view blend, bool in_order) {
    World world;
    const Instance instance = world.play(effect_of(
        std::string(R"j("emit": {"rate": 6000}, "start": {"life": "(id * 37 % 53 + 0.255) / 60",
                        "position": ["id", 0, 0]}, "draw": {"blend": )j")
            .append(blend)
            .append("}")));
    for (std::uint64_t step = 1; step <= 150; ++step) {
        world.step();
        std::vector<std::uint64_t> expected;
        for (std::uint64_t id = 0; id < step * 100; ++id) {
            if ((step * 100 - id - 1) * 10 < id * 37 % 53 * 1000 + 255) expected.push_back(id);
        }
        std::vector<std::uint64_t> found;
        for (const Particle& particle : world.particles(instance, 0)) {
            ASSERT_EQ(particle.position.x, static_cast<float>(particle.id));
            found.push_back(particle.id);
        }
        if (!in_order) std::ranges::sort(found);
        ASSERT_EQ(found, expected) << "at step " << step;
    }
}

TEST(Storage, AlphaBlendedParticlesKeepTheirOrderAsOthersDie) {
    expect_the_right_survivors(R"("alpha")", true);
}

TEST(Storage, AdditiveParticlesFillTheHolesOfTheDead) {
    expect_the_right_survivors(R"("add")", false);
}

} // namespace
} // namespace motes::test
