#include <motes/motes.h>

#include <gmock/gmock.h>

#include <string_view>

namespace {

class CEmitters : public testing::Test {
protected:
    void SetUp() override {
        constexpr std::string_view text = R"({"motes": 1, "emitters": [{"name": "a",
"on": [{"event": "death", "spawn": "a", "count": 2}]}]})";
        ASSERT_EQ(motes_effect_read(text.data(), text.size(), "a.json", nullptr, &effect, nullptr),
                  MOTES_OK);
        ASSERT_EQ(motes_world_create(nullptr, &world, nullptr), MOTES_OK);
        ASSERT_EQ(motes_world_play(world, effect, nullptr, &instance, nullptr), MOTES_OK);
    }

    void TearDown() override {
        motes_world_destroy(world);
        motes_effect_destroy(effect);
    }

    motes_effect* effect = nullptr;
    motes_world* world = nullptr;
    motes_instance instance{};
};

TEST_F(CEmitters, EveryCallRefusesOneThatIsUnknown) {
    motes_particle_values values{};
    values.struct_size = sizeof values;
    motes_counts counts{};
    counts.struct_size = sizeof counts;
    const std::uint64_t id = 0;
    std::size_t count = 0;
    for (const std::size_t emitter : {std::size_t{0}, std::size_t{1}, SIZE_MAX}) {
        EXPECT_THAT(
            (std::vector{
                motes_emitter_add(world, instance, emitter, &values, 1, &count),
                motes_emitter_change(world, instance, emitter, &values, 1, &count),
                motes_emitter_remove(world, instance, emitter, &id, 1, &count),
                motes_emitter_particles(world, instance, emitter, nullptr, nullptr, 0, &count),
                motes_emitter_counts(world, instance, emitter, &counts),
            }),
            testing::Each(emitter == 0 ? MOTES_OK : MOTES_NOT_FOUND));
    }
}

TEST_F(CEmitters, TheirBatchesAreKnownBeforeTheyDraw) {
    motes_batch batch{};
    batch.struct_size = sizeof batch;
    ASSERT_EQ(motes_effect_batch(effect, 0, &batch), MOTES_OK);
    EXPECT_STREQ(batch.texture, "builtin:soft");
    EXPECT_EQ(batch.count, 0U);
    EXPECT_EQ(motes_effect_batch(effect, 1, &batch), MOTES_NOT_FOUND);
}

TEST_F(CEmitters, OneThatWillGrowWithoutBoundHasAWarning) {
    motes_error warning;
    ASSERT_EQ(motes_effect_warning(effect, 0, &warning), MOTES_OK);
    EXPECT_EQ(warning.line, 2);
    EXPECT_THAT(warning.text,
                testing::StartsWith("a.json:2:8: the emitter 'a' will grow without bound"));
    EXPECT_EQ(motes_effect_warning(effect, 1, &warning), MOTES_NOT_FOUND);
    EXPECT_EQ(motes_effect_warning(effect, 0, nullptr), MOTES_INVALID_ARGUMENT);
}

} // namespace
