#include "support/host.hpp"
#include "support/scratch_folder.hpp"

#include <motes/presets.hpp>

#include <map>

namespace motes::test {
namespace {

using testing::HasSubstr;
using Files = std::map<std::string, std::string, std::less<>>;

/// Reads "main.json".
Result<CompiledEffect> read_files(const Files& files) {
    return load_effect_from(
        [&](std::string_view path) -> Result<std::string> {
            const auto found = files.find(path);
            if (found == files.end()) return Error{"there is no such file"};
            return found->second;
        },
        "main.json");
}

/// The emitters of an effect that has "inner.json" inside it.
CompiledEffect nested(std::string_view outer, const std::string& inner,
                      std::string_view head = {}) {
    const auto read = read_files({{"main.json", effect_text(outer, head)}, {"inner.json", inner}});
    if (!read) throw std::runtime_error(read.error().text());
    return *read;
}

std::string refusal(const Files& files) {
    const Result<CompiledEffect> read = read_files(files);
    return read ? "accepted" : read.error().text();
}

/// A parent that flies along +x at 2 and dies after a second, with a rule that spawns "inner.json".
std::string rocket(const std::string& rule, const std::string& entry = {}) {
    return burst_of(
        1,
        R"("start": {"velocity": [2, 0, 0], "color": [1, 0, 0, 1], "size": 3}, "on": [{"spawn": "b", )" +
            rule + R"(}]}, {"name": "b", "effect": "inner.json")" + entry);
}

TEST(NestedEffect, HasItsOwnTransformDelayTimeAndParameters) {
    const CompiledEffect effect = nested(
        R"("name": "a", "effect": "inner.json", "delay": 0.5, "transform": {"position": [0, 5, 0], "rotation": 90, "scale": 2},
           "parameters": {"pace": "heat + 1"}}, {"effect": "inner.json")",
        effect_text(
            burst_of(
                1,
                R"("name": "spark", "start": {"life": 9, "velocity": ["pace", 0, 0]}, "over_life": {"size": "time"})"),
            R"("parameters": {"pace": 1})"),
        R"("parameters": {"heat": 1})");
    EXPECT_EQ(effect.emitter_name(0), "a/spark");
    EXPECT_EQ(effect.emitter_name(1), "1/spark");
    World world;
    const Instance instance = world.play(effect, {.parameters = {{"heat", 2}}});
    take_steps(world, 90);
    EXPECT_THAT(by_id(world, instance, 0).at(0).position, is_near({0, 11, 0}));
    EXPECT_NEAR(by_id(world, instance, 0).at(0).size, 2, 1e-4);
    EXPECT_THAT(by_id(world, instance, 1).at(0).position, is_near({1.5F, 0, 0}));
}

TEST(NestedEffect, EveryPresetHasTheBirthsThatItHasAlone) {
    for (const Preset& preset : presets()) {
        const auto births = [](const CompiledEffect& effect) {
            double sum = 0;
            for (std::uint64_t seed = 1; seed <= 2; ++seed) {
                World world;
                world.play(effect, {.seed = seed});
                take_steps(world, 20);
                sum += static_cast<double>(world.counts().spawned);
            }
            return sum;
        };
        const std::string entry = R"("name": "b", "effect": ")" + std::string(preset.name) + '"';
        const double alone = births(*load_preset(preset.name));
        EXPECT_NEAR(births(effect_of(entry + R"(, "transform": {"position": [0, 0, 1]})")), alone,
                    0.25 * alone + 4)
            << preset.name;
        EXPECT_GT(births(effect_of(
                      burst_of(1, R"("on": [{"event": "birth", "spawn": "b"}]}, {)" + entry))),
                  3)
            << preset.name;
    }
}

TEST(NestedEffect, KeepsItsCollidersToItselfAndItsChildrenInItsFrame) {
    const std::string falling = burst_of(
        1,
        R"("start": {"life": 9, "position": [0, 1, 0]}, "update": ["gravity", {"type": "collide", "response": "stick"}])");
    const CompiledEffect effect = nested(
        falling +
            R"(}, {"effect": "inner.json", "transform": {"position": [0, -2, 0], "rotation": [0, 90, 0], "scale": 2})",
        effect_text(
            falling +
                R"(, "on": [{"event": "hit", "spawn": "1"}]}, {"start": {"life": 9, "position": [1, 0, 0]})",
            R"("colliders": ["plane"])"));
    World world;
    const Instance instance = world.play(effect);
    take_steps(world, 120);
    EXPECT_LT(by_id(world, instance, 0).at(0).position.y, -10);
    EXPECT_THAT(by_id(world, instance, 1).at(0).position, is_near({0, -2, 0}));
    EXPECT_THAT(by_id(world, instance, 2).at(0).position, is_near({0, -2, -2}));
}

