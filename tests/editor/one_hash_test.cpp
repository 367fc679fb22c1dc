#include "graphics/bake/pre_simulation.hpp"
#include "model/replay.hpp"
#include "play/player.hpp"
#include "support/shell.hpp"

#include <motes/motes.h>
#include <motes/presets.hpp>

#include <gmock/gmock.h>

#include <iomanip>
#include <sstream>

namespace motes::test {
namespace {

std::uint64_t hash_through_c(const char* preset) {
    motes_effect* effect = nullptr;
    motes_world* world = nullptr;
    motes_instance instance{};
    motes_play_options options{};
    options.struct_size = sizeof(options);
    options.has_seed = true;
    options.seed = 7;
    EXPECT_EQ(motes_effect_load_preset(preset, &effect, nullptr), MOTES_OK);
    EXPECT_EQ(motes_world_create(nullptr, &world, nullptr), MOTES_OK);
    EXPECT_EQ(motes_world_play(world, effect, &options, &instance, nullptr), MOTES_OK);
    for (int i = 0; i < 90; ++i) EXPECT_EQ(motes_world_step(world), MOTES_OK);
    const std::uint64_t hash = motes_world_hash(world);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    return hash;
}

void expect_at_each_thread_count(const std::string& arguments, std::uint64_t hash) {
    std::ostringstream hex;
    hex << std::hex << std::setw(16) << std::setfill('0') << hash;
    for (int threads = 1; threads <= 8; ++threads) {
        std::ostringstream command;
        command << shell_word(MOTES_PROGRAM) << " simulate " << arguments << " --seed 7 --threads "
                << threads;
        EXPECT_THAT(run_shell(".", command.str()).out, testing::HasSubstr(hex.str()));
    }
}

TEST(OneHash, InThePlayerTheEditorTheBakerTheCommandLineAndTheCApi) {
    for (const char* preset : {"fireworks", "rain"}) {
        SCOPED_TRACE(preset);
        const CompiledEffect effect = *load_preset(preset);
        const std::uint64_t expected = hash_through_c(preset);

        cli::Player player({*cli::Entry::open_preset(preset)}, 7, {64, 64}, nullptr);
        for (int frame = 0; frame < 216; ++frame) player.advance(1.0 / 144);
        EXPECT_EQ(player.world().hash(), expected);

        editor::Replay replay({effect, 7});
        replay.seek(120, HUGE_VAL);
        replay.seek(90, HUGE_VAL);
        EXPECT_EQ(replay.world().hash(), expected);

        bake::PreSimulation simulation({effect, {.seed = 7}});
        simulation.run_to(1.5);
        EXPECT_EQ(simulation.world().hash(), expected);

        expect_at_each_thread_count(preset + std::string(" --time 1.5"), expected);
    }
}

TEST(OneHash, WhenThreadsShareAnEmitterThatCollidesAndHasChildren) {
    int shared = 0;
    const auto run_in_turn = [&](std::size_t count, const auto& task) {
        ++shared;
        for (std::size_t i = 0; i < count; ++i) task(i);
    };
    World world = *World::create({.jobs = {.threads = 2, .run = run_in_turn}});
    world.play(*load_preset("rain"), {.seed = 7, .parameters = {{"amount", 40}}});
    for (int i = 0; i < 6; ++i) world.step();
    EXPECT_GT(shared, 0);
    expect_at_each_thread_count("rain --set amount=40 --time 0.1", world.hash());
}

} // namespace
} // namespace motes::test
