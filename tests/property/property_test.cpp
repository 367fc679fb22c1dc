// What holds for any effect and any calls. MOTES_SEEDS=123 runs one seed and prints its effects.
#include "property/random_effect.hpp"
#include "property/random_game.hpp"
#include "property/seeds.hpp"

#include <motes/effect_fields.hpp>
#include <motes/effect_file.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <thread>

namespace motes::test {
namespace {

CompiledEffect shown_effect(Dice& dice) {
    const RandomEffect effect = random_effect(dice);
    const std::optional<Seeds> seeds = chosen_seeds();
    if (seeds && seeds->first == seeds->last) std::cout << effect.text << '\n';
    return effect.compiled;
}

/// The copies have been written and read again, and must behave alike.
struct Twins {
    std::vector<CompiledEffect> originals;
    std::vector<CompiledEffect> copies;
};

Twins random_twins(Dice& dice) {
    Twins twins{{shown_effect(dice), shown_effect(dice), shown_effect(dice)}, {}};
    twins.copies.reserve(twins.originals.size());
    for (const CompiledEffect& effect : twins.originals) {
        twins.copies.push_back(*read_random_effect(*write_effect(effect.source())));
    }
    return twins;
}

WorldSettings random_settings(Dice& dice) {
    WorldSettings settings{.step_rate = dice.one_of({1.0, 12.5, 30.0, 30.0, 60.0, 60.0, 1000.0}),
                           .max_particles = dice.one_of({40U, 700U, 1500U}),
                           .seed = dice.bits()};
    settings.max_frame_seconds = 8 / settings.step_rate;
    if (dice.chance(0.04F)) settings.max_particles = 20'000;
    if (dice.chance(0.3F))
        settings.budget = {dice.one_of({0U, 9U}), AtCap::replace_farthest, 2, dice.between(2, 9),
                           dice.chance(0.5F)};
    return settings;
}

Jobs on_three_threads(std::size_t& runs) {
    return {3, [&runs](std::size_t count, const Jobs::Task& task) {
                ++runs;
                std::vector<std::thread> threads(count);
                for (std::size_t i = 0; i < count; ++i) threads[i] = std::thread(task, i);
                for (std::thread& thread : threads) thread.join();
            }};
}

void expect_same_turns(const std::vector<Turn>& expected, const std::vector<Turn>& found,
                       std::string_view where) {
    const auto [a, b] = std::ranges::mismatch(expected, found);
    if (a == expected.end()) return;
    ADD_FAILURE() << where << ", the " << (a->state != b->state ? "state" : "outcome")
                  << " differs from turn " << a - expected.begin() << ": " << a->call;
}

TEST(AnyEffect, IsTheSameWhenWrittenAndReadAgain) {
    for_each_seed(24, [](Dice& dice) {
        const CompiledEffect effect = shown_effect(dice);
        const Result<std::string> text = write_effect(effect.source());
        ASSERT_TRUE(text) << text.error().text();
        const Result<CompiledEffect> again = read_random_effect(*text);
        ASSERT_TRUE(again) << again.error().text();
        EXPECT_TRUE(again->source() == effect.source());
        EXPECT_EQ(*write_effect(again->source()), *text);
    });
}

TEST(AnyGame, SeesSoundResultsThatAreTheSameOnAllTargetsAndWithThreads) {
    constexpr std::size_t turns = 80;
    std::size_t shared_runs = 0;
    std::set<std::string_view> coverage;
    for_each_seed(16, [&](Dice& dice) {
        const Twins effects = random_twins(dice);
        WorldSettings settings = random_settings(dice);
        const auto play = [&](const std::vector<CompiledEffect>& with) {
            World world = *World::create(settings);
            RandomGame game(dice, with);
            game.attach(world);
            std::vector<Turn> taken = game.take_turns(turns);
            coverage.insert(game.coverage().begin(), game.coverage().end());
            return taken;
        };
        const std::vector<Turn> expected = play(effects.originals);
        for (const std::string_view target : simd_targets()) {
            const bool is_best = target == simd_targets().front();
            settings.simd = target;
            settings.jobs = is_best ? on_three_threads(shared_runs) : Jobs{};
            expect_same_turns(expected, play(is_best ? effects.copies : effects.originals),
                              is_best ? "with threads and rewritten effects" : target);
        }
    });
    if (chosen_seeds()) return;
    EXPECT_GT(shared_runs, 0U);
    EXPECT_THAT(coverage, testing::IsSupersetOf({"billboards", "sprites", "meshes", "ribbons",
                                                 "hits", "endings", "dropped", "not finite",
                                                 "add_particles", "change_particles", "change_body",
                                                 "shift_origin", "restore", "seek", "swap"}));
}

TEST(AnyGame, HasTheSameFutureAfterARestore) {
    constexpr std::size_t turns = 50;
    for_each_seed(16, [](Dice& dice) {
        const Twins effects = random_twins(dice);
        const WorldSettings settings = random_settings(dice);
        World world = *World::create(settings);
        RandomGame game(dice, effects.originals);
        game.attach(world);
        game.take_turns(turns);
        std::vector<std::byte> bytes;
        ASSERT_TRUE(world.save(bytes));
        const std::vector<Turn> expected = RandomGame(game).take_turns(turns);

        World fresh = *World::create(settings);
        for (World* restored : {&fresh, &world}) {
            const Status status = restored->restore(bytes, effects.originals);
            ASSERT_TRUE(status) << status.error().message;
            RandomGame again = game;
            again.attach(*restored);
            expect_same_turns(expected, again.take_turns(turns),
                              restored == &fresh ? "in a new world" : "in the same world");
        }
    });
}

/// Each field and type as "parent.name", and each of a field's words as "name=word".
void list_features(const FieldInfo& info, std::string_view parent, std::set<std::string>& all) {
    const auto add = [&](std::string_view a, char between, std::string_view b) {
        all.insert(std::string(a).append(1, between).append(b));
    };
    for (const std::string_view word : info.words) add(parent, '=', word);
    for (const FieldInfo& field : info.fields) {
        const bool is_element = info.kind == FieldInfo::Kind::list || field.name.empty();
        const bool is_type = info.kind == FieldInfo::Kind::typed;
        if (!is_element) add(is_type ? "type" : parent, is_type ? '=' : '.', field.name);
        list_features(field, is_element ? parent : field.name, all);
    }
}

void strike_features(const JsonValue& value, std::string_view parent, std::set<std::string>& left) {
    const JsonValue* type = value.find("type");
    for (const JsonValue& child : value.children) {
        const std::string_view owner =
            type != nullptr && parent != "draw" && parent != "head" ? type->text : parent;
        left.erase(std::string(owner).append(".").append(child.key));
        left.erase(std::string(child.key).append("=").append(child.text));
        strike_features(child, child.key.empty() ? parent : child.key, left);
    }
}

TEST(RandomEffects, MostlyHaveParticlesAndTogetherUseTheWholeFormat) {
    constexpr int count = 300;
    std::set<std::string> unused;
    list_features(effect_fields(), "effect", unused);
    std::erase_if(unused, [](const std::string& it) {
        return it.starts_with("source=") || it.starts_with("destination=");
    });
    std::set<std::string> unread;
    for (const ExpressionTerm& term : expression_terms())
        unread.insert(std::string("vec3(").append(term.usage.substr(0, term.usage.find('('))));
    int lively = 0;
    Dice dice(0);
    // What needs several other fields to be just so is rare, and takes more effects.
    for (int i = 0; i < count || (i < 10 * count && !(unused.empty() && unread.empty())); ++i) {
        const RandomEffect effect = random_effect(dice);
        strike_features(EffectText::parse(effect.text)->root(), "effect", unused);
        std::erase_if(unread, [&](const std::string& it) {
            return effect.text.find(it) != std::string::npos;
        });
        if (i >= count) continue;
        World world = *World::create({.step_rate = 10, .max_particles = 100});
        world.play(effect.compiled);
        world.advance(0.25);
        world.advance(0.25);
        lively += world.counts().live != 0 ? 1 : 0;
    }
    EXPECT_GT(lively, count * 3 / 4);
    EXPECT_EQ(unused, std::set<std::string>());
    EXPECT_EQ(unread, std::set<std::string>());
}

} // namespace
} // namespace motes::test
