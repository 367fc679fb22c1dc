#include "support/host.hpp"

#include <map>

namespace motes::test {
namespace {

MOTES_AT_EACH_HOST_RATE(Instances);

const std::string_view spray =
    R"("emit": {"rate": 200}, "start": {"life": {"min": 1, "max": 2}, "speed": 2, "spread": 60})";

TEST_P(Instances, OneShotPlayedAgainFiresInFullAndEndsOnce) {
    const CompiledEffect shot = effect_of(burst_of(20, R"("start": {"life": 0.5})"));
    std::vector<Instance> played{world.play(shot)};
    std::map<std::uint64_t, int> ends;
    const auto note_ends = [&](double) {
        for (const Ended& ended : world.ended()) {
            ++ends[ended.instance.id];
            if (played.size() < 6) played.push_back(world.play(shot));
        }
    };
    run_to(0.25, {}, note_ends);
    played.push_back(world.play(shot));
    run_to(4, {}, note_ends);
    EXPECT_EQ(world.counts(), (Counts{.spawned = 120, .died = 120}));
    EXPECT_EQ(ends.size(), 6U);
    for (const Instance instance : played) EXPECT_EQ(ends[instance.id], 1);
}

TEST_P(Instances, UnseededDifferAndSeededAgreeWhateverElsePlays) {
    const CompiledEffect effect = effect_of(spray);
    const Instance a = world.play(effect);
    const Instance seeded = world.play(effect, {.seed = 7});
    const Instance b = world.play(effect);
    world.play(effect_of(R"("emit": {"rate": 999})"));
    run_to(1.5);
    EXPECT_NE(by_id(world, a).back().velocity, by_id(world, b).back().velocity);
    EXPECT_EQ(by_id(world, seeded), after_steps(effect, 90, {.seed = 7}));
}

TEST_P(Instances, OriginShiftMovesEverythingAndEmitsNothing) {
    const std::string emitter = R"(
        "emit": {"rate": 50, "per_distance": 10}, "start": {"life": 9, "speed": 1, "spread": 90},
        "update": [{"type": "noise"}, {"type": "attractor", "anchor": "birth"},
                   {"type": "vortex", "anchor": "world"}], "space": )";
    for (const char* space : {R"("world")", R"("local")"}) {
        const CompiledEffect effect = effect_of(emitter + space);
        const auto run = [&](float shift) {
            World in;
            Host loop(GetParam());
            const Instance instance = in.play(effect, {.position = {1, 2, 3}, .seed = 1});
            loop.run_to(in, 0.505);
            EXPECT_TRUE(in.shift_origin({shift, 0, 0}));
            loop.run_to(in, 1);
            EXPECT_EQ(in.transform(instance)->position.x, 1 + shift);
            return by_id(in, instance);
        };
        const std::vector<Particle> plain = run(0);
        const std::vector<Particle> shifted = run(10'000);
        ASSERT_EQ(shifted.size(), 50U);
        for (std::size_t i = 0; i < shifted.size(); ++i) {
            const auto [x, y, z] = plain[i].position;
            // Floats are a millimetre apart out there, and each step rounds.
            EXPECT_THAT(shifted[i].position, is_near({x + 10'000, y, z}, 0.02F)) << space;
        }
    }
}

TEST_P(Instances, StoppedOneEndsWithItsLastParticle) {
    const Instance instance = world.play(effect_of(R"("emit": {"rate": 100})"), {.user_data = 42});
    run_to(1);
    ASSERT_TRUE(world.stop(instance));
    run_to(1.95);
    EXPECT_TRUE(world.is_playing(instance));
    std::vector<Ended> ends;
    run_to(2.5, {},
           [&](double) { ends.insert(ends.end(), world.ended().begin(), world.ended().end()); });
    EXPECT_THAT(ends, testing::ElementsAre(testing::FieldsAre(instance, 42, false)));
    EXPECT_EQ(world.counts().spawned, 100U);
}

TEST(Control, KillEndsAtOnceAndIsReportedByTheNextFrame) {
    World world;
    const Instance instance = world.play(effect_of(spray));
    take_steps(world, 30);
    ASSERT_TRUE(world.kill(instance));
    EXPECT_EQ(world.counts(), (Counts{.spawned = 100, .died = 100}));
    EXPECT_TRUE(drawn(world).empty());
    world.advance(0);
    EXPECT_THAT(world.ended(), testing::ElementsAre(testing::FieldsAre(instance, 0, true)));
    world.step();
    EXPECT_TRUE(world.ended().empty());
}

TEST(Control, RestartPlaysTheSameAgain) {
    World world;
    const Instance instance = world.play(effect_of(spray));
    take_steps(world, 100);
    const std::uint64_t first = world.hash(instance);
    world.stop(instance);
    ASSERT_TRUE(world.restart(instance));
    EXPECT_EQ(world.counts().live, 0U);
    take_steps(world, 100);
    EXPECT_EQ(world.hash(instance), first);
}

void expect_refused(World& world, Instance stale) {
    const NewParticle particle;
    EXPECT_THAT(
        (std::vector{world.stop(stale), world.kill(stale), world.restart(stale),
                     world.set_paused(stale, true), world.move(stale, {}), world.move_to(stale, {}),
                     world.teleport(stale, {}), world.teleport_to(stale, {}),
                     world.set_parameter(stale, "heat", 2), world.set_time_scale(stale, 2),
                     world.is_playing(stale), world.transform(stale).has_value(),
                     world.age(stale).has_value(), world.bounds(stale).has_value()}),
        testing::Each(false));
    EXPECT_EQ(world.add_particles(stale, 0, {&particle, 1}), 0U);
    EXPECT_TRUE(world.particles(stale, 0).empty());
    EXPECT_EQ(world.counts(stale), Counts{});
}

TEST(Control, StaleHandleIsRefusedThoughItsPlaceIsUsedAgain) {
    World world;
    const CompiledEffect effect = effect_of(spray, R"("parameters": {"heat": 1})");
    const Instance stale = world.play(effect);
    world.kill(stale);
    world.step();
    const Instance next = world.play(effect);
    take_steps(world, 5);
    const std::uint64_t before = world.hash();
    for (const Instance handle : {stale, Instance{}, Instance{~0ULL}}) {
        expect_refused(world, handle);
    }
    EXPECT_EQ(world.hash(), before);
    EXPECT_TRUE(world.is_playing(next));
}

TEST(Control, BadArgumentIsRefusedAndChangesNothing) {
    World world;
    const CompiledEffect effect = effect_of(spray, R"("parameters": {"heat": 1})");
    const Instance instance = world.play(effect, {.seed = 1});
    const float nan = std::nanf("");
    EXPECT_THAT(
        (std::vector{
            world.move_to(instance, {nan, 0, 0}), world.move(instance, {.rotation = {0, 0, 0, 0}}),
            world.teleport(instance, {.scale = 0}), world.set_parameter(instance, "heat", nan),
            world.set_parameter(instance, "cold", 1),
            world.set_vector_parameter(instance, "heat", {}), world.set_time_scale(instance, -1),
            world.set_time_scale(nan), world.shift_origin({0, nan, 0}),
            bool{world.play(effect, {.scale = -1})},
            bool{world.play(effect, {.parameters = {{"cold", 1}}})}}),
        testing::Each(false));
    take_steps(world, 20);
    EXPECT_EQ(by_id(world, instance), after_steps(effect, 20, {.seed = 1}));
    EXPECT_EQ(world.counts(), world.counts(instance));
    EXPECT_TRUE(world.ended().empty());
}

TEST(Control, ParametersOfEachKindChangeLive) {
    World world;
    const Instance instance = world.play(
        effect_of(burst_of(1, R"("start": {"life": 9}, "over_life": {"color": "tint", "size": "s"},
                                 "update": [{"type": "gravity", "acceleration": "pull"}])"),
                  R"("parameters": {"s": 1, "pull": [0, 0, 0], "tint": "#fff"})"),
        {.parameters = {{"s", 3}}});
    ASSERT_TRUE(world.set_vector_parameter(instance, "pull", {2, 0, -4}));
    ASSERT_TRUE(world.set_color_parameter(instance, "tint", {4, 2, 0, 0.5F}));
    take_steps(world, 60);
    const Particle particle = by_id(world, instance).at(0);
    EXPECT_THAT(particle.position, is_near({1, 0, -2}));
    EXPECT_EQ(particle.color, (Color{4, 2, 0, 0.5F}));
    EXPECT_EQ(particle.size, 3);
}

TEST(Placement, TransformPlacesTurnsAndScalesAllButGravity) {
    const std::string emitter =
        burst_of(1, R"("start": {"life": 2, "position": [1, 0, 0], "speed": 3, "size": 0.5},
                       "update": [{"type": "gravity", "acceleration": [0, -2, 0]}], "space": )");
    for (const char* space : {R"("world")", R"("local")"}) {
        const Particle particle =
            after_steps(
                effect_of(emitter + space), 60,
                {.position = {10, 20, 30}, .rotation = rotation_about({0, 0, 1}, 90), .scale = 2})
                .at(0);
        EXPECT_THAT(particle.position, is_near({10 - 6, 20 + 2 - 1, 30}, 1e-3F)) << space;
        EXPECT_THAT(particle.velocity, is_near({-6, -2, 0})) << space;
        EXPECT_EQ(particle.size, 1) << space;
    }
}

TEST(Placement, OnlyLocalParticlesMoveWithTheInstance) {
    for (const bool local : {false, true}) {
        World world;
        const Instance instance = world.play(
            effect_of(burst_of(1, local ? R"("space": "local")" : R"("space": "world")")));
        world.step();
        world.move_to(instance, {0, 0, 5});
        world.step();
        EXPECT_THAT(by_id(world, instance).at(0).position, is_near({0, 0, local ? 5.0F : 0}));
    }
}

TEST(Placement, ParticlesInheritAShareOfTheInstancesVelocity) {
    World world;
    const Instance instance =
        world.play(effect_of(R"("emit": {"rate": 60}, "start": {"inherit_velocity": 0.5})"));
    world.move_to(instance, {0.2F, 0, 0});
    world.step();
    EXPECT_THAT(by_id(world, instance).at(0).velocity, is_near({6, 0, 0}));
}

} // namespace
} // namespace motes::test