MOTES_AT_EACH_HOST_RATE(SpawnedEffect);

TEST_P(SpawnedEffect, PlaysItsScheduleFromTheEvent) {
    const std::string inner =
        effect_text(R"("delay": 0.11, "duration": 0.5, "report": {"birth": true},
        "emit": {"rate": 10, "bursts": [{"count": 2}, {"time": 0.125, "every": 0.2, "times": 2}]},
        "start": {"size": {"curve": [[0, 0], [1, 1]]}, "position": [0, "time", 0]})");
    const auto births = [&](const CompiledEffect& effect) {
        World own;
        own.play(effect);
        std::vector<ParticleEvent> all;
        Host(GetParam()).run_to(own, 3, {}, [&](double) {
            std::ranges::copy(own.births(), std::back_inserter(all));
        });
        EXPECT_EQ(own.counts().live, 0U);
        return all;
    };
    const std::vector<ParticleEvent> alone = births(*read_effect(inner));
    const std::vector<ParticleEvent> spawned = births(nested(rocket(R"("event": "death")"), inner));
    ASSERT_EQ(spawned.size(), alone.size());
    for (std::size_t i = 0; i < alone.size(); ++i) {
        EXPECT_NEAR(spawned[i].time, alone[i].time + 1, 1e-3);
        EXPECT_THAT(spawned[i].point, is_near({2, alone[i].point.y, 0}, 1e-3F));
        EXPECT_NEAR(spawned[i].size, alone[i].size, 2e-3);
    }
}

TEST(SpawnedEffects, SpreadABurstEvenlyOverAShapeThatAsksForIt) {
    World world;
    const Instance instance = world.play(nested(
        rocket(R"("event": "death")"),
        effect_text(burst_of(4, R"("delay": 0.11, "shape": {"type": "ring", "order": "burst"})"))));
    take_steps(world, 90);
    std::vector<Vec3> places;
    for (const Particle& it : by_id(world, instance, 2)) places.push_back(it.position);
    EXPECT_THAT(places, testing::ElementsAre(is_near({3, 0, 0}), is_near({2, 0, 1}),
                                             is_near({1, 0, 0}), is_near({2, 0, -1})));
}

