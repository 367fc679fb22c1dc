#include "editor/editor_window.hpp"

#include <motes/image.hpp>

namespace motes::test {
namespace {

TEST_F(EditorWindow, PastesAnEmitterAModuleAndACurveFromOneFileIntoAnother) {
    folder.write(
        "b.json",
        R"({"motes": 1, "parameters": {"heat": 2}, "emitters": [{"name": "b", "emit": {"rate": "heat"},
        "update": [{"type": "drag", "rate": 7}], "over_life": {"size": {"curve": [[0, 3], [1, 0]]}}}]})");
    folder.write("a.json", small_effect);
    ASSERT_NO_FATAL_FAILURE(edit("b.json"));
    const auto copy_then_open = [&](const char* tab, const char* control) {
        click(tab);
        point_at(control);
        xdotool("key ctrl+c ctrl+o");
        choose_file("a.json");
        ASSERT_TRUE(title_becomes("a.json") && appears("emitter a"));
    };
    const auto paste_then_go_back = [&](const char* tab, const char* control) {
        click(tab);
        point_at(control);
        xdotool("key ctrl+v");
        save();
        xdotool("key ctrl+o");
        choose_file("b.json");
        ASSERT_TRUE(title_becomes("b.json") && goes("emitter a") && appears("emitter b"));
    };
    copy_then_open("Modules", "emitters[0].update[0] title");
    paste_then_go_back("Emit", "picture");
    copy_then_open("Over life", "emitters[0].over_life.size caption");
    paste_then_go_back("Over life", "emitters[0].over_life.alpha caption");
    copy_then_open("Emit", "emitter b");
    paste_then_go_back("Emit", "picture");
    EXPECT_EQ(saved_at("emitters[0].update[0].rate"), 7);
    EXPECT_EQ(saved_at("emitters[0].over_life.alpha.curve[0][1]"), 3);
    EXPECT_EQ(saved_at("emitters[1].update[0].rate"), 7);
    EXPECT_EQ(saved_at("parameters.heat"), 2);
}

