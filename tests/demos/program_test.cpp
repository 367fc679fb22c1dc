#include "cli/screen.hpp"
#include "demos/playing.hpp"
#include "gl/picture.hpp"

#include <motes/image.hpp>

namespace demos {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

auto each_demo() {
    return testing::Values("swatter", "racer", "swarm", "starfighter", "ranger");
}

class EachDemo : public test::Program, public testing::WithParamInterface<const char*> {
protected:
    [[nodiscard]] test::Outcome offscreen(const std::string& flags,
                                          const std::string& program = MOTES_PROGRAM) const {
        return test::run_shell(folder.path(), "env -u DISPLAY -u WAYLAND_DISPLAY " +
                                                  test::shell_word(program) + " " + GetParam() +
                                                  " --size 160x90 --screenshot a.png " + flags);
    }
};

INSTANTIATE_TEST_SUITE_P(Of, EachDemo, each_demo(), [](const auto& each) { return each.param; });

TEST_P(EachDemo, PlaysTheSameAtAnyFrameRateAndDrawingChangesNothing) {
    Assets assets(assets_of(GetParam()));
    const auto play = [&](int rate, std::uint64_t seed) {
        Stage stage(assets, find_demo(GetParam())->start({assets, seed}));
        start_autoplay(stage);
        for (int frame = 0; frame < 10 * rate; ++frame) {
            stage.advance(1.0 / rate);
            if (frame % 50 == 0) std::ignore = stage.frame({160, 90});
        }
        return std::tuple(game_on(stage).score(), stage.steps(), stage.peak_particles(),
                          stage.scene().world().hash());
    };
    const auto usual = play(60, 1);
    EXPECT_GT(std::get<0>(usual), 0);
    EXPECT_EQ(play(30, 1), usual);
    EXPECT_EQ(play(144, 1), usual);
    EXPECT_NE(play(60, 2), usual);
}

TEST_P(EachDemo, RunsOffscreenFromAnInstalledTreeAndPrintsOneLine) {
    fs::create_directories(folder.path() / "é p/bin");
    fs::create_directories(folder.path() / "é p/share/motes/demos");
    fs::copy(MOTES_PROGRAM, folder.path() / "é p/bin");
    fs::copy(assets_of(GetParam()), folder.path() / "é p/share/motes/demos" / GetParam());
    const test::Outcome outcome = offscreen("--seconds 0.5 --seed 3", "é p/bin/motes-demo");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, testing::MatchesRegex(
                                 std::string(R"(\{"demo": ")") + GetParam() +
                                 R"(", "seconds": 0.5, "state": "[a-z]+", "score": 0, )"
                                 R"("peak_particles": [0-9]+, "seed": 3, "hash": "[0-9a-f]+"\}.)"));
    const Result<Image> picture = decode_image(test::contents_of(folder.path() / "a.png"));
    ASSERT_TRUE(picture);
    EXPECT_GT(test::box_where(*picture, [](test::Pixel pixel) { return pixel[1] > 100; }).width(),
              40);
}

TEST_P(EachDemo, NamesAnyAssetThatIsMissingOrBrokenBeforeItStarts) {
    fs::copy(assets_of(GetParam()), folder.path());
    const auto failure = [&] {
        Assets assets(folder.path().string());
        return Stage(assets, find_demo(GetParam())->start({assets})).status().error().text();
    };
    for (const fs::directory_entry& original : fs::directory_iterator(assets_of(GetParam()))) {
        const std::string name = original.path().filename().string();
        folder.write(name, "broken");
        EXPECT_THAT(failure(), HasSubstr(name));
        fs::remove(folder.path() / name);
        EXPECT_THAT(failure(), HasSubstr(name));
        fs::copy(original, folder.path());
    }
    const test::Outcome outcome = offscreen("--assets nowhere");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("nowhere/"));
}

using DemoProgram = test::Program;

TEST_F(DemoProgram, ListsTheFiveAndRefusesAWrongCall) {
    std::vector<std::string> names;
    for (const std::string& line : test::split(output_of("")))
        names.push_back(line.substr(0, line.find(' ')));
    EXPECT_THAT(names, testing::ElementsAre("swatter", "racer", "swarm", "starfighter", "ranger"));
    expect_refusal("pong", 2, "no demo 'pong'");
    expect_refusal("swarm --colour", 2, "no option '--colour'");
    expect_refusal("swarm --seed", 2, "--seed needs a value");
    expect_refusal("swarm --seconds nan", 2, "--seconds takes a number");
    expect_refusal("swarm --count 0", 2, "--count takes a number");
    expect_refusal("swarm --size 0x9", 2, "--size takes");
    expect_refusal("racer --count 5", 2, "racer takes no --count");
}