TEST(SpawnedEffects, AreTheCentreOfTheirModulesAndInheritAsAWhole) {
    for (const char* space : {"world", "local"}) {
        World world;
        const Instance instance = world.play(nested(
            rocket(R"("event": "death", "inherit_color": true, "inherit_size": true)",
                   R"(, "transform": {"position": [0, 1, 0]})"),
            effect_text(burst_of(
                1,
                R"("start": {"life": 0, "position": [1, 0, 0]}, "on": [{"event": "death", "spawn": "1"}]},
                {"start": {"life": 9}, "update": ["orbit"], "space": ")" +
                    std::string(space) + '"'))));
        take_steps(world, 120);
        const Particle grandchild = by_id(world, instance, 3).at(0);
        EXPECT_THAT(grandchild.position, is_near({2, 3, -3}, 1e-3F)) << space;
        EXPECT_EQ(grandchild.color, (Color{1, 0, 0, 1})) << space;
        EXPECT_FLOAT_EQ(grandchild.size, 3) << space;
    }
}

TEST(SpawnedEffects, GiveTheirParticlesTheVelocityThatTheyInherit) {
    World world;
    const Instance instance =
        world.play(nested(rocket(R"("event": "death", "inherit_velocity": 0.5)"),
                          effect_text(burst_of(1, R"("delay": 0.5, "start": {"life": 9})"))));
    take_steps(world, 150);
    EXPECT_THAT(by_id(world, instance, 2).at(0).position, is_near({3, 0, 0}, 1e-3F));
}

TEST(SpawnedEffects, ThatFollowGoWithTheirParentAndEndWithIt) {
    World world;
    const Instance instance = world.play(nested(
        rocket(R"("event": "birth", "follow": true)"),
        effect_text(
            R"("emit": {"rate": 10, "per_distance": 5}, "start": {"life": 2}}, {"space": "local", )" +
            burst_of(1, R"("start": {"position": [0, 1, 0]})"))));
    take_steps(world, 33);
    EXPECT_THAT(by_id(world, instance, 3).at(0).position, is_near({1.1F, 1, 0}));
    take_steps(world, 60);
    EXPECT_NEAR(static_cast<double>(world.counts(instance, 2).spawned), 20, 1);
    EXPECT_NEAR(by_id(world, instance, 2).back().position.x, 2, 0.11);
    take_steps(world, 120);
    EXPECT_FALSE(world.is_playing(instance));
}

TEST(SpawnedEffects, WithNoEndLastForTheirDurationOrUntilTheInstanceStops) {
    const std::string endless = effect_text(R"("emit": {"rate": 10})");
    World world;
    const Instance brief =
        world.play(nested(rocket(R"("event": "birth")", R"(, "duration": 0.5)"), endless));
    const Instance lasting = world.play(nested(rocket(R"("event": "birth")"), endless));
    take_steps(world, 300);
    EXPECT_FALSE(world.is_playing(brief));
    EXPECT_EQ(world.counts(lasting, 2).spawned, 50U);
    world.stop(lasting);
    take_steps(world, 62);
    EXPECT_FALSE(world.is_playing(lasting));
}

/// Three parents that die together after half a second, and each play "inner.json".
std::string three_plays(const std::string& entry) {
    return burst_of(
        3,
        R"("start": {"life": 0.5}, "on": [{"event": "death", "spawn": "b"}]}, {"name": "b", "effect": "inner.json")" +
            entry);
}

/// Two particles of the size `k`.
std::string dots(const std::string& more = {}) {
    return effect_text(
        burst_of(2, R"("start": {"life": 9, "position": [1, 0, 0], "size": "k"})" + more),
        R"("parameters": {"k": 1})");
}

std::vector<Particle> particles_after(const CompiledEffect& effect, int steps,
                                      std::size_t emitter) {
    World world;
    const Instance instance = world.play(effect);
    take_steps(world, steps);
    return by_id(world, instance, emitter);
}

std::string warning_text(const CompiledEffect& effect) {
    std::string all;
    for (const Error& warning : effect.warnings()) all += warning.text() + '\n';
    return all;
}

TEST(SpawnedEffects, OfOneStepEachDrawTheirOwnValues) {
    const std::string range = R"({"min": 0.1, "max": 0.4})";
    for (const auto& [entry, inner] : std::map<std::string, std::string>{
             {R"(, "delay": )" + range, ""},
             {R"json(, "transform": {"rotation": "random(0, 90)"})json", ""},
             {R"(, "parameters": {"k": )" + range + "}", ""},
             {"", R"(, "delay": )" + range}}) {
        std::map<std::array<float, 3>, int> alike;
        for (const Particle& it : particles_after(nested(three_plays(entry), dots(inner)), 90, 2))
            ++alike[{it.age, it.size, it.position.y}];
        EXPECT_THAT(alike,
                    testing::AllOf(testing::SizeIs(3), testing::Each(testing::Pair(testing::_, 2))))
            << entry << inner;
    }
}

TEST(SpawnedEffects, ReadTheOuterTimeInTheirEntry) {
    const CompiledEffect effect = nested(
        rocket(
            R"("event": "death")",
            R"(, "delay": "time / 2", "parameters": {"k": "1 + time"}, "transform": {"position": [0, "time", 0]})"),
        dots());
    const Particle dot = particles_after(effect, 120, 2).at(0);
    EXPECT_NEAR(dot.age, 0.5, 1e-3);
    EXPECT_NEAR(dot.size, 2.5, 1e-3);
    EXPECT_THAT(dot.position, is_near({3, 1.5F, 0}, 1e-3F));
}

/// A particle of the size `k`, which plays a file as it dies after half a second.
std::string relay(const std::string& file, const std::string& k) {
    return effect_text(
        burst_of(1,
                 R"("start": {"life": 0.5, "size": "k"}, "on": [{"event": "death", "spawn": "b"}]},
                       {"name": "b", "effect": ")" +
                     file + R"(", "parameters": {"k": )" + k + "}"),
        R"("parameters": {"k": 1})");
}

TEST(SpawnedEffects, PassTheirOwnDrawsAndTimeToThoseThatTheySpawn) {
    const auto effect = read_files({{"main.json", relay("a.json", R"({"min": 1, "max": 9})")},
                                    {"a.json", relay("b.json", R"("k + time")")},
                                    {"b.json", dots()}});
    ASSERT_TRUE(effect) << effect.error().text();
    EXPECT_EQ(warning_text(*effect), "");
    EXPECT_NEAR(particles_after(*effect, 90, 4).at(0).size,
                particles_after(*effect, 45, 2).at(0).size + 0.5, 1e-3);
}

TEST(SpawnedEffects, AreTintedWhateverGivesTheirColour) {
    const CompiledEffect effect = nested(
        rocket(R"("event": "death", "inherit_color": true)"),
        dots(R"(, "update": [{"type": "set", "attribute": "color", "value": [0.5, 1, 1, 1]}])"));
    EXPECT_EQ(particles_after(effect, 90, 2).at(0).color, (Color{0.5F, 0, 0, 1}));
}

/// Particles that fall on to a floor of their own, 1 below its origin.
std::string falling(const std::string& emit, const std::string& response) {
    return effect_text(
        emit +
            R"(, "start": {"life": 9}, "update": ["gravity", {"type": "collide", "bounce": 0, "response": ")" +
            response + "\"}]",
        R"("colliders": [{"type": "plane", "point": [0, -1, 0]}])");
}

TEST(SpawnedEffects, HaveTheirCollidersAtEachPlayInItsScale) {
    for (const char* response : {"bounce", "stick"}) {
        const CompiledEffect effect =
            nested(burst_of(3, R"("start": {"position": ["id", "id * 10", 0], "size": "id + 1"},
                "on": [{"event": "birth", "spawn": "b", "inherit_size": true}]}, {"name": "b", "effect": "inner.json")"),
                   falling(R"("duration": 1, "emit": {"rate": 300})", response));
        const std::vector<Particle> all = particles_after(effect, 150, 2);
        ASSERT_EQ(all.size(), 900U);
        for (const Particle& it : all)
            ASSERT_NEAR(it.position.y, it.position.x * 10 - (it.position.x + 1), 2e-3) << response;
    }
}

TEST(SpawnedEffects, MeetTheOuterCollidersWhereThoseAre) {
    const CompiledEffect effect = nested(
        burst_of(1, R"("start": {"position": [0, 5, 0]}, "on": [{"event": "birth", "spawn": "b"}]},
                       {"name": "b", "effect": "inner.json")"),
        falling(burst_of(1, R"("name": "a")"), "stick"),
        R"("colliders": [{"type": "plane", "point": [0, 4.5, 0]}])");
    EXPECT_THAT(particles_after(effect, 60, 2).at(0).position, is_near({0, 4.5F, 0}, 1e-3F));
}

TEST(SpawnedEffects, ThatFollowCarryTheirCollidersAlong) {
    const CompiledEffect effect = nested(
        burst_of(
            1,
            R"("start": {"life": 9, "velocity": [0, 2, 0]}, "on": [{"event": "birth", "spawn": "b", "follow": true}]},
                       {"name": "b", "effect": "inner.json")"),
        falling(burst_of(1, R"("name": "a")"), "bounce"));
    EXPECT_THAT(particles_after(effect, 120, 2).at(0).position, is_near({0, 3, 0}, 2e-3F));
}

TEST(SpawnedEffects, TintAGrandchildOnce) {
    const CompiledEffect effect = nested(
        burst_of(
            1,
            R"("start": {"color": [0.5, 1, 1, 1]}, "on": [{"event": "birth", "spawn": "b", "inherit_color": true}]},
                       {"name": "b", "effect": "inner.json")"),
        effect_text(
            burst_of(1, R"("on": [{"event": "birth", "spawn": "1", "inherit_color": true}]}, {)")));
    EXPECT_EQ(particles_after(effect, 9, 3).at(0).color, (Color{0.5F, 1, 1, 1}));
}

TEST(SpawnedEffects, AreWarnedOfWhereTheyDifferFromTheEffectAlone) {
    const auto warnings = [](const std::string& inner) {
        return warning_text(nested(rocket(R"("event": "death")"), inner));
    };
    EXPECT_EQ(warnings(dots()), "");
    EXPECT_THAT(
        warnings(effect_text(R"("prewarm": 1, "emit": {"rate": 1})")),
        testing::AllOf(testing::StartsWith("main.json:1:"), HasSubstr("without its 'prewarm'")));
    const std::string collides = R"("update": ["collide"])";
    EXPECT_EQ(warnings(effect_text(collides, R"("colliders": ["plane"])")), "");
    EXPECT_THAT(warnings(effect_text(
                    collides, R"("colliders": [{"type": "plane", "point": [0, "time", 0]}])")),
                HasSubstr("do not get each play's 'time'"));
    EXPECT_THAT(warnings(effect_text(
                    R"("on": [{"event": "birth", "spawn": "1", "follow": true}]}, {)" + collides,
                    R"("colliders": ["plane"])")),
                HasSubstr("do not meet its own colliders"));
    const auto three_deep = [](const std::string& k) {
        return warning_text(*read_files({{"main.json", relay("a.json", k)},
                                         {"a.json", relay("b.json", R"("k")")},
                                         {"b.json", relay("c.json", R"("k")")},
                                         {"c.json", dots()}}));
    };
    EXPECT_EQ(three_deep(R"("k")"), "");
    EXPECT_THAT(three_deep(R"({"min": 1, "max": 9})"), HasSubstr("inside two other spawned"));
}

TEST(NestedEffect, WithADelayAppearsPrewarmedAsThatEnds) {
    const std::string stream = R"("prewarm": 2, "emit": {"rate": 10}, "start": {"life": 9})";
    const std::string entry = R"("effect": "inner.json", "delay": 0.5)";
    const CompiledEffect effect = nested(entry, effect_text(stream));
    using testing::Field;
    EXPECT_THAT(particles_after(effect, 29, 0), testing::Each(Field(&Particle::size, 0)));
    EXPECT_THAT(particles_after(effect, 30, 0),
                testing::AllOf(testing::SizeIs(20), testing::Each(Field(&Particle::size, 1))));

    const CompiledEffect heard =
        nested(entry, effect_text(stream + R"(, "report": {"birth": true})"));
    EXPECT_THAT(particles_after(heard, 29, 0), testing::IsEmpty());
    EXPECT_THAT(warning_text(heard), HasSubstr("without its 'prewarm'"));
}

TEST(NestedEffect, AndItsEntryEachHaveTheDimensionsOfTheirOwnFile) {
    const CompiledEffect in_2d =
        nested(R"("effect": "inner.json", "transform": {"position": [1, 1]})", dots(),
               R"("dimensions": 2)");
    EXPECT_THAT(particles_after(in_2d, 1, 0).at(0).position, is_near({2, 1, 0}));

    const CompiledEffect in_3d = nested(
        R"("effect": "inner.json")",
        effect_text(
            burst_of(
                1,
                R"("start": {"life": 9}, "update": ["gravity", {"type": "collide", "response": "stick"}])"),
            R"("dimensions": 2, "colliders": [{"type": "plane", "point": [0, -1]}])"));
    EXPECT_THAT(particles_after(in_3d, 60, 0).at(0).position, is_near({0, -1, 0}, 1e-3F));
}

TEST(NestedFiles, WhoseTimeScalesMultiplyPastTheLimitsAreRefused) {
    const auto scaled = [](const std::string& outer, const std::string& inner) {
        return refusal({{"main.json", effect_text(R"("effect": "b.json", "time_scale": )" + outer)},
                        {"b.json", effect_text(R"("time_scale": )" + inner)}});
    };
    EXPECT_EQ(scaled("10", "10"), "accepted");
    EXPECT_EQ(scaled("0.1", "0.01"), "accepted");
    EXPECT_THAT(scaled("100", "2"),
                testing::AllOf(HasSubstr("in b.json:1:"), HasSubstr("comes to 200")));
    EXPECT_THAT(scaled("0.01", "0.01"), HasSubstr("comes to 0.0001"));
}

TEST(NestedFiles, WithNoNameAreRefused) {
    EXPECT_THAT(refusal({{"main.json", effect_text(R"("effect": "")")}}),
                testing::StartsWith("main.json:1:38: 'effect' is empty"));
}

TEST(Follower, IsLeftWhereItsParentDies) {
    struct Case {
        std::string parent;
        float x;
    };
    for (const auto& [parent, x] :
         {Case{R"("life": 0.5})", 30}, Case{R"("life": 0.51})", 30.6F},
          Case{R"("life": 0.01})", 0.6F},
          Case{R"("life": 9}, "update": [{"type": "collide", "response": "kill"}])", 40.5F}}) {
        const CompiledEffect effect = nested(
            burst_of(1, R"("start": {"velocity": [60, 0, 0], )" + parent + R"(, "on": [
                {"event": "birth", "spawn": "a", "follow": true}, {"event": "birth", "spawn": "b", "follow": true}]},
                {"name": "a", "start": {"life": 9}}, {"name": "b", "effect": "inner.json")"),
            dots(R"(, "space": "local")"),
            R"("colliders": [{"type": "plane", "point": [40.5, 0, 0], "normal": [-1, 0, 0]}])");
        EXPECT_THAT(particles_after(effect, 60, 1).at(0).position, is_near({x, 0, 0}, 2e-3F))
            << parent;
        EXPECT_THAT(particles_after(effect, 60, 3).at(0).position, is_near({x + 1, 0, 0}, 2e-3F))
            << parent;
    }
}

TEST(NestedFiles, InACycleAreRefused) {
    EXPECT_THAT(refusal({{"main.json", effect_text(R"("effect": "a/b.json")")},
                         {"a/b.json", effect_text(R"("effect": "../main.json")")}}),
                HasSubstr("main.json has a/b.json has main.json"));
}

TEST(NestedFiles, ThatMultiplyAreRefused) {
    for (const char* leaf :
         {R"({"motes": 1, "emitters": []})", R"({"motes": 1, "emitters": [{}]})"}) {
        Files files{{"12.json", leaf}};
        for (int level = 0; level < 12; ++level) {
            std::string entries = R"("effect": ")" + std::to_string(level + 1) + ".json\"";
            for (int doubling = 0; doubling < 6; ++doubling)
                entries += "}, {" + std::string(entries);
            files[level == 0 ? "main.json" : std::to_string(level) + ".json"] =
                effect_text(entries);
        }
        EXPECT_THAT(refusal(files), HasSubstr("limit"));
    }
}

TEST(NestedFiles, HaveErrorsThatNameBothPlaces) {
    const auto error_for = [](std::string_view entry, std::string_view inner) {
        return refusal({{"main.json", effect_text(entry)},
                        {"b.json", effect_text(inner, R"("parameters": {"heat": 1})")}});
    };
    EXPECT_THAT(error_for(R"("effect": "b.json")", "\n\"start\": {\"size\": \"1 + haet\"}"),
                testing::StartsWith("main.json:1:38: in b.json:2:24: unknown name 'haet'"));
    EXPECT_THAT(error_for(R"("effect": "b.json", "parameters": {"haet": 2})", ""),
                HasSubstr("did you mean 'heat'"));
    EXPECT_THAT(error_for(R"("effect": "b.json", "parameters": {"heat": "age"})", ""),
                testing::StartsWith("main.json:1:72:"));
    EXPECT_THAT(error_for(R"("effect": "b.json", "emit": {"rate": 1})", ""),
                HasSubstr("has no 'emit'"));
    EXPECT_THAT(error_for(R"("effect": "fier")", ""), HasSubstr("did you mean 'fire'"));
}

TEST(NestedFiles, HavePathsFromTheirOwnFoldersAlsoAfterASave) {
    const ScratchFolder scratch;
    const std::filesystem::path& folder = scratch.path();
    std::filesystem::create_directories(folder / "parts");
    ASSERT_TRUE(write_file(folder / "parts/dot.png", "x"));
    ASSERT_TRUE(
        write_file(folder / "parts/b.json", effect_text(R"("draw": {"texture": "dot.png"})")));
    ASSERT_TRUE(write_file(folder / "a.json", effect_text(R"("effect": "parts/b.json")")));
    const Result<CompiledEffect> effect = load_effect(folder / "a.json");
    ASSERT_TRUE(effect) << effect.error().text();
    EXPECT_EQ(effect->expanded().emitters[0].draw.texture, "parts/dot.png");
    ASSERT_TRUE(save_effect(effect->source(), folder / "parts/moved.json"));
    EXPECT_EQ(load_effect(folder / "parts/moved.json")->expanded().emitters[0].draw.texture,
              "dot.png");

    std::filesystem::remove(folder / "parts/dot.png");
    EXPECT_THAT(load_effect(folder / "a.json").error().text(), HasSubstr("b.json:1:"));
}

} // namespace
} // namespace motes::test
