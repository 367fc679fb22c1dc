#include "support/dice.hpp"
#include "support/effects.hpp"

#include <motes/presets.hpp>

#include <cstring>
#include <map>

// How a draw list fits among a game's own objects.
namespace motes::test {
namespace {

using testing::ElementsAre;

/// A particle of smoke and then one of flame, which cannot share a batch. Their rotations tell
/// which instance they are of, and their order in it.
CompiledEffect torch(std::string_view more = "", std::string_view draw = "") {
    const auto emitter = [&](std::string_view part, std::string_view texture) {
        return burst_of(1, R"("start": {"life": 9, "rotation": "degrees(tag + )") +
               std::string(part) + R"x()"}, "draw": {"texture": "builtin:)x" +
               std::string(texture) + '"' + std::string(draw) + "}";
    };
    return effect_of(emitter("0", "soft") + "}, {" + emitter("0.5", "glow"),
                     R"("parameters": {"tag": 0})" + std::string(more));
}

PlayOptions tagged(int tag, Vec3 position = {}) {
    return {.position = position, .parameters = {{"tag", static_cast<float>(tag)}}};
}

std::vector<float> tags_in(const DrawList& list) {
    std::vector<float> tags;
    for (const Batch& batch : list.batches) {
        for (const Billboard& it : batch.billboards())
            tags.push_back(std::round(it.rotation * 2) / 2);
    }
    return tags;
}

std::vector<std::byte> bytes_of(const DrawList& list) {
    std::vector<std::byte> bytes;
    for (const Batch& batch : list.batches) {
        const auto* data = static_cast<const std::byte*>(batch.data);
        bytes.insert(bytes.end(), data, data + batch.count * batch.stride);
        const auto* extras = static_cast<const std::byte*>(batch.extras);
        bytes.insert(bytes.end(), extras, extras + batch.count * batch.extras_stride);
    }
    return bytes;
}

const Camera from_front = perspective_camera({.eye = {0, 0, 20}}, {400, 400});
const Camera from_behind = perspective_camera({.eye = {0, 0, -20}}, {400, 400});

TEST(InstanceOrder, IsFarToNearIn3D) {
    World world;
    world.play(torch(), tagged(1, {0, 0, 5}));
    world.play(torch(), tagged(2, {0, 0, -5}));
    world.play(torch(R"(, "description": "x", "colliders": [{"type": "plane"}])"), tagged(3));
    world.step();
    EXPECT_THAT(tags_in(world.draw_list(from_front)), ElementsAre(2, 2.5, 3, 3.5, 1, 1.5));
    EXPECT_THAT(tags_in(world.draw_list(from_behind)), ElementsAre(1, 1.5, 3, 3.5, 2, 2.5));
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.order = InstanceOrder::as_played})),
                ElementsAre(1, 1.5, 2, 2.5, 3, 3.5));
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.order = InstanceOrder::by_effect})),
                ElementsAre(1, 2, 1.5, 2.5, 3, 3.5));
}

TEST(InstanceOrder, IsAsPlayedIn2DAlsoAfterARestore) {
    const std::array effects{torch(R"(, "dimensions": 2)"),
                             torch(R"(, "dimensions": 2, "colliders": [{"type": "plane"}])")};
    World world;
    world.kill(world.play(effects[1]));
    for (int tag = 1; tag <= 3; ++tag)
        world.play(effects[tag % 2], tagged(tag, {0, 0, static_cast<float>(-tag)}));
    std::vector<std::byte> bytes;
    ASSERT_TRUE(world.save(bytes));
    World restored;
    ASSERT_TRUE(restored.restore(bytes, effects));
    restored.play(effects[0], tagged(4));
    restored.step();
    EXPECT_THAT(tags_in(restored.draw_list(orthographic_camera({}, {9, 9}))),
                ElementsAre(1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5));
}

TEST(InstanceOrder, HoldsBetweenParticlesThatAreSortedAndThoseThatAreNot) {
    const auto puffs = [](std::string_view places) {
        return effect_of(
            burst_of(
                2,
                R"x("start": {"life": 9, "rotation": "degrees(tag + id / 2)", "position": [0, 0, )x" +
                    std::string(places) + R"(]}, "draw": {"order": "depth"})"),
            R"("parameters": {"tag": 0})");
    };
    World world;
    world.play(puffs(R"("2 * id")"), tagged(1, {0, 0, 5}));
    world.play(puffs(R"("2 * id")"), tagged(2, {0, 0, 4}));
    world.play(torch("", R"(, "blend": "add")"), tagged(3, {0, 0, -5}));
    world.play(puffs(R"("-id")"), tagged(4, {0, 0, -9}));
    world.step();
    EXPECT_THAT(tags_in(world.draw_list(from_front)), ElementsAre(4.5, 4, 3, 3.5, 2, 1, 2.5, 1.5));
}

