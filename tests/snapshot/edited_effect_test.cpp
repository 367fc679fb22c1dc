#include "support/battle.hpp"
#include "support/effects.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view original = R"json({"motes": 1, "parameters": {"heat": 1, "wind": 2},
"emitters": [
{"name": "core", "capacity": 100, "emit": {"rate": "60 * heat"},
 "start": {"life": 9, "speed": 1, "spread": 30, "attributes": {"a": "id + 1", "b": "id + 100"}},
 "over_life": {"size": "a", "rotation": "b"}, "draw": {"blend": "alpha"}},
{"name": "smoke", "emit": {"rate": 30}, "start": {"life": 9, "velocity": ["wind", 0, 0]},
 "report": {"birth": true}, "update": ["gravity"]}
]})json";

using Changes = std::vector<std::pair<std::string, std::string>>;

/// With an empty file name it is nameless.
CompiledEffect edited(const Changes& changes, const std::string& file = "flame.json") {
    std::string text(original);
    for (const auto& [from, to] : changes) text.replace(text.find(from), from.size(), to);
    Result<CompiledEffect> read = read_effect(text, {.file = file});
    if (!read) throw std::runtime_error(read.error().text());
    return *std::move(read);
}

CompiledEffect with_emitters_reversed(const CompiledEffect& effect) {
    Effect source = effect.source();
    std::ranges::reverse(source.emitters);
    return *compile(source);
}

std::vector<CompiledEffect> edits_of_flame(const std::string& file) {
    const std::string added = R"([{"name": "ash", "emit": {"rate": 60}, "start": {"life": 9}},)";
    Effect shorter = edited({}, file).source();
    shorter.emitters.erase(shorter.emitters.begin());
    return {edited({{"30}", "45}"}}, file),
            edited({{"[\n", added}}, file),
            *compile(shorter),
            with_emitters_reversed(edited({}, file)),
            edited({{"smoke", "soot"}}, file),
            edited({{"100,", "7,"}}, file),
            edited({{R"("a": "id + 1", "b": "id + 100")", R"("b": 0, "c": 5, "a": 0)"}}, file),
            edited({{R"("a": "id)", R"("z": "id)"}, {R"("size": "a")", R"("size": "z")"}}, file),
            edited({{R"(, "b": "id + 100")", ""}, {R"(, "rotation": "b")", ""}}, file),
            edited({{R"("heat": 1, "wind": 2)", R"("wind": 5, "gust": 1, "heat": 1)"}}, file),
            edited({{R"("heat": 1)", R"("glow": 1)"}, {"* heat", "* glow"}}, file),
            edited({{R"(, "wind": 2)", ""}, {R"(["wind")", "[3"}}, file)};
}

/// Half a second of it, with a parameter that the host has set.
Instance play_flame(World& world, const CompiledEffect& effect) {
    const Instance instance = world.play(effect, {.seed = 1, .parameters = {{"heat", 2}}});
    take_steps(world, 30);
    return instance;
}

class EditedEffect : public testing::TestWithParam<std::string> {
protected:
    World restored_with(const CompiledEffect& effect) {
        World other;
        const Status status = other.restore(saved(world), {&effect, 1});
        if (!status) throw std::runtime_error(status.error().message);
        return other;
    }

    World world;
    const Instance flame = play_flame(world, edited({}, GetParam()));
};

INSTANTIATE_TEST_SUITE_P(FileOrNameless, EditedEffect, testing::Values("fx/flame.json", ""));