TEST_F(EditorWindow, TheLargeViewShowsSeveralCurvesAndADragOfATangentBendsOnlyItsOwn) {
    write_effect(
        "a.json",
        R"({"over_life": {"size": {"curve": [[0, 0], [0.5, 1], [1, 1]]}, "alpha": {"curve": [[0, 1], [1, 0]]}}})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    click("Over life");
    click("emitters[0].over_life.size large");
    EXPECT_TRUE(appears("curves emitters[0].over_life.alpha.curve[1]"));
    const std::string key = "curves emitters[0].over_life.size.curve[1]";
    click(key);
    drag(key + " out", "0 20");
    save();
    EXPECT_LT(saved_at("emitters[0].over_life.size.curve[1][2].out"), -0.5);
    EXPECT_THAT(saved(), HasSubstr(R"("alpha": {"curve": [[0, 1], [1, 0]]})"));
    xdotool("mousemove " + place_of(key) + " click --repeat 4 4");
    EXPECT_TRUE(goes("curves emitters[0].over_life.alpha.curve[1]"));
}

TEST_F(EditorWindow, DragsInTheTimelineSetADelayADurationAndABurst) {
    write_effect(
        "a.json",
        R"({"name": "a", "duration": 2, "emit": {"bursts": [{"time": 0.2}]}, "start": {"size": 0.1}})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    enter("length", "5");
    ASSERT_TRUE(eventually([&] {
        return std::abs(x_of("bar a end") - x_of("timeline") + width_of("timeline") / 10) < 3;
    }));
    const std::string a_second = std::to_string(width_of("timeline") / 5) + " 0";
    for (const char* part : {"bar a burst 0", "bar a end", "bar a"}) {
        drag(part, a_second);
        save();
    }
    EXPECT_NEAR(saved_at("emitters[0].emit.bursts[0].time"), 1.2, 0.05);
    EXPECT_NEAR(saved_at("emitters[0].duration"), 3, 0.05);
    EXPECT_NEAR(saved_at("emitters[0].delay"), 1, 0.05);
}

TEST_F(EditorWindow, GizmosMoveTurnAndScaleAnEmitterAndMoveABeamsEnd) {
    write_effect(
        "a.json",
        R"({"emit": {"bursts": [{}]}, "start": {"size": 0.05}, "draw": {"type": "beam", "beam": {"from": [-1, -1, 0], "to": [1, 1, 0]}}})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    drag("handle emitters[0].draw.beam.to", "0 20");
    click("gizmo target");
    click("target Emitter");
    ASSERT_TRUE(goes("target Emitter"));
    drag("move x", "30 10");
    click("Turn");
    drag("turn y", "30 0");
    click("Scale");
    drag("scale y", "0 -30");
    save();
    EXPECT_LT(saved_at("emitters[0].draw.beam.to[1]"), 1);
    EXPECT_GT(saved_at("emitters[0].transform.position[0]"), 0);
    EXPECT_EQ(saved_at("emitters[0].transform.position[1]"), 0);
    EXPECT_GT(saved_at("emitters[0].transform.rotation[1]"), 10);
    EXPECT_EQ(saved_at("emitters[0].transform.scale[0]"), 1);
    EXPECT_GT(saved_at("emitters[0].transform.scale[1]"), 1.2);
}

TEST_F(EditorWindow, ADragInTheTreeReordersAndATemplateCanBeAChild) {
    write_effect(
        "a.json",
        R"({"name": "a", "delay": 1}, {"name": "b", "delay": 2}, {"name": "c", "delay": 3})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    ASSERT_TRUE(appears("emitter c"));
    xdotool("mousemove " + place_of("emitter a") + " mousedown 1 mousemove " +
            place_of("emitter c"));
    ASSERT_TRUE(appears("drop on c"));
    xdotool("mouseup 1");
    save();
    EXPECT_EQ(saved_at("emitters[2].delay"), 1);
    xdotool("key alt+Up");
    save();
    EXPECT_EQ(saved_at("emitters[1].delay"), 1);
    click("Edit");
    click("Add a child…");
    click("template Sparks");
    EXPECT_TRUE(appears("death child sparks"));
}

TEST_F(EditorWindow, CollideOffersAFloorAndHasCheckboxesForItselfAndItsLayers) {
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    click("Modules");
    click("Add module");
    click("Collide");
    click("Add a floor");
    ASSERT_TRUE(goes("Add a floor"));
    click("emitters[0].update[0] With the game");
    click("emitters[0].update[0].layers 1");
    click("emitters[0].update[0].enabled");
    ASSERT_TRUE(goes("emitters[0].update[0].layers 1"));
    save();
    EXPECT_THAT(saved(), HasSubstr(R"("layers": 16777213, "enabled": false)"));
    EXPECT_THAT(saved(), HasSubstr(R"("plane")"));
    enter("search", "zzz");
    EXPECT_TRUE(appears("nothing found"));
}

TEST_F(EditorWindow, PanelsComeBackAsTheyWereDragged) {
    folder.write("a.json", small_effect);
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    ASSERT_TRUE(appears("tree edge"));
    const int wider = x_of("tree edge") + 60;
    drag("tree edge", "60 0");
    ASSERT_TRUE(eventually([&] { return x_of("tree edge") == wider; }));
    xdotool("key ctrl+q");
    ASSERT_TRUE(eventually([&] { return program->status().has_value(); }));
    EXPECT_EQ(program->status(), 0) << errors();
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    ASSERT_TRUE(appears("tree edge"));
    EXPECT_EQ(x_of("tree edge"), wider);
}

TEST_F(EditorWindow, AnExportHasTheBytesThatTheBakeCommandGives) {
    write_effect(
        "a.json",
        R"({"emit": {"bursts": [{"count": 9}]}, "start": {"life": 1.5, "speed": 1, "spread": 90, "size": 0.4}})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    xdotool("key ctrl+e");
    enter("export frames", "4*4");
    enter("export width", "32");
    enter("export height", "32");
    click("export power of two");
    click("export premultiplied");
    EXPECT_TRUE(appears("framing box"));
    click("Export");
    choose_file("sheet");
    ASSERT_TRUE(appears("notice"));
    ASSERT_EQ(
        run_shell(
            folder.path(),
            shell_word(MOTES_PROGRAM) +
                " bake a.json -o baked.png --frames 16 --size 32x32 --power-of-two --premultiplied")
            .status,
        0);
    EXPECT_EQ(decode_image(contents_of(folder.path() / "sheet.png"))->width, 128U);
    EXPECT_TRUE(contents_of(folder.path() / "sheet.png") ==
                contents_of(folder.path() / "baked.png"));
    EXPECT_THAT(contents_of(folder.path() / "sheet.json"), HasSubstr(R"("fps": 10.66)"));
}

TEST_F(EditorWindow, WorkCanBeSavedWhereTheSystemHasNoDialog) {
    folder.write("bin/zenity", "#!/bin/sh\nexit 127\n");
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    xdotool("key ctrl+shift+s");
    enter("file name", "b");
    EXPECT_TRUE(title_becomes("b.json"));
}

TEST_F(EditorWindow, TheRealDialogOpensAFile) {
    std::filesystem::remove(folder.path() / "bin/zenity");
    folder.write("b $(x).json", small_effect);
    ASSERT_NO_FATAL_FAILURE(edit("smoke"));
    xdotool("key ctrl+o");
    std::string dialog;
    ASSERT_TRUE(eventually([&] {
        return !(dialog = xdotool("search --onlyvisible --name 'Open an effect'")).empty();
    }));
    xdotool("windowfocus --sync " + dialog);
    type((folder.path() / "b $(x).json").string());
    // The dialog takes Enter only once it has looked for the file.
    EXPECT_TRUE(
        eventually([&] { return xdotool("key Return").empty() && title() == "b $(x).json"; }));
}

} // namespace
} // namespace motes::test