TEST(InstanceOrder, GoesBySortKeyBeforeDepth) {
    World world;
    const Instance near = world.play(torch(), tagged(1, {0, 0, 5}));
    world.play(torch(), tagged(2));
    world.step();
    EXPECT_FALSE(world.set_sort_key(near, NAN));
    ASSERT_TRUE(world.set_sort_key(near, -1));
    EXPECT_THAT(tags_in(world.draw_list(from_front)), ElementsAre(1, 1.5, 2, 2.5));
}

TEST(InstanceOrder, CostsNoBatchesWhereItCannotShow) {
    const auto batches = [](const CompiledEffect& effect, auto place) {
        World world;
        for (int i = 0; i < 100; ++i)
            world.play(effect, {.position = place(static_cast<float>(i % 10),
                                                  static_cast<float>(i - i % 10) / 10)});
        world.step();
        return world
            .draw_list(orthographic_camera({.center = {45, 45, 0}, .height = 100}, {400, 400}))
            .batches.size();
    };
    EXPECT_EQ(batches(torch(), [](float x, float y) { return Vec3{x * 10, y * 10, x * y}; }),
              2U);                                                        // Apart.
    EXPECT_EQ(batches(torch(), [](float, float) { return Vec3{}; }), 2U); // In each other.
    EXPECT_EQ(batches(torch("", R"(, "blend": "add")"),
                      [](float x, float y) { return Vec3{0, 0, x * y}; }),
              2U);
    EXPECT_EQ(batches(torch(), [](float x, float y) { return Vec3{x * 10, 0, y}; }),
              20U); // Ten deep.
}

// The reference is brute force: each pair of records whose discs overlap on the screen.
TEST(InstanceOrder, HoldsForAllThatOverlap) {
    const std::array effects{torch(), torch("", R"(, "blend": "multiply")"),
                             torch("", R"(, "order": "depth")"),
                             torch("", R"(, "order": "newest_first", "aspect": 0.5)")};
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Dice dice(seed);
        World world;
        for (int tag = 0; tag < 60; ++tag) {
            PlayOptions options =
                tagged(tag, {dice.between(-8, 8), dice.between(-8, 8), dice.between(-15, 15)});
            options.scale = dice.between(0.3F, 3);
            world.play(dice.among(effects), options);
        }
        world.step();
        std::vector<Billboard> all;
        const DrawList list = world.draw_list(from_front, {.cull = false});
        for (const Batch& batch : list.batches)
            all.insert(all.end(), batch.billboards().begin(), batch.billboards().end());
        ASSERT_EQ(all.size(), 120U);
        EXPECT_LT(list.batches.size(), 100U);
        const auto seen = [](const Billboard& it) {
            const float far = 20 - it.position.z;
            return std::pair(Vec3{it.position.x / far, it.position.y / far, 0},
                             it.height / 2 / far);
        };
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (std::size_t later = i + 1; later < all.size(); ++later) {
                if (distance(seen(all[i]).first, seen(all[later]).first) >=
                    seen(all[i]).second + seen(all[later]).second)
                    continue;
                ASSERT_LT(std::pair(all[i].position.z, all[i].rotation),
                          std::pair(all[later].position.z, all[later].rotation))
                    << seed;
            }
        }
    }
}

TEST(Layers, AreInTheBatchesAndCanBeAskedFor) {
    World world;
    world.play(torch("", R"(, "layer": 2)"), tagged(1));
    const Instance low = world.play(torch("", R"(, "layer": 2)"), tagged(2));
    world.play(torch(), tagged(3));
    ASSERT_TRUE(world.set_layer(low, -5));
    world.step();
    std::vector<int> layers;
    for (const Batch& batch : world.draw_list(from_front).batches) layers.push_back(batch.layer);
    EXPECT_THAT(layers, ElementsAre(-3, -3, 0, 0, 2, 2));
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.max_layer = 0})),
                ElementsAre(2, 2.5, 3, 3.5));
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.min_layer = 1, .max_layer = 2})),
                ElementsAre(1, 1.5));
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.min_layer = 3})), ElementsAre());
}