TEST_P(EditedEffect, GoesOnFromASnapshotAsAfterASwap) {
    const std::vector<std::byte> of_world = saved(world);
    const std::vector<std::byte> of_instance = saved(world, flame);
    int number = 0;
    for (const CompiledEffect& edit : edits_of_flame(GetParam())) {
        SCOPED_TRACE(number++);
        World swapped;
        ASSERT_TRUE(swapped.swap_effect(play_flame(swapped, edited({}, GetParam())), edit));
        World whole;
        ASSERT_TRUE(whole.restore(of_world, {&edit, 1}));
        World single;
        const Instance one = single.play(edit);
        ASSERT_TRUE(single.restore(one, of_instance));
        for (World* each : {&swapped, &whole, &single}) take_steps(*each, 20);

        EXPECT_EQ(whole.hash(), swapped.hash());
        EXPECT_EQ(whole.counts(), swapped.counts());
        EXPECT_EQ(single.hash(one), swapped.hash({flame.id}));
        EXPECT_GT(whole.counts().live, 20U);
    }
}

TEST_P(EditedEffect, KeepsParticlesByTheirEmittersNames) {
    const World other = restored_with(with_emitters_reversed(edited({}, GetParam())));
    EXPECT_EQ(other.particles(flame, 1), world.particles(flame, 0));
    EXPECT_EQ(other.particles(flame, 0), world.particles(flame, 1));
}

TEST_P(EditedEffect, StartsARenamedEmitterAnewAndCountsItsParticlesAsDead) {
    World other = restored_with(edited({{"smoke", "soot"}}, GetParam()));
    EXPECT_EQ(other.particles(flame, 0), world.particles(flame, 0));
    EXPECT_EQ(other.counts().died, world.counts(flame, 1).live);
    EXPECT_EQ(other.counts(flame, 1).live, 0U);
    take_steps(other, 60);
    EXPECT_NEAR(static_cast<double>(other.counts(flame, 1).live), 30, 1);
}

TEST_P(EditedEffect, KeepsAttributesByName) {
    const World other = restored_with(
        edited({{R"("a": "id + 1", "b": "id + 100")", R"("b": "id", "a": "id")"}}, GetParam()));
    ASSERT_FALSE(other.particles(flame, 0).empty());
    EXPECT_EQ(other.particles(flame, 0), world.particles(flame, 0));
}

TEST_P(EditedEffect, KeepsTheHostsParametersAndTakesNewDefaults) {
    World other = restored_with(
        edited({{R"("heat": 1, "wind": 2)", R"("wind": 5, "heat": 0.5)"}}, GetParam()));
    take_steps(other, 10);
    EXPECT_EQ(other.counts(flame, 0).live, world.counts(flame, 0).live + 20);
    EXPECT_EQ(by_id(other, flame, 1).back().velocity.x, 5);
}

TEST_P(EditedEffect, EndsWhatIsBeyondALowerCapacity) {
    const World other = restored_with(edited({{"100,", "7,"}}, GetParam()));
    EXPECT_EQ(other.counts(flame, 0).live, 7U);
    EXPECT_EQ(other.counts().live, 7 + world.counts(flame, 1).live);
}

TEST_P(EditedEffect, ReportsWaitingEventsForTheEmittersNewPlace) {
    world.add_particles(flame, 1, std::array{NewParticle{.user_data = 9}});
    World other = restored_with(with_emitters_reversed(edited({}, GetParam())));
    other.advance(0);
    ASSERT_EQ(other.births().size(), 1U);
    EXPECT_EQ(other.births()[0].emitter, 0U);
}

TEST(EditedEffects, AnotherFileIsRefusedHoweverAlike) {
    World world;
    const Instance flame = play_flame(world, edited({}));
    const CompiledEffect other = edited({{"30}", "45}"}}, "torch.json");
    EXPECT_THAT(World().restore(saved(world), {&other, 1}).error().message, HasSubstr("'flame'"));
    EXPECT_FALSE(world.restore(world.play(other), saved(world, flame)));
}

TEST(EditedEffects, TheSameFileIsTakenHoweverUnlike) {
    World world;
    const Instance flame = play_flame(world, edited({}));
    const CompiledEffect rewritten =
        *read_effect(effect_text(burst_of(3, R"("name": "pop")")), {.file = "new/flame.json"});
    World other;
    ASSERT_TRUE(other.restore(saved(world), {&rewritten, 1}));
    other.step();
    EXPECT_EQ(other.counts(flame).live, 3U);
}

