#include "support/effects.hpp"

#include <motes/presets.hpp>

#include <cstring>

namespace motes::test {
namespace {

/// A world that counts the steps which it takes.
struct CountingWorld {
    int steps = 0;
    World world =
        *World::create({.profiler = {[](void* user, const char* zone, const char* /*effect*/) {
                                         if (std::strcmp(zone, "motes::move") == 0)
                                             ++*static_cast<int*>(user);
                                     },
                                     [](void* /*user*/) {}, &steps}});
};

/// The same effect after a prewarm, and after as long a play in single steps.
struct WarmAndPlayed {
    WarmAndPlayed(int seconds, const std::string& fields, std::string_view effect = {})
        : warm(counting.world.play(
              effect_of(R"("prewarm": )" + std::to_string(seconds) + ", " + fields, effect),
              {.seed = 3})),
          played(plain.play(effect_of(fields, effect), {.seed = 3})) {
        take_steps(plain, 60 * seconds);
    }

    void expect_same_particles(float tolerance, std::size_t emitter = 0) const {
        std::vector<Particle> found = by_id(counting.world, warm, emitter);
        std::vector<Particle> expected = by_id(plain, played, emitter);
        ASSERT_EQ(found.size(), expected.size());
        ASSERT_FALSE(found.empty());
        for (std::size_t i = 0; i < found.size(); ++i) {
            ASSERT_TRUE(emitter != 0 || found[i].id == expected[i].id);
            ASSERT_NEAR(found[i].age, expected[i].age, 1e-3);
            ASSERT_THAT(found[i].position, is_near(expected[i].position, tolerance)) << i;
        }
    }

    CountingWorld counting;
    World plain;
    Instance warm;
    Instance played;
};

const std::string warm_jet = R"json("emit": {"rate": 97.3, "bursts": [{"count": 5, "every": 0.7}]},
    "start": {"life": "random(1, 1.5) + 0.4 * sqrt(random())", "speed": 2, "spread": 40, "size": 0.3})json";

TEST(Prewarm, MotionWithAClosedFormTakesAFewStepsHoweverLongItIs) {
    const WarmAndPlayed both(20, warm_jet + R"json(, "update": ["gravity", "drag", "wind",
        {"type": "path", "offset": "vec3(sin(9 * age), 0, 0)"}])json");
    both.expect_same_particles(1e-3F);
    EXPECT_LE(both.counting.steps, 3);
    EXPECT_EQ(both.counting.world.counts().spawned, both.plain.counts().spawned);
}

TEST(Prewarm, ChildrenAreBornWhereTheirParentsDiedOrHit) {
    const std::string child =
        R"(, "spawn": "1", "count": 2}]}, {"start": {"life": 0.5, "speed": 1})";
    const WarmAndPlayed dying(6, warm_jet + R"(, "update": ["gravity"], "on": [{"event": "death")" +
                                     child);
    const WarmAndPlayed hitting(
        6,
        warm_jet +
            R"(, "update": [{"type": "collide", "response": "kill"}], "on": [{"event": "hit")" +
            child,
        R"("colliders": [{"type": "plane", "point": [0, 1, 0], "normal": [0, -1, 0]}])");
    for (const WarmAndPlayed* both : {&dying, &hitting}) {
        both->expect_same_particles(2e-3F);
        both->expect_same_particles(2e-3F, 1);
        EXPECT_LT(both->counting.steps, 10);
    }
}

TEST(Prewarm, SmoothMotionTakesLongerStepsThatStayWithinAPartOfAParticle) {
    for (const char* module :
         {R"({"type": "noise", "speed": 0})", R"({"type": "noise", "speed": 0, "frequency": 2})",
          R"({"type": "attractor", "position": [2, 0, 0]})"}) {
        const WarmAndPlayed both(2, warm_jet + R"(, "update": [)" + module + "]");
        both.expect_same_particles(0.1F);
        EXPECT_LT(both.counting.steps, 45) << module;
    }
}

TEST(Prewarm, WhatNeedsEveryStepGetsIt) {
    for (const char* module :
         {R"({"type": "force", "acceleration": "-900 * position"})",
          R"({"type": "attractor", "strength": 900, "falloff": -1})",
          R"({"type": "noise", "speed": 0, "frequency": 40})",
          R"json({"type": "gravity", "acceleration": [0, "9 * sin(63 * age)", 0]})json",
          R"({"type": "set", "attribute": "velocity", "value": "0.97 * velocity"})",
          R"({"type": "kill", "when": "abs(position.y - 1) < 0.01"})",
          R"("gravity", {"type": "collide", "bounce": 0.9})"}) {
        SCOPED_TRACE(module);
        WarmAndPlayed(3, warm_jet + R"(, "update": [)" + module + "]",
                      R"("colliders": [{"type": "plane", "point": [0, -0.5, 0]}])")
            .expect_same_particles(0.02F);
    }
}

