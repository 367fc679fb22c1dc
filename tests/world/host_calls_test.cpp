#include "support/effects.hpp"

#include <motes/presets.hpp>

#include <set>

namespace motes::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

CompiledEffect tunable() {
    return effect_of(R"("emit": {"rate": "heat"})",
                     R"("parameters": {"heat": 6, "goal": [1, 2, 3], "hue": "#f00"})");
}

TEST(Play, SaysWhyItFailedAndLeavesNothing) {
    World world;
    const auto why = [&](const PlayOptions& options) {
        return world.try_play(tunable(), options).error().message;
    };
    EXPECT_THAT(why({.position = {NAN, 0, 0}}), HasSubstr("position"));
    EXPECT_THAT(why({.rotation = {0, 0, 0, 0}}), HasSubstr("rotation"));
    EXPECT_THAT(why({.scale = -2}), HasSubstr("scale is -2"));
    EXPECT_THAT(why({.detail = 2}), HasSubstr("detail is 2"));
    EXPECT_THAT(why({.velocity = Vec3{INFINITY, 0, 0}}), HasSubstr("velocity"));
    EXPECT_THAT(why({.sort_key = NAN}), HasSubstr("sort key"));
    EXPECT_THAT(why({.parameters = {{"haet", 1}}}), HasSubstr("'heat'"));
    EXPECT_EQ(*world.try_play(tunable()), World().play(tunable()));
}

TEST(Parameters, HaveIdsThatOutlastAnEditAndGetters) {
    constexpr ParameterId heat = "heat";
    static_assert(ParameterId("a").value == 0xaf63dc4c8601ec8cU); // FNV's own test vector.
    World world;
    const Instance instance = world.play(tunable());
    EXPECT_EQ(world.parameter(instance, heat), 6);
    EXPECT_EQ(world.vector_parameter(instance, std::string("goal")), (Vec3{1, 2, 3}));
    EXPECT_EQ(world.color_parameter(instance, "hue"), (Color{1, 0, 0, 1}));
    EXPECT_FALSE(world.parameter(instance, "goal"));
    EXPECT_FALSE(world.parameter({}, heat));
    ASSERT_TRUE(world.swap_effect(instance, effect_of(R"("emit": {"rate": "heat"})",
                                                      R"("parameters": {"first": 0, "heat": 6})")));
    ASSERT_TRUE(world.set_parameter(instance, heat, 9));
    EXPECT_EQ(world.parameter(instance, "heat"), 9);
    EXPECT_EQ(world.parameter(instance, "first"), 0);
}

TEST(InstanceLists, AreListedAsPlayedWithWhatWasSetInThem) {
    World world;
    const CompiledEffect fire = *load_preset("fire");
    const std::array played{
        world.play(fire), world.play(tunable()), world.play(tunable()),
        world.play(fire, {.seed = 7, .user_data = 8, .priority = 2, .visible = false, .layer = 3})};
    world.kill(played[1]);
    std::vector<Instance> found;
    world.instances(found);
    EXPECT_THAT(found, ElementsAre(played[0], played[2], played[3]));
    const InstanceInfo info = world.info(played[3]).value();
    EXPECT_EQ(info.effect.name(), "fire");
    EXPECT_EQ(std::tie(info.seed, info.user_data, info.priority, info.visible, info.layer),
              std::tuple(7, 8, 2, false, 3));
    EXPECT_FALSE(world.info(played[1]));
}

TEST(Profiler, GetsNestedZonesWithTheirEffects) {
    struct Trace {
        std::vector<std::string> open;
        std::set<std::string> seen;
    } trace;
    const auto begin = [](void* user, const char* zone, const char* effect) {
        auto& it = *static_cast<Trace*>(user);
        it.open.push_back((it.open.empty() ? "" : it.open.back() + " > ") + zone);
        it.seen.insert(it.open.back() + " " + effect);
    };
    const auto end = [](void* user) { static_cast<Trace*>(user)->open.pop_back(); };
    EXPECT_FALSE(World::create({.profiler = {.begin = begin}}));
    World world = *World::create({.profiler = {begin, end, &trace}});
    world.play(*load_preset("fire"));
    world.advance(0.1);
    EXPECT_FALSE(drawn(world).empty());
    EXPECT_TRUE(trace.open.empty());
    EXPECT_THAT(trace.seen, Contains("motes::play fire"));
    EXPECT_THAT(trace.seen, Contains("motes::advance > motes::move fire"));
    EXPECT_THAT(trace.seen, Contains("motes::draw_list > motes::pack fire"));
}

TEST(Costs, AreOfEachEffectAndStartAgainWhenTaken) {
    World world;
    const CompiledEffect dots = effect_of(burst_of(20, R"("start": {"life": 9})"));
    for (int i = 0; i < 3; ++i) world.play(dots);
    world.step();
    std::vector<EffectCost> costs;
    world.take_costs(costs);
    ASSERT_EQ(costs.size(), 1U);
    EXPECT_EQ(costs[0].instances, 3U);
    EXPECT_EQ(costs[0].particles, 60U);
    EXPECT_EQ(costs[0].particle_bytes, dots.bytes_per_particle(0) * 3 * 32);
    EXPECT_EQ(costs[0].step_seconds, 0);

    ASSERT_TRUE(world.set_measuring(true));
    const Instance brief = world.play(*load_preset("fire"));
    take_steps(world, 50);
    world.kill(brief);
    world.take_costs(costs);
    ASSERT_EQ(costs.size(), 2U);
    EXPECT_TRUE(std::ranges::all_of(
        costs, [](const EffectCost& it) { return it.step_seconds > 0 && it.draw_seconds == 0; }));
    world.take_costs(costs);
    EXPECT_THAT(costs, ElementsAre(testing::Field(&EffectCost::step_seconds, 0)));
}

} // namespace
} // namespace motes::test
