#include "cli/screen.hpp"
#include "gl/picture.hpp"

#include <motes/image.hpp>
#include <motes/presets.hpp>

#include <functional>

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* in_2d = R"("dimensions": 2, )";

/// An emitter of one lasting square, which rides with the instance.
std::string square(const std::string& color, const std::string& texture = "builtin:square",
                   const std::string& position = "[0, 0, 0]") {
    return R"({"space": "local", "emit": {"bursts": [{"count": 1}]}, "start": {"life": 9999, )"
           R"("position": )" +
           position + R"(, "color": ")" + color + R"("}, "draw": {"texture": ")" + texture + "\"}}";
}

auto shows(Pixel color) {
    return [color](const Image& image) { return box_of(image, color).width() > 10; };
}

/// True for a picture in which the red pixels have their middle here, give or take a pixel.
auto red_is_at(int x, int y) {
    return [=](const Image& image) {
        const Box box = box_of(image, red);
        return std::abs(box.left + box.right - 2 * x) <= 2 &&
               std::abs(box.top + box.bottom - 2 * y) <= 2;
    };
}

/// Runs `motes play` on an X server of its own, whose screen the window fills. The middle of the
/// window is at 350, 200.
class Window : public OnScreen {
protected:
    void SetUp() override { start_server("700x400"); }

    void play(const std::string& arguments) {
        start_program("play --size 700x400 --fps 20 --screenshot shot.png " + arguments,
                      " - motes$");
    }

    /// Waits for the window to see the mouse arrive, as it does for a hand.
    void point_at(int x, int y) {
        xdotool("mousemove " + std::to_string(x) + " " + std::to_string(y));
        screenshot();
    }

    void drag(int button, int x, int y) {
        xdotool("mousedown " + std::to_string(button));
        screenshot();
        point_at(x, y);
        xdotool("mouseup " + std::to_string(button));
        screenshot();
    }

    /// Shows all the input that was sent before it.
    Image screenshot() {
        const fs::path file = folder.path() / "shot.png";
        fs::remove(file);
        xdotool("key s");
        if (!eventually([&] { return fs::exists(file) || program->status(); })) ADD_FAILURE();
        return *decode_image(contents_of(file));
    }

    template <class Condition>
    bool picture_becomes(Condition holds) {
        return eventually([&] { return holds(screenshot()); });
    }

    /// Plays a red square, small enough to move about.
    void play_small_square(const char* more) {
        write_effect("a.json", square("#f00"), more);
        ASSERT_NO_FATAL_FAILURE(play("a.json"));
        ASSERT_TRUE(picture_becomes(shows(red)));
        point_at(350, 200);
        xdotool("click --repeat 12 --delay 1 5");
    }
};

TEST_F(Window, KeysGoRoundTheGalleryAndQuit) {
    ASSERT_NO_FATAL_FAILURE(play("--bloom 0"));
    const auto all = presets();
    std::size_t first = 0;
    ASSERT_TRUE(eventually([&] {
        first = std::ranges::find(all, title(), &Preset::name) - all.begin();
        return first < all.size();
    }));
    xdotool("key Right");
    EXPECT_TRUE(title_becomes(std::string(all[(first + 1) % all.size()].name)));
    xdotool("key Left Left");
    EXPECT_TRUE(title_becomes(std::string(all[(first + all.size() - 1) % all.size()].name)));
    xdotool("key Escape");
    ASSERT_TRUE(eventually([&] { return program->status().has_value(); }));
    EXPECT_EQ(program->status(), 0);
    EXPECT_EQ(errors(), "");
}

TEST_F(Window, LTurnsBloomOnAndOff) {
    write_effect("a.json", square("#f00"), in_2d);
    ASSERT_NO_FATAL_FAILURE(play("a.json --background black"));
    const auto glows = [](const Image& image) { return pixel_at(image, 540, 200)[0] > 10; };
    xdotool("key h");
    EXPECT_TRUE(picture_becomes(std::not_fn(glows)));
    xdotool("key l");
    EXPECT_TRUE(picture_becomes(glows));
    xdotool("key l");
    EXPECT_TRUE(picture_becomes(std::not_fn(glows)));
}

