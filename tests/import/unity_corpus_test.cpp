#include "import/unity_test_base.hpp"

#include <set>

namespace motes::test::unity {
namespace {

namespace fs = std::filesystem;
using UnityCorpus = UnityTest;

struct Played {
    std::uint64_t hash = 0;
    bool was_drawn = false;
};

/// It moves, for systems that emit by distance.
Played play_moving(const CompiledEffect& effect) {
    World world;
    const Instance instance = world.play(effect);
    bool was_drawn = false;
    for (int step = 1; step <= 90; ++step) {
        world.move(instance, {{static_cast<float>(step) / 30, 0, 0}});
        world.step();
        was_drawn = was_drawn || !world.draw_list({}).batches.empty();
    }
    return {world.hash(), was_drawn};
}

TEST_F(UnityCorpus, EachEffectDrawsAndPlaysAsItsImportAndFewAreApproximated) {
    const fs::path corpus = MOTES_SOURCE_DIR "/../shared/engine-corpus/unity";
    if (!fs::exists(corpus)) GTEST_SKIP() << "there is no corpus at " << corpus;
    Importer importer;
    std::size_t systems = 0;
    std::set<std::string> approximated;
    for (const auto& entry : fs::recursive_directory_iterator(corpus)) {
        const fs::path& file = entry.path();
        if (file.extension() != ".prefab" || !importer.is_foreign_effect(file)) continue;
        SCOPED_TRACE(file);
        const Result<Imported> imported = importer.import_effect(file);
        ASSERT_TRUE(imported) << imported.error().text();
        systems += imported->effect.source().emitters.size();
        bool needs_script = false;
        for (const Error& warning : imported->warnings) {
            const std::size_t topic =
                std::min(warning.message.find("', motion:"), warning.message.find("', emission:"));
            if (topic != std::string::npos)
                approximated.insert(file.string() + warning.message.substr(0, topic));
            needs_script =
                needs_script || warning.message.find("nothing emits") != std::string::npos;
        }
        const Played played = play_moving(imported->effect);
        EXPECT_NE(played.was_drawn, needs_script);
        ASSERT_TRUE(save_with_textures(imported->effect.source(), folder / "saved.json"));
        const Result<Imported> saved = import_effect(folder / "saved.json");
        ASSERT_TRUE(saved) << saved.error().text();
        EXPECT_EQ(play_moving(saved->effect).hash, played.hash);
    }
    EXPECT_LT(approximated.size(), systems / 10);
    RecordProperty("systems", static_cast<int>(systems));
    RecordProperty("approximated", static_cast<int>(approximated.size()));
}

} // namespace
} // namespace motes::test::unity