TEST(SwarmPicture, AfterimagesFadeToTheEndAndAreAsLongAtAnyFrameRate) {
    const auto middle_after = [](std::uint64_t steps, double rate) {
        Assets assets(assets_of("swarm"));
        Stage stage(assets, find_demo("swarm")->start({assets, 1, 1}));
        // A flash of white in the middle, which ends with the tenth step.
        Actor& flash = stage.scene().spawn();
        flash.add<SpriteComponent>(assets.texture("builtin:white"),
                                   SpriteStyle{.size = {100, 100}});
        stage.bot = [&](Input&) {
            if (stage.steps() == 10) flash.remove();
        };
        stage.step_limit = 10 + steps;
        return test::pixel_at(*run_offscreen(stage, {64, 36}, {rate}), 32, 18);
    };
    // Eight bits that are rounded in each step would stay at 5.
    for (const int steps : {10, 60}) {
        const auto faded = static_cast<int>(std::lround(255 * std::pow(232 / 255.0, steps)));
        for (const double rate : {30, 60, 144}) {
            EXPECT_THAT(middle_after(steps, rate), test::looks_like({faded, faded, faded, 255}))
                << steps << " steps at " << rate;
        }
    }
}

/// The window fills the display, and its title has the game's state and score.
class DemoWindow : public test::OnScreen {
protected:
    void play(const std::string& demo) {
        start_server("320x180");
        start_program(demo + " --size 320x180 --fps 15 --seed 1 >result", " - motes$");
    }

    bool comes_to_show(const std::string& text) {
        return test::eventually([&] { return title().find(text) != std::string::npos; });
    }

    bool has_scored() { return title().find("score 0") == std::string::npos; }

    /// Gives the line that the program prints.
    std::string quit() {
        xdotool("key Escape");
        EXPECT_TRUE(test::eventually([&] { return program->status().has_value(); }));
        EXPECT_EQ(program->status(), 0) << errors();
        return test::contents_of(folder.path() / "result");
    }
};

TEST_F(DemoWindow, SwatterScoresByClicksAndRestarts) {
    play("swatter");
    std::string clicks;
    for (int x = 20; x < 320; x += 20)
        clicks.append("mousemove ").append(std::to_string(x)).append(" 80 click --delay 0 1 ");
    EXPECT_TRUE(test::eventually([&] { return xdotool(clicks), has_scored(); }));
    xdotool("key r");
    EXPECT_TRUE(comes_to_show("score 0"));
    EXPECT_THAT(quit(), HasSubstr(R"("demo": "swatter")"));
}

TEST_F(DemoWindow, RacerDrivesByTheArrowKeys) {
    play("racer");
    EXPECT_EQ(title(), "racer: ready, score 0");
    xdotool("keydown Up");
    EXPECT_TRUE(comes_to_show("playing"));
    xdotool("keyup Up key r");
    EXPECT_TRUE(comes_to_show("ready"));
    EXPECT_THAT(quit(), HasSubstr(R"("state": "ready")"));
}

TEST_F(DemoWindow, SwarmGathersAtThePointerInAResizedWindow) {
    play("swarm");
    // The screen is then 160 by 90, and the first ring is three quarters of the way across it.
    xdotool("windowsize --sync " + window + " 160 180");
    xdotool("mousemove --window " + window + " 120 90 mousedown 1");
    EXPECT_TRUE(comes_to_show("score 1"));
    EXPECT_THAT(quit(), HasSubstr(R"("score": 1,)"));
}

TEST_F(DemoWindow, StarfighterLaunchesAndShoots) {
    play("starfighter");
    xdotool("mousemove 160 90 click 1");
    EXPECT_TRUE(comes_to_show("playing"));
    // It turns and fires blindly, in as many battles as it takes.
    xdotool("keydown k keydown a");
    EXPECT_TRUE(test::eventually([&] { return has_scored() || (xdotool("key Return"), false); }));
    EXPECT_THAT(quit(), HasSubstr(R"("demo": "starfighter")"));
}

TEST_F(DemoWindow, RangerShootsTheMonsterAheadByThePointerAndByAKey) {
    play("ranger");
    xdotool("mousemove 160 90 mousedown 1");
    EXPECT_TRUE(test::eventually([&] { return has_scored(); }));
    xdotool("mouseup 1 key r");
    EXPECT_TRUE(comes_to_show("score 0"));
    xdotool("keydown space");
    EXPECT_TRUE(test::eventually([&] { return has_scored(); }));
    EXPECT_THAT(quit(), testing::Not(HasSubstr(R"("score": 0,)")));
}

} // namespace
} // namespace demos