TEST_F(Window, ItDrawsThroughItsPassesAgainAfterBeingMinimised) {
    write_effect("a.json", square("#f00"), in_2d);
    ASSERT_NO_FATAL_FAILURE(play("a.json --background black --bloom 1"));
    const auto glows = [](const Image& image) { return pixel_at(image, 540, 200)[0] > 10; };
    xdotool("key h");
    ASSERT_TRUE(picture_becomes(glows));
    xdotool("windowunmap --sync " + window + " sleep 0.5 windowmap --sync " + window);
    xdotool("windowfocus --sync " + window);
    EXPECT_TRUE(picture_becomes(glows));
}

TEST_F(Window, EscapeClosesAColourPickerBeforeItQuits) {
    write_effect("a.json", "{}", R"("parameters": {"tint": "#00f"}, )");
    ASSERT_NO_FATAL_FAILURE(play("a.json"));
    ASSERT_TRUE(picture_becomes(shows(blue)));
    const Box swatch = box_of(screenshot(), blue);
    const auto shows_picker = [&](const Image& image) { return box_of(image, blue) != swatch; };
    point_at(swatch.left + 8, swatch.top + 8);
    drag(1, swatch.left + 8, swatch.top + 8);
    point_at(690, 390); // Away from the swatch, whose tip is blue too.
    ASSERT_TRUE(picture_becomes(shows_picker));
    xdotool("key Escape");
    EXPECT_TRUE(picture_becomes(std::not_fn(shows_picker)));
    EXPECT_FALSE(program->status());
}

TEST_F(Window, PauseHoldsStepAdvancesAndRestartEmpties) {
    write_effect("a.json", R"({"emit": {"rate": 60}, "start": {"speed": 9, "spread": 180, )"
                           R"("color": "#f00"}, "draw": {"texture": "builtin:square"}})");
    ASSERT_NO_FATAL_FAILURE(play("a.json"));
    xdotool("key h");
    ASSERT_TRUE(picture_becomes(shows(red)));
    xdotool("key space");
    EXPECT_TRUE(title_becomes("a.json (paused)"));
    const Image held = screenshot();
    EXPECT_TRUE(screenshot() == held);
    xdotool("key n");
    EXPECT_FALSE(screenshot() == held);
    xdotool("key r");
    EXPECT_EQ(box_of(screenshot(), red), Box{});
    xdotool("key space");
    EXPECT_TRUE(picture_becomes(shows(red)));
}

TEST_F(Window, TheWheelZoomsADragPansAndFFramesAgain) {
    ASSERT_NO_FATAL_FAILURE(play_small_square(in_2d));
    // The square's edge is soft, and is measured where it is half red.
    const Box box = box_where(screenshot(), [](Pixel p) { return p[0] > 128 && p[1] < 32; });
    EXPECT_NEAR(box.height(), 0.9 * 400 / std::pow(1.15, 12), 2);
    point_at(500, 100);
    drag(1, 600, 150);
    EXPECT_TRUE(picture_becomes(red_is_at(450, 250)));
    xdotool("key h f");
    EXPECT_TRUE(picture_becomes(red_is_at(350, 200)));
}

TEST_F(Window, DraggingTheRingMovesTheEmitterAndARightDragPans) {
    ASSERT_NO_FATAL_FAILURE(play_small_square(""));
    drag(1, 500, 120);
    EXPECT_TRUE(picture_becomes(red_is_at(500, 120)));
    point_at(400, 300);
    drag(3, 430, 340);
    EXPECT_TRUE(picture_becomes(red_is_at(530, 160)));
}

TEST_F(Window, ADragOrbitsRoundTheEffect) {
    write_effect("a.json", square("#f00", "builtin:square", "[-3, 0, 0]") + ", " +
                               square("#00f", "builtin:square", "[3, 0, 0]"));
    ASSERT_NO_FATAL_FAILURE(play("a.json"));
    xdotool("key h");
    ASSERT_TRUE(picture_becomes(shows(red)));
    EXPECT_LT(box_of(screenshot(), red).right, 350);
    point_at(90, 30);
    drag(1, 604, 30); // Half a turn.
    EXPECT_GT(box_of(screenshot(), red).left, 350);
}

TEST_F(Window, ASavedFileReloadsAndABrokenOneKeepsTheLastGoodVersion) {
    write_effect("a.json", square("#f00"), in_2d);
    ASSERT_NO_FATAL_FAILURE(play("a.json"));
    xdotool("key h");
    write_effect("a.json", square("#0f0"), in_2d);
    EXPECT_TRUE(picture_becomes(shows(green)));
    const Pixel foot = pixel_at(screenshot(), 350, 384);

    folder.write("a.json", "{\"motes\": 1,\n \"emiters\": []}");
    EXPECT_TRUE(title_becomes("a.json (error)"));
    EXPECT_TRUE(eventually([&] { return errors().find("a.json:2:2:") != std::string::npos; }));
    const Image broken = screenshot();
    EXPECT_EQ(pixel_at(broken, 350, 200), green);
    EXPECT_GT(pixel_at(broken, 350, 384)[0], foot[0] + 50) << "the error's red panel";

    write_effect("new.json", square("#00f"), in_2d);
    fs::rename(folder.path() / "new.json", folder.path() / "a.json");
    EXPECT_TRUE(picture_becomes(shows(blue)));
    EXPECT_TRUE(title_becomes("a.json"));
}

TEST_F(Window, ASavedTextureReloadsAndAMissingOneIsWaitedFor) {
    folder.write("one.png", *encode_png(image_of(1, {red})));
    write_effect("a.json", square("#fff", "one.png"), in_2d);
    ASSERT_NO_FATAL_FAILURE(play("a.json"));
    EXPECT_TRUE(picture_becomes(shows(red)));
    folder.write("one.png", *encode_png(image_of(1, {green})));
    EXPECT_TRUE(picture_becomes(shows(green)));

    write_effect("a.json", square("#fff", "two.png"), in_2d);
    EXPECT_TRUE(title_becomes("a.json (error)"));
    folder.write("two.png", *encode_png(image_of(1, {blue})));
    EXPECT_TRUE(picture_becomes(shows(blue)));
}

/// Plays with SDL's driver that has no display.
class Play : public Program {
protected:
    Image last_of(int frames, const std::string& arguments) {
        const Outcome outcome =
            run_shell(folder.path(), "SDL_VIDEODRIVER=offscreen " + shell_word(MOTES_PROGRAM) +
                                         " play --size 700x400 --fps 10 --screenshot shot.png " +
                                         arguments + " --frames " + std::to_string(frames));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return *decode_image(contents_of(folder.path() / "shot.png"));
    }
};

TEST_F(Play, AnEffectThatEndsStartsAgain) {
    write_effect("a.json", R"({"emit": {"bursts": [{"count": 1}]}, "draw": {"texture": )"
                           R"("builtin:square"}, "start": {"life": 0.45, "color": "#f00"}})");
    EXPECT_EQ(pixel_at(last_of(2, "a.json"), 400, 200), red);
    EXPECT_NE(pixel_at(last_of(6, "a.json"), 400, 200), red);
    EXPECT_EQ(pixel_at(last_of(11, "a.json"), 400, 200), red);
}

TEST_F(Play, SetGoesToTheEffectsThatHaveTheParameter) {
    write_effect("a.json", square("tint"), R"("parameters": {"tint": "#f00"}, )");
    write_effect("b.json", "{}");
    EXPECT_EQ(pixel_at(last_of(2, "a.json b.json --set 'tint=#00f'"), 400, 200), blue);
    expect_refusal("play a.json b.json --set tnit=1", 2, "tnit");
}

TEST_F(Play, ABadFileIsRefusedBeforeAWindowOpens) {
    folder.write("a.json", "{\"motes\": 1, \"emiters\": []}");
    write_effect("b.json", "{}");
    expect_refusal("play b.json a.json", 1, "a.json:1:14:");
}

TEST_F(Play, NoDisplayIsAnError) {
    const Outcome outcome =
        run_shell(folder.path(),
                  "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=$PWD " +
                      shell_word(MOTES_PROGRAM) + " play --frames 1");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no display"));
}

} // namespace
} // namespace motes::test
