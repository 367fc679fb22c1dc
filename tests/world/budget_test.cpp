#include "support/effects.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

CompiledEffect snow() {
    return effect_of(R"("emit": {"rate": 6000}, "start": {"life": 100})");
}

CompiledEffect spout(std::string_view more = "") {
    return effect_of(
        R"("emit": {"rate": 600}, "start": {"life": 2, "speed": 5, "size": 0.1}, "update": ["gravity"])" +
        std::string(more));
}

void look(World& world, Vec3 eye, Vec3 target) {
    ASSERT_TRUE(world.set_viewers(std::array{perspective_camera({eye, target}, {400, 400})}));
}

bool is_asleep(const World& world, Instance instance) {
    return world.info(instance).value().asleep;
}

TEST(Priorities, LetAnExplosionTakeItsRoomFromSnowThatFillsTheWorld) {
    World world = *World::create({.max_particles = 1000});
    const std::array falls{world.play(snow()), world.play(snow())};
    const Instance rain =
        world.play(effect_of(burst_of(200, R"("start": {"life": 100})")), {.priority = 1});
    take_steps(world, 20);
    ASSERT_EQ(world.counts().live, 1000U);
    const Instance blast =
        world.play(effect_of(burst_of(
                       300, R"("on": [{"event": "birth", "spawn": "spark"}]}, {"name": "spark")")),
                   {.priority = 2});
    world.step();
    EXPECT_EQ(world.counts(blast).live, 600U);
    EXPECT_EQ(world.counts(rain).live, 200U);
    for (const Instance fall : falls)
        EXPECT_NEAR(static_cast<double>(world.counts(fall).live), 100, 1);
    EXPECT_EQ(world.counts().live, 1000U);
    EXPECT_EQ(drawn(world).size(), 1000U);
}

TEST(Priorities, TakeAnEmittersLastParticleOnlyWhenAllElseIsGone) {
    World world = *World::create({.max_particles = 1000});
    const CompiledEffect lamp = effect_of(burst_of(1, R"("start": {"life": 1e6})"));
    for (int i = 0; i < 20; ++i) world.play(lamp);
    world.play(snow());
    take_steps(world, 20);
    std::vector<Instance> lamps;
    for (const int count : {979, 11}) {
        const Instance blast =
            world.play(effect_of(burst_of(count, R"("start": {})")), {.priority = 1});
        take_steps(world, 2);
        EXPECT_EQ(world.counts(blast).live, static_cast<std::uint64_t>(count));
        world.instances(lamp, lamps);
        EXPECT_EQ(lamps.size(), count == 979 ? 20U : 10U);
    }
}

TEST(Priorities, ServeTheHigherFirstAndSpareEquals) {
    World world = *World::create({.max_particles = 150});
    const CompiledEffect burst = effect_of(burst_of(100, R"("start": {"life": 9})"));
    const std::array played{world.play(burst), world.play(burst)};
    ASSERT_TRUE(world.set_priority(played[1], 3));
    world.step();
    EXPECT_EQ(world.counts(played[0]), (Counts{50, 50, 0, 50}));
    const Instance late = world.play(burst, {.priority = 3});
    world.step();
    EXPECT_EQ(world.counts(played[1]).live, 100U);
    EXPECT_EQ(world.counts(late), (Counts{50, 50, 0, 50}));
}

TEST(Caps, ReplaceTheOldestOfTheLeastImportant) {
    World world;
    ASSERT_TRUE(world.set_budget(snow(), {.max_instances = 2}));
    const Instance kept = world.play(snow(), {.priority = 1});
    const Instance first = world.play(snow());
    const Instance second = world.play(snow());
    EXPECT_TRUE(world.play(spout()));
    EXPECT_THAT(world.try_play(snow(), {.priority = -1}).error().message, HasSubstr("2 instances"));
    EXPECT_FALSE(world.play(snow(), {.parameters = {{"none", 1}}}));
    std::vector<Instance> found;
    world.instances(snow(), found);
    EXPECT_THAT(found, ElementsAre(kept, second));
    world.step();
    EXPECT_THAT(world.ended(), ElementsAre(testing::FieldsAre(first, 0, true)));
}