TEST(Prewarm, ARateThatChangesAndACapacityGiveTheSameParticles) {
    for (const char* fields :
         {R"("duration": 0.9, "loop": true, "emit": {"rate": {"curve": [[0, 0], [1, 200]]}})",
          R"("capacity": 37, "emit": {"rate": 100})",
          R"("capacity": 999, "emit": {"rate": 100})"}) {
        SCOPED_TRACE(fields);
        const WarmAndPlayed both(7,
                                 std::string(fields) + R"(, "start": {"life": 0.803, "speed": 1})");
        both.expect_same_particles(1e-3F);
        EXPECT_EQ(both.counting.world.counts().spawned, both.plain.counts().spawned);
        EXPECT_EQ(both.counting.world.counts().dropped, both.plain.counts().dropped);
    }
}

TEST(Prewarm, AChainThatNeverEndsIsNotSkipped) {
    WarmAndPlayed(
        30, burst_of(3, R"("start": {"life": 0.37}, "on": [{"event": "death", "spawn": "0"}])"))
        .expect_same_particles(1e-3F);
}

TEST(Prewarm, TrailsAreAsIfEachStepHadBeenTaken) {
    WarmAndPlayed both(
        4, warm_jet +
               R"(, "update": ["gravity"], "draw": {"type": "trail", "ribbon": {"seconds": 0.3}})");
    const auto found = both.counting.world.draw_list({}).batches[0].ribbon_vertices();
    const auto expected = both.plain.draw_list({}).batches[0].ribbon_vertices();
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i)
        ASSERT_THAT(found[i].position, is_near(expected[i].position, 0.01F)) << i;
    EXPECT_LT(both.counting.steps, 30);
}

TEST(Prewarm, LeavesEachPresetAsFullAsPlayingItWould) {
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = *load_preset(preset.name);
        Effect cold = effect.source();
        const float longest = std::ranges::max(cold.emitters, {}, &Emitter::prewarm).prewarm;
        if (longest == 0 || cold.emitters.size() != effect.expanded().emitters.size()) continue;
        for (Emitter& emitter : cold.emitters)
            emitter.delay = emitter.delay.number + longest - std::exchange(emitter.prewarm, 0.0F);
        World warm;
        World played;
        const Instance a = warm.play(effect, {.seed = 1});
        const Instance b = played.play(*compile(cold), {.seed = 1});
        take_steps(played, static_cast<int>(std::lround(longest * 60)));
        for (std::size_t i = 0; i < cold.emitters.size(); ++i) {
            const auto expected = static_cast<double>(played.counts(b, i).live);
            EXPECT_NEAR(static_cast<double>(warm.counts(a, i).live), expected,
                        1 + std::sqrt(expected))
                << preset.name << ' ' << cold.emitters[i].name;
        }
    }
}

/// They stay on their parent's parabola, y = -x² / 2, whether it is prewarmed or wakes.
TEST(Waking, AndAPrewarmLeaveParticlesEmittedInFlightOnTheCurve) {
    const CompiledEffect effect = effect_of(burst_of(1, R"("prewarm": 3,
        "start": {"life": 20, "velocity": [1, 0, 0]}, "update": [{"type": "gravity", "acceleration": [0, -1, 0]}],
        "on": [{"event": "flight", "spawn": "1", "rate": 50}]}, {"start": {"life": 2})"));
    World world;
    const Instance instance = world.play(effect);
    for (int round = 0; round < 2; ++round) {
        EXPECT_NEAR(static_cast<double>(world.counts(instance, 1).live), 100, 1);
        for (const Particle& child : world.particles(instance, 1))
            ASSERT_NEAR(child.position.y, -child.position.x * child.position.x / 2, 0.005);
        world.set_asleep(instance, true);
        take_steps(world, 180);
        world.set_asleep(instance, false);
        world.step();
    }
}

TEST(Waking, SimulatesOnlyWhatALifeThatIsAnExpressionCanReachBackTo) {
    CountingWorld counting;
    const Instance instance = counting.world.play(effect_of(warm_jet + R"(, "update": ["noise"])"));
    counting.world.set_asleep(instance, true);
    take_steps(counting.world, 1000);
    counting.world.set_asleep(instance, false);
    counting.steps = 0;
    counting.world.step();
    EXPECT_LE(counting.steps, 22);
    EXPECT_NEAR(static_cast<double>(counting.world.counts().live), 1.517 * (97.3 + 5 / 0.7), 12);
}

TEST(Prewarm, DoesNotDependOnPrioritiesThatARestoreHasUndone) {
    const CompiledEffect crowd = effect_of(R"("emit": {"bursts": [{"count": 950}]})");
    const CompiledEffect jet = effect_of(
        R"("prewarm": 2, "emit": {"rate": 20}, "start": {"speed": 3}, "update": ["gravity", "drag"])");
    World world = *World::create({.max_particles = 1000});
    world.play(crowd);
    world.step();
    std::vector<std::byte> saved;
    ASSERT_TRUE(world.save(saved));
    const Instance first = world.play(jet);
    const std::uint64_t expected = world.hash();
    ASSERT_TRUE(world.set_priority(first, 1));
    ASSERT_TRUE(world.restore(saved));
    world.play(jet);
    EXPECT_EQ(world.hash(), expected);
}

} // namespace
} // namespace motes::test