TEST(EditedEffects, AreFoundBesideAnEqualOneOfAnotherFile) {
    World world;
    play_flame(world, edited({}));
    const std::array given{edited({{"30}", "45}"}}, "twin.json"), edited({{"30}", "45}"}})};
    EXPECT_TRUE(World().restore(saved(world), given));
}

TEST(EditedEffects, AMissingOneIsNotTakenForAnotherThatTheSnapshotHas) {
    const std::array kept{edited({{"30}", "45}"}})};
    World world;
    world.play(kept[0]);
    world.play(edited({}, ""));
    EXPECT_THAT(World().restore(saved(world), kept).error().message, HasSubstr("not given"));
}

TEST(EditedEffects, AGuessThatCouldGoEitherWayIsRefused) {
    const std::array two{edited({{"30}", "45}"}}, ""), edited({{"30}", "46}"}}, "")};
    World world;
    world.play(two[0]);
    world.play(two[1]);
    const CompiledEffect one = edited({}, "");
    EXPECT_THAT(World().restore(saved(world), {&one, 1}).error().message, HasSubstr("edit of two"));
}

TEST(EditedEffects, NoNamelessPresetIsTakenForAnother) {
    std::vector<CompiledEffect> all;
    for (const Preset& preset : presets()) all.push_back(*read_effect(preset.text));
    for (std::size_t i = 0; i < all.size(); ++i) {
        World world;
        world.play(all[i]);
        std::vector<CompiledEffect> others = all;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        EXPECT_FALSE(World().restore(saved(world), others)) << presets()[i].name;
    }
}

TEST(EditedEffects, AllThePresetsAtOnceAreEachFound) {
    for (const bool are_named : {true, false}) {
        World world;
        std::vector<std::pair<Instance, CompiledEffect>> swaps;
        std::vector<CompiledEffect> edits;
        for (const Preset& preset : presets()) {
            const CompiledEffect effect =
                are_named ? *load_preset(preset.name) : *read_effect(preset.text);
            Effect source = effect.source();
            source.emitters[0].start.size = 0.123;
            source.emitters.push_back({.name = "added", .emit = {.rate = 5}});
            edits.insert(edits.begin(), *compile(source));
            swaps.emplace_back(world.play(effect), edits[0]);
        }
        take_steps(world, 10);
        World other;
        const Status status = other.restore(saved(world), edits);
        ASSERT_TRUE(status) << status.error().message;
        for (const auto& [instance, edit] : swaps) ASSERT_TRUE(world.swap_effect(instance, edit));
        take_steps(world, 10);
        take_steps(other, 10);
        for (const auto& swap : swaps) EXPECT_EQ(other.hash(swap.first), world.hash(swap.first));
    }
}

TEST(ManyEffects, AreEachFoundWhetherEditedOrNot) {
    const auto numbered = [](int number, int life) {
        return *read_effect(
            effect_text(burst_of(1, R"("start": {"size": )" + std::to_string(number) +
                                        R"(, "life": )" + std::to_string(life) + "}")),
            {.file = std::to_string(number) + ".json"});
    };
    constexpr int count = 2000;
    World world;
    std::vector<Instance> instances;
    std::vector<CompiledEffect> given;
    for (int i = 0; i < count; ++i) {
        instances.push_back(world.play(numbered(i, 1)));
        given.push_back(numbered(i, 1 + i % 2));
    }
    std::ranges::reverse(given);
    World other;
    ASSERT_TRUE(other.restore(saved(world), given));
    other.step();
    for (int i = 0; i < count; ++i) {
        const Particle particle = other.particles(instances[i], 0).at(0);
        ASSERT_EQ(particle.size, static_cast<float>(i));
        ASSERT_EQ(particle.life, static_cast<float>(1 + i % 2));
    }
}

} // namespace
} // namespace motes::test