TEST(Caps, RefuseOrReplaceTheFarthestOnRequest) {
    World full = *World::create({.budget = {.max_instances = 1, .at_cap = AtCap::refuse}});
    EXPECT_TRUE(full.play(snow()));
    EXPECT_FALSE(full.play(snow(), {.priority = 9}));

    World world =
        *World::create({.budget = {.max_instances = 2, .at_cap = AtCap::replace_farthest}});
    look(world, {}, {0, 0, -1});
    const Instance near = world.play(snow(), {.position = {1, 0, 0}});
    const Instance far = world.play(snow(), {.position = {9, 0, 0}});
    EXPECT_FALSE(world.play(snow(), {.position = {20, 0, 0}}));
    EXPECT_TRUE(world.play(snow(), {.position = {5, 0, 0}}));
    EXPECT_TRUE(world.is_playing(near));
    EXPECT_FALSE(world.is_playing(far));
}

TEST(DetailByDistance, IsAHalfAtTwiceAsFarInAnyUnit) {
    const CompiledEffect effect =
        effect_of(R"("emit": {"rate": 6000, "min_detail": 0}, "start": {"life": 9})");
    for (const float unit : {1.0F, 100.0F}) {
        World world = *World::create(
            {.units_per_meter = unit, .budget = {.full_detail_distance = 10 * unit}});
        look(world, {}, {0, 0, -1});
        const Instance near = world.play(effect, {.position = {0, 0, -9 * unit}});
        const Instance far = world.play(effect, {.position = {0, 20 * unit, 0}, .detail = 0.5F});
        const Instance large = world.play(effect, {.position = {0, 20 * unit, 0}, .scale = 2});
        take_steps(world, 60);
        EXPECT_EQ(world.counts(near).live, 6000U);
        EXPECT_NEAR(static_cast<double>(world.counts(far).live), 1500, 100);
        EXPECT_EQ(world.counts(large).live, 6000U);
        ASSERT_TRUE(world.set_viewers({}));
        world.step();
        EXPECT_EQ(world.info(far)->detail, 0.5F);
    }
}

TEST(Sleep, WakesToTheParticlesThatItWouldHaveHad) {
    for (const int steps : {7, 100, 100'000}) {
        World world;
        const Instance instance = world.play(spout());
        take_steps(world, 30);
        ASSERT_TRUE(world.set_asleep(instance, true));
        take_steps(world, steps);
        EXPECT_EQ(world.counts(instance).spawned, 300U);
        EXPECT_TRUE(drawn(world).empty());
        EXPECT_NEAR(*world.age(instance), (30 + steps) / 60.0, 1e-9);
        ASSERT_TRUE(world.set_asleep(instance, false));
        world.step();
        const std::vector<Particle> found = by_id(world, instance);
        ASSERT_NEAR(static_cast<double>(found.size()), std::min((31 + steps) * 10, 1200), 2);
        for (std::size_t i = 0; i < found.size(); ++i) {
            const double age = static_cast<double>(found.size() - 1 - i) / 600;
            ASSERT_NEAR(found[i].age, age, 2e-3);
            ASSERT_NEAR(found[i].position.y, 5 * age - 9.81 / 2 * age * age, 0.05);
        }
        EXPECT_LT(world.counts(instance).spawned, 1700U);
    }
}

TEST(Sleep, LeavesEachPresetAboutAsFullAsIfItHadPlayed) {
    for (const Preset& preset : presets()) {
        SCOPED_TRACE(preset.name);
        World world;
        const CompiledEffect effect = *load_preset(preset.name);
        std::array<std::vector<Instance>, 2> played;
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            played[0].push_back(world.play(effect, {.seed = seed}));
            world.set_asleep(played[1].emplace_back(world.play(effect, {.seed = seed})), true);
        }
        take_steps(world, 70);
        for (const Instance it : played[1]) world.set_asleep(it, false);
        world.step();
        std::array<double, 2> live{};
        for (const std::size_t side : {0U, 1U}) {
            for (const Instance it : played[side])
                live[side] += static_cast<double>(world.counts(it).live);
        }
        EXPECT_NEAR(live[1], live[0], 0.15 * live[0] + 8);
        EXPECT_EQ(world.counts().non_finite, 0U);
    }
}

TEST(Sleep, KeepsALoopsPhaseAndParticlesThatLiveOn) {
    const CompiledEffect effect =
        effect_of(R"("duration": 1, "loop": true, "emit": {"bursts": [{"time": 0.25, "count": 5}]},
        "start": {"life": 0.5}}, {)" +
                  burst_of(3, R"("start": {"life": 1e6})"));
    World world;
    const Instance instance = world.play(effect);
    world.step();
    world.set_asleep(instance, true);
    take_steps(world, 6028);
    world.set_asleep(instance, false);
    world.step();
    ASSERT_EQ(world.counts(instance, 0).live, 5U);
    EXPECT_NEAR(world.particles(instance, 0)[0].age, 0.25, 1e-3);
    ASSERT_EQ(world.counts(instance, 1).live, 3U);
    EXPECT_NEAR(world.particles(instance, 1)[0].age, 100.5, 1e-2);
}