TEST(Layers, NeverShareABatch) {
    const CompiledEffect dot = effect_of(burst_of(1, R"("start": {})"));
    World world;
    for (const int layer : {1, 0, 1}) world.play(dot, {.layer = layer});
    world.step();
    const DrawList list = world.draw_list({});
    ASSERT_EQ(list.batches.size(), 2U);
    EXPECT_EQ(list.batches[1].count, 2U);
}

TEST(DrawLists, LeaveOutTheHiddenTheMaskedAndTheUnnamed) {
    World world;
    std::vector<Instance> all(3);
    for (int tag = 0; tag < 3; ++tag)
        all[tag] = world.play(torch(), tagged(tag, {0, 0, static_cast<float>(tag)}));
    ASSERT_TRUE(world.set_visible(all[0], false));
    ASSERT_TRUE(world.set_camera_mask(all[1], 0b10));
    world.step();
    EXPECT_EQ(world.counts(all[0]).live, 2U);
    EXPECT_THAT(tags_in(world.draw_list(from_front)), ElementsAre(1, 1.5, 2, 2.5));
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.camera_mask = 0b01})), ElementsAre(2, 2.5));
    const std::array named{all[1], Instance{}, all[0], all[1]};
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.instances = named})), ElementsAre(1, 1.5));
    EXPECT_THAT(tags_in(world.draw_list(from_front, {.instances = std::span<const Instance>()})),
                ElementsAre());
}

World all_presets(const WorldSettings& settings = {}) {
    World world = *World::create(settings);
    float z = 0;
    for (const Preset& preset : presets()) {
        for (int twice = 0; twice < 2; ++twice)
            world.play(*load_preset(preset.name), {.position = {0, 0, z -= 0.1F}, .detail = 0.2F});
    }
    for (int frame = 0; frame < 8; ++frame) world.advance(0.021);
    return world;
}

TEST(DrawStorage, KeepsItsListWhateverBecomesOfTheWorld) {
    std::array<DrawStorage, 2> views;
    std::array<std::vector<std::byte>, 2> expected;
    {
        World world = all_presets();
        expected = {bytes_of(world.draw_list(from_front)), bytes_of(world.draw_list(from_behind))};
        const DrawList own = world.draw_list(from_front);
        world.draw_list(views[0], from_front);
        world.draw_list(views[1], from_behind);
        EXPECT_EQ(bytes_of(own), expected[0]);
        world.advance(0.2);
        static_cast<void>(world.draw_list(from_front));
    }
    const DrawStorage moved = std::move(views[1]);
    EXPECT_NE(expected[0], expected[1]);
    EXPECT_EQ(bytes_of(views[0].list()), expected[0]);
    EXPECT_EQ(bytes_of(moved.list()), expected[1]);
    for (const Batch& batch : moved.list().batches) EXPECT_FALSE(batch.texture->source.empty());
}

TEST(MappedMemory, GetsTheSameRecordsAndNothingPastItsEnd) {
    for (const auto& [axes, moves] :
         {std::pair(Axes::y_up, false), {Axes::z_up, false}, {Axes::y_up, true}}) {
        World world = all_presets({.axes = axes});
        DrawStorage storage;
        const std::vector<std::byte> expected =
            bytes_of(world.draw_list(storage, from_front, {.motion_vectors = moves}));
        const std::size_t size = storage.bytes();
        ASSERT_GE(size, expected.size());
        std::vector<std::byte> buffer(size + 64, std::byte{0xAB});
        for (const std::size_t room : {size - 1, size}) {
            const DrawList list =
                world.draw_list(storage, from_front,
                                {.motion_vectors = moves, .memory = std::span(buffer).first(room)});
            EXPECT_TRUE(bytes_of(list) == expected);
            for (const Batch& batch : list.batches) {
                const bool is_inside = !std::less<const void*>()(batch.data, buffer.data()) &&
                                       std::less<const void*>()(batch.data, &buffer[size]);
                EXPECT_EQ(is_inside, room == size);
            }
            EXPECT_EQ(std::count(buffer.end() - 64, buffer.end(), std::byte{0xAB}), 64);
        }
    }
}

} // namespace
} // namespace motes::test
