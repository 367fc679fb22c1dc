#include "core/memory/radix_sort.hpp"
#include "support/host.hpp"

#include <motes/presets.hpp>

#include <cstring>
#include <random>

namespace motes::test {
namespace {

using testing::ElementsAre;

/// Looks along -x, and sees 10 units either side.
const Camera from_the_right = orthographic_camera({.height = 20, .forward{-1, 0, 0}}, {100, 100});

/// The widths of the billboards, in the order of the list.
std::vector<float> widths(World& world, const Camera& camera = {}) {
    std::vector<float> all;
    for (const Batch& batch : world.draw_list(camera).batches) {
        for (const Billboard& billboard : batch.billboards()) all.push_back(billboard.width);
    }
    return all;
}

std::string one_of_size(int size, const std::string& draw) {
    return burst_of(1, R"("start": {"size": )" + std::to_string(size) + R"(}, "draw": {)" + draw +
                           "}");
}

TEST(RadixSort, AgreesWithAComparisonSortOnKeysOfAnyRange) {
    std::mt19937 random(1);
    detail::RadixSort sort;
    for (const std::size_t count : {0, 1, 2, 17, 300, 9000}) {
        for (unsigned bits = 0; bits <= 32; ++bits) {
            const std::uint64_t range = std::uint64_t{1} << bits;
            const std::uint64_t least = random() % ((std::uint64_t{1} << 32U) - range + 1);
            std::vector<std::pair<std::uint32_t, std::uint32_t>> expected(count);
            for (std::uint32_t i = 0; i < count; ++i)
                expected[i] = {static_cast<std::uint32_t>(least + random() % range), i};
            sort.clear();
            sort.add(count, [&](std::size_t i) { return expected[i].first; });
            std::ranges::sort(expected);
            EXPECT_TRUE(std::ranges::equal(
                sort.order(), expected, [](auto index, auto pair) { return index == pair.second; }))
                << count << ' ' << bits;
        }
    }
}

TEST(Order, LayersHoldAcrossEffectsAndEachHasItsPhases) {
    World world;
    world.play(effect_of(one_of_size(6, R"("layer": 1)") + "}, {" +
                         one_of_size(5, R"("distortion": 1)") + "}, {" + one_of_size(4, "")));
    world.play(effect_of(one_of_size(3, R"("order": "depth")") + "}, {" +
                         one_of_size(2, R"("solid": true)") + "}, {" +
                         one_of_size(1, R"("layer": -1)")));
    world.step();
    EXPECT_THAT(widths(world), ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Order, NewestFirstIncludesThoseBornSinceTheLastStep) {
    World world;
    world.play(effect_of(
        R"("emit": {"rate": 120}, "start": {"size": "id + 1"}, "draw": {"order": "newest_first"})"));
    world.advance(2.6 / 60);
    EXPECT_THAT(widths(world), ElementsAre(5, 4, 3, 2, 1));
}

// The count is odd and takes several vectors, and each third of a record names its particle.
TEST(Order, NewestFirstKeepsEachSpriteWhole) {
    constexpr int count = 37;
    const CompiledEffect effect = effect_of(burst_of(count, R"(
        "start": {"position": ["id", 0, 0], "size": "id + 1"},
        "draw": {"order": "newest_first", "facing": "fixed", "erosion": "id / 64"})"));
    for (const std::string_view simd : simd_targets()) {
        World world = *World::create({.simd = std::string(simd)});
        world.play(effect);
        world.step();
        const std::span<const Sprite> sprites = world.draw_list({}).batches[0].sprites();
        ASSERT_EQ(sprites.size(), count) << simd;
        float id = count;
        for (const Sprite& sprite : sprites) {
            --id;
            EXPECT_EQ(sprite.position.x, id) << simd;
            EXPECT_EQ(sprite.front.z, id + 1) << simd;
            EXPECT_EQ(sprite.erosion, id / 64) << simd;
        }
    }
}

// Under UBSan, this shows that nothing is added to the null pointer of a list with no records.
TEST(Order, NewestFirstBeforeAnyBirthDrawsNothing) {
    World world;
    world.play(effect_of(R"("emit": {"rate": 1}, "draw": {"order": "newest_first"})"));
    EXPECT_TRUE(world.draw_list({}).batches.empty());
}

// A particle's size names it. Many share a depth, which is where a sort could flicker.
TEST(Order, TwoSmokesAreSortedAcrossBothAndKeepTheirOrderAsParticlesDie) {
    const auto smoke = [](const std::string& texture, const std::string& name) {
        return burst_of(
            150,
            R"json("start": {"life": {"min": 0.1, "max": 1}, "position": ["floor(random(-9, 9))", 0, 0], "size": "2 * id + base + )json" +
                name + R"("}, "draw": {"order": "depth", "texture": ")" + texture + "\"}");
    };
    World world;
    const CompiledEffect effect =
        effect_of(smoke("builtin:smoke", "1") + "}, {" + smoke("builtin:cloud", "2"),
                  R"("parameters": {"base": 0})");
    world.play(effect);
    world.play(effect, {.position{0.5F, 0, 0}, .parameters{{"base", 1000}}});
    world.step();
    std::vector<float> before = widths(world, from_the_right);
    ASSERT_EQ(before.size(), 600U);
    for (int step = 0; step < 55; ++step) {
        world.step();
        float depth = -100;
        for (const Batch& batch : world.draw_list(from_the_right).batches) {
            for (const Billboard& billboard : batch.billboards()) {
                ASSERT_GE(billboard.position.x, std::exchange(depth, billboard.position.x));
                ASSERT_EQ(batch.texture->source, static_cast<int>(billboard.width) % 2 == 1
                                                     ? "builtin:smoke"
                                                     : "builtin:cloud");
            }
        }
        const std::vector<float> now = widths(world, from_the_right);
        std::erase_if(before, [&](float name) { return std::ranges::count(now, name) == 0; });
        ASSERT_EQ(now, before);
    }
    EXPECT_LT(before.size(), 100U);
}

TEST(Order, DepthSortsRecordsOfEveryLayoutTogether) {
    const auto at = [](int x, const std::string& draw) {
        return burst_of(2, R"("start": {"position": [)" + std::to_string(x) +
                               R"(, "id", 0]}, "draw": {"order": "depth", )" + draw + "}");
    };
    World world;
    world.play(effect_of(at(3, R"("type": "ribbon")") + "}, {" + at(-1, R"("type": "disc")") +
                         "}, {" + at(5, R"("facing": "flat")") + "}, {" +
                         at(-4, R"("type": "mesh", "mesh": "builtin:cube")")));
    world.step();
    const auto batches = world.draw_list(from_the_right).batches;
    ASSERT_EQ(batches.size(), 4U);
    EXPECT_EQ(batches[0].sprites()[1].position, (Vec3{-4, 1, 0}));
    EXPECT_EQ(batches[1].billboards()[1].position, (Vec3{-1, 1, 0}));
    EXPECT_EQ(batches[2].ribbon_vertices().back().position.x, 3);
    EXPECT_EQ(batches[3].sprites()[1].position, (Vec3{5, 1, 0}));
}

TEST(Batches, AdditiveAndAlphaParticlesShareOne) {
    World world;
    world.play(effect_of(one_of_size(1, R"("blend": "add")") + "}, {" + one_of_size(2, "") +
                         "}, {" + one_of_size(3, R"("blend": "add")")));
    world.step();
    const auto batches = world.draw_list({}).batches;
    ASSERT_EQ(batches.size(), 1U);
    EXPECT_EQ(batches[0].blend, blend::alpha);
    for (const Billboard& billboard : batches[0].billboards()) {
        EXPECT_THAT(unpack_color(billboard), ElementsAre(1, 1, 1, billboard.width == 2 ? 1 : 0));
    }
}

TEST(Culling, BoundsFollowTheParticlesAndNotTheEmitter) {
    World world;
    const CompiledEffect effect =
        effect_of(burst_of(100, R"("start": {"life": 9, "velocity": [0, -30, 0]})"));
    world.play(effect, {.position{0, 30, 0}});
    world.play(effect, {.position{0, 0, 0}, .scale = 2});
    take_steps(world, 60);
    EXPECT_EQ(widths(world, from_the_right), std::vector<float>(100, 1));
    EXPECT_EQ(world.draw_list(from_the_right, {.cull = false}).batches[0].count, 200U);
    EXPECT_EQ(widths(world).size(), 200U);
}

TEST(Culling, KeepsWhatReachesIntoTheView) {
    const auto seen = [](int count, const std::string& fields,
                         const Camera& camera = from_the_right) {
        World world;
        world.play(effect_of(burst_of(count, fields)), {.position{0, 20, 0}});
        world.advance(0.5 / 60);
        for (int i = 0; i < 3; ++i) world.advance(0.1);
        return !world.draw_list(camera).batches.empty();
    };
    EXPECT_FALSE(seen(1, R"("start": {"size": 10})"));
    EXPECT_TRUE(seen(1, R"("start": {"size": 21})"));
    EXPECT_TRUE(seen(1, R"("start": {"size": 105}, "draw": {"size_unit": "pixels"})"));
    EXPECT_FALSE(seen(1, R"("start": {"size": 50}, "draw": {"size_unit": "pixels"})"));
    EXPECT_TRUE(seen(1, R"("draw": {"pivot": [0, 10]})"));
    EXPECT_TRUE(seen(1, R"("start": {"speed": 1}, "draw": {"facing": "velocity", "stretch": 21})"));
    EXPECT_TRUE(
        seen(1, R"("start": {"position": [0, -20, 0], "speed": 99}, "draw": {"type": "trail"})"));
    EXPECT_TRUE(
        seen(2, R"("start": {"position": [0, "-40 * id", 0]}, "draw": {"type": "ribbon"})"));
    EXPECT_TRUE(seen(1001, R"("start": {"position": [0, "id == 1000 ? -20 : 0", 0]})"));
    EXPECT_FALSE(seen(9, R"("shape": "sphere")",
                      perspective_camera({.eye{0, 20, -9}, .target{0, 20, -10}}, {9, 9})));
}

class EveryPreset : public testing::TestWithParam<Preset> {
protected:
    static World played(std::string_view simd, Instance& instance) {
        World world = *World::create({.simd = std::string(simd)});
        instance = world.play(*load_preset(GetParam().name), {.seed = 1});
        for (int frame = 1; frame <= 7; ++frame) {
            world.move_to(instance, {0.1F * static_cast<float>(frame), 0, 0});
            world.advance(0.013);
        }
        return world;
    }

    const Camera camera = perspective_camera({.eye{30, 20, 50}}, {100, 100});
};

TEST_P(EveryPreset, GivesTheSameRecordsOnEachTargetInsideItsBounds) {
    Instance instance;
    World reference = played("scalar", instance);
    const DrawList expected = reference.draw_list(camera);
    Quads quads;
    build_quads(expected, camera, quads);
    ASSERT_FALSE(quads.indices.empty());
    const Bounds box = reference.bounds(instance).value();
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const auto [low, high] = std::ranges::minmax(
            quads.vertices, {}, [&](const QuadVertex& v) { return v.position.*axis; });
        EXPECT_GE(low.position.*axis, box.min.*axis - 1e-4F);
        EXPECT_LE(high.position.*axis, box.max.*axis + 1e-4F);
    }
    for (const std::string_view simd : simd_targets()) {
        if (simd == "scalar") continue;
        World world = played(simd, instance);
        EXPECT_TRUE(std::ranges::equal(world.draw_list(camera).batches, expected.batches,
                                       [](const Batch& a, const Batch& b) {
                                           return a.count == b.count &&
                                                  std::memcmp(a.data, b.data, a.count * a.stride) ==
                                                      0;
                                       }))
            << simd;
        EXPECT_EQ(world.bounds(instance), box) << simd;
    }
}

TEST_P(EveryPreset, EndsWhenItIsStopped) {
    Instance instance;
    World world = played("best", instance);
    world.stop(instance);
    take_steps(world, 15 * 60);
    EXPECT_FALSE(world.is_playing(instance));
}

INSTANTIATE_TEST_SUITE_P(, EveryPreset, testing::ValuesIn(presets().begin(), presets().end()),
                         [](const auto& each) { return std::string(each.param.name); });

} // namespace
} // namespace motes::test