/// The particles of an instance that sleeps from one step to another.
std::uint64_t live_after_sleep(const CompiledEffect& effect, int from, int to) {
    World world;
    const Instance instance = world.play(effect);
    take_steps(world, from);
    world.set_asleep(instance, true);
    take_steps(world, to - from);
    world.set_asleep(instance, false);
    world.step();
    return world.counts().live;
}

TEST(Sleep, LosesNothingThatLivesLongOrByAnExpression) {
    EXPECT_EQ(live_after_sleep(
                  effect_of(R"("delay": 3, )" + burst_of(7, R"("start": {"life": 1e6})")), 0, 9000),
              7U);
    EXPECT_EQ(
        live_after_sleep(
            effect_of(R"("duration": 2, "emit": {"rate": 50}, "start": {"life": 1e6})"), 0, 9000),
        100U);
    for (const int steps : {300, 9000})
        EXPECT_NEAR(static_cast<double>(live_after_sleep(
                        effect_of(R"x("emit": {"rate": 100}, "start": {"life": "2 + random()"})x"),
                        0, steps)),
                    250, 15);
    const CompiledEffect rocket =
        effect_of(burst_of(1, R"x("on": [{"event": "death", "spawn": "star", "count": 100}]},
        {"name": "star", "start": {"life": "4 + random()"})x"));
    EXPECT_EQ(live_after_sleep(rocket, 30, 150), 100U);
    EXPECT_EQ(live_after_sleep(rocket, 30, 280), 100U);
}

TEST(Sleep, FreesTheRoomOfTheDeadAndEndsWhatAModuleEnds) {
    World world;
    const Instance endless = world.play(spout());
    const Instance falling = world.play(effect_of(burst_of(
        9,
        R"("start": {"life": 1e6}, "update": ["gravity", {"type": "kill", "when": "position.y < -200"}])")));
    take_steps(world, 130);
    for (const Instance it : {endless, falling}) world.set_asleep(it, true);
    take_steps(world, 60);
    EXPECT_NEAR(static_cast<double>(world.counts(endless).live), 680, 90);
    take_steps(world, 700);
    EXPECT_EQ(world.counts().live, 0U);
    EXPECT_FALSE(world.is_playing(falling));
}

TEST(Sleep, EndsWhenATurnOrAParameterMayBringItIntoView) {
    World world = *World::create({.budget = {.sleep_unseen = true}});
    const CompiledEffect jet =
        effect_of(R"("emit": {"rate": 60}, "start": {"velocity": ["speed_x", 0, 0]})",
                  R"("parameters": {"speed_x": 1})");
    const Instance turning =
        world.play(jet, {.position = {30, 0, 0}, .parameters = {{"speed_x", 40}}});
    const Instance tuned = world.play(jet, {.position = {30, 0, 0}});
    look(world, {0, 0, 10}, {});
    take_steps(world, 200);
    world.set_parameter(tuned, "speed_x", 1);
    world.step();
    ASSERT_TRUE(is_asleep(world, tuned));
    world.move(turning, {{30, 0, 0}, rotation_about({0, 1, 0}, 180)});
    world.set_parameter(tuned, "speed_x", -40);
    take_steps(world, 200);
    EXPECT_FALSE(is_asleep(world, turning));
    EXPECT_FALSE(is_asleep(world, tuned));
}

TEST(Sleep, EndsWhatIsOverWithoutPlayingItLate) {
    const CompiledEffect rocket = effect_of(burst_of(
        1, R"("on": [{"event": "death", "spawn": "star", "count": 50}]}, {"name": "star")"));
    World world;
    const std::array played{world.play(rocket), world.play(spout())};
    world.step();
    for (const Instance it : played) world.set_asleep(it, true);
    take_steps(world, 110);
    EXPECT_TRUE(world.is_playing(played[0]));
    take_steps(world, 20);
    EXPECT_FALSE(world.is_playing(played[0]));
    EXPECT_EQ(world.counts().spawned, 11U);
    world.stop(played[1]);
    take_steps(world, 110);
    EXPECT_TRUE(world.is_playing(played[1]));
    take_steps(world, 20);
    EXPECT_FALSE(world.is_playing(played[1]));
    EXPECT_EQ(world.counts().live, 0U);
}

TEST(Sleep, ComesOutOfSightAndEndsInTheFrameThatLooksBack) {
    World world = *World::create({.budget = {.sleep_unseen = true}});
    const Instance instance = world.play(spout());
    const Instance reaching = world.play(
        effect_of(R"("emit": {"rate": 60}, "start": {"life": 3, "velocity": [0, 0, 20]})"));
    const Instance bullets = world.play(spout(R"(, "report": {"death": true})"));
    EXPECT_FALSE(world.set_asleep(bullets, true));
    look(world, {0, 0, 12}, {0, 0, 30});
    take_steps(world, 40);
    EXPECT_FALSE(is_asleep(world, instance));
    take_steps(world, 200);
    EXPECT_TRUE(is_asleep(world, instance));
    EXPECT_FALSE(is_asleep(world, reaching));
    EXPECT_FALSE(is_asleep(world, bullets));
    look(world, {0, 0, 12}, {});
    EXPECT_EQ(world.advance(0.001).steps, 0U);
    EXPECT_FALSE(is_asleep(world, instance));
    EXPECT_NEAR(static_cast<double>(world.counts(instance).live), 1200, 2);
    world.set_visible(instance, false);
    take_steps(world, 70);
    EXPECT_TRUE(is_asleep(world, instance));
}

TEST(Sleep, ComesWithDistanceAndFollowsWhatMoves) {
    World world = *World::create({.budget = {.sleep_distance = 50}});
    look(world, {}, {0, 0, -1});
    const Instance instance = world.play(spout(), {.position = {100, 0, 0}});
    take_steps(world, 300);
    EXPECT_EQ(world.counts().spawned, 0U);
    ASSERT_TRUE(world.shift_origin({-90, 0, 0}));
    world.step();
    EXPECT_TRUE(is_asleep(world, instance));
    world.move_to(instance, {-60, 0, 0});
    world.step();
    ASSERT_FALSE(is_asleep(world, instance));
    for (const Particle& it : world.particles(instance, 0)) ASSERT_EQ(it.position.x, -60);
}

TEST(Budgets, RepeatAfterARestore) {
    const WorldSettings settings{.max_particles = 2500,
                                 .budget = {3, AtCap::replace_oldest, 8, 30, true}};
    const CompiledEffect effect = spout();
    const auto frame = [&](World& world, int i) {
        const float turn = static_cast<float>(i) * 0.02F;
        if (i % 7 == 0) look(world, {}, {std::sin(turn), 0, std::cos(turn)});
        if (i % 60 == 0)
            world.play(effect, {.position = {0, 0, static_cast<float>(i % 180) / 4 - 15},
                                .priority = i % 120});
        world.advance(0.019);
    };
    World world = *World::create(settings);
    World copy = *World::create(settings);
    std::vector<std::byte> bytes;
    int sleeping = 0;
    for (int i = 0; i < 400; ++i) {
        if (i % 23 == 0) {
            ASSERT_TRUE(world.save(bytes));
            ASSERT_TRUE(copy.restore(bytes, {&effect, 1}));
        }
        frame(world, i);
        frame(copy, i);
        ASSERT_EQ(copy.hash(), world.hash()) << i;
        std::vector<EffectCost> costs;
        world.take_costs(costs);
        sleeping += costs.at(0).asleep != 0 ? 1 : 0;
    }
    EXPECT_GT(sleeping, 50);
}

TEST(Prewarm, CanBeSkipped) {
    World world;
    const CompiledEffect effect = spout(R"(, "prewarm": 1, "duration": 1.5)");
    const Instance instance = world.play(effect, {.prewarm = false});
    EXPECT_EQ(world.counts(instance).live, 0U);
    take_steps(world, 100);
    EXPECT_EQ(world.counts(instance).spawned, 900U);
    world.restart(instance);
    EXPECT_EQ(world.counts(instance).live, 0U);
}

TEST(Emitting, PausesTheScheduleAndNotTheParticles) {
    World world;
    const Instance instance = world.play(
        effect_of(R"("duration": 1, "emit": {"rate": 60, "bursts": [{"time": 0.75, "count": 100}]},
        "start": {"life": 0.2}, "on": [{"event": "death", "spawn": "ash"}]}, {"name": "ash", "start": {"life": 0.1})"));
    take_steps(world, 30);
    ASSERT_TRUE(world.set_emitting(instance, false));
    take_steps(world, 300);
    world.advance(0.01);
    EXPECT_TRUE(drawn(world).empty());
    EXPECT_EQ(world.counts(instance, 1).spawned, 30U);
    ASSERT_TRUE(world.set_emitting(instance, true));
    take_steps(world, 14);
    EXPECT_EQ(world.counts(instance, 0).spawned, 44U);
    take_steps(world, 20);
    EXPECT_EQ(world.counts(instance, 0).spawned, 160U);
}

} // namespace
} // namespace motes::test
