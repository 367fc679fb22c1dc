#include "editor/editor_window.hpp"

#include <motes/image.hpp>
#include <motes/presets.hpp>

#include <algorithm>

namespace motes::test {
namespace {

TEST_F(EditorWindow, OpensAPresetChangesAValueDragsAKeyUndoesAndSaves) {
    const std::string key = "emitters[0].over_life.size.curve[0]";
    ASSERT_NO_FATAL_FAILURE(edit(""));
    enter("preset search", "smoke");
    ASSERT_TRUE(goes("preset bouncing_sparks"));
    click("preset smoke");
    ASSERT_TRUE(title_becomes("smoke"));
    enter("emitters[0].delay", "0.25");
    find("over_life size");
    drag(key, "20 -15");
    xdotool("key ctrl+s");
    choose_file("a");
    ASSERT_TRUE(title_becomes("a.json"));

    EffectText expected =
        *EffectText::parse(std::string(std::ranges::find(presets(), "smoke", &Preset::name)->text));
    const JsonValue dragged = *EffectText::parse(saved())->root().find(key);
    for (const std::size_t part : {0, 1}) {
        EXPECT_GT(dragged.children[part].as_number(),
                  expected.root().find(key)->children[part].as_number());
    }
    xdotool("key ctrl+z");
    save();
    ASSERT_TRUE(expected.set("emitters[0].delay", JsonValue::number(0.25)));
    EXPECT_EQ(saved(), expected.text());
}

TEST_F(EditorWindow, ADragTurnsAKeysTangentsAndAnotherKeepsThem) {
    const std::string key = "emitters[0].over_life.size.curve[1]";
    write_effect(
        "a.json",
        R"({"over_life": {"size": {"curve": [[0, 0, "in"], [0.5, 1, {"in": 0, "out": 0}], [1, 0]]}}})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    find("over_life size");
    click(key);
    drag(key + " out", "0 -15");
    save();
    const JsonValue tangents = *EffectText::parse(saved())->root().find(key + "[2]");
    EXPECT_GT(tangents.find("out")->as_number(), 0.5);
    EXPECT_EQ(tangents.find("in")->text, tangents.find("out")->text);

    drag(key, "-20 10");
    save();
    const JsonValue moved = *EffectText::parse(saved())->root().find(key);
    EXPECT_LT(moved.children[0].as_number(), 0.5);
    EXPECT_TRUE(moved.children[2] == tangents);
    EXPECT_NE(saved().find(R"([0, 0, "in"])"), std::string::npos);
}

TEST_F(EditorWindow, EditedTextKeepsItsEmoji) {
    const std::string old = "🔥 \uE000 é";
    folder.write("a.json", R"({"motes": 1, "description": ")" + old + R"(", "emitters": [{}]})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    click("Effect and colliders");
    click("description");
    xdotool("key ctrl+a ctrl+c End ctrl+v");
    type("!");
    xdotool("key Return");
    save();
    EXPECT_EQ(EffectText::parse(saved())->root().find("description")->text, old + old + "!");
}

TEST_F(EditorWindow, AnUnboundedEmitterIsNamedAndCanBeMended) {
    write_effect("a.json",
                 R"({"name": "a", "emit": {"rate": 400}, "start": {"size": 0.01, "speed": 1,
        "spread": 90}, "on": [{"event": "birth", "spawn": "a", "count": 5}]})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    ASSERT_TRUE(appears("unbounded"));
    enter(rate, "0");
    EXPECT_TRUE(goes("unbounded"));
}

TEST_F(EditorWindow, AWarningLeadsToItsField) {
    folder.write("a.json", R"({"motes": 1, "emitters": [{},
        {"shape": {"type": "cone", "angle": 80}, "start": {"speed": 1}}]})");
    ASSERT_NO_FATAL_FAILURE(edit("a.json"));
    click("Show the field");
    find("emitters[1].shape.angle");
}

TEST_F(EditorWindow, WorkIsOfferedBackAfterAKill) {
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    ASSERT_TRUE(eventually([&] { return copies().find(with_rate("25")) != std::string::npos; }));
    ASSERT_EQ(kill(std::stoi(xdotool("getwindowpid " + window)), SIGKILL), 0);
    ASSERT_TRUE(eventually(
        [&] { return program->status() && xdotool("search --name 'motes edit$'").empty(); }));
    EXPECT_EQ(saved(), small_effect);

    ASSERT_NO_FATAL_FAILURE(edit(""));
    click("Recover");
    save();
    EXPECT_EQ(saved(), with_rate("25"));
    EXPECT_EQ(copies(), "");
}

TEST_F(EditorWindow, AsksBeforeAReloadOrAQuitLosesEditsAndKeepsOffABrokenFile) {
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    folder.write("a.json", "{ broken");
    ASSERT_TRUE(appears("disk error"));
    xdotool("key ctrl+s");
    click("OK");
    EXPECT_EQ(saved(), "{ broken");

    folder.write("a.json", with_rate("99"));
    click("Keep my edits");
    xdotool("key ctrl+q");
    click("Cancel");
    ASSERT_TRUE(goes("Cancel"));
    EXPECT_EQ(saved(), with_rate("99"));
    xdotool("key ctrl+q");
    click("Save");
    ASSERT_TRUE(eventually([&] { return program->status().has_value(); }));
    EXPECT_EQ(program->status(), 0);
    EXPECT_EQ(saved(), with_rate("25"));
}

TEST_F(EditorWindow, AnExpressionShowsItsErrorAsItIsTypedCompletesNamesAndTakesLines) {
    ASSERT_NO_FATAL_FAILURE(edit_small_effect());
    click(rate + " form");
    click("Expression");
    ASSERT_TRUE(appears(rate + " terms"));
    click(rate);
    xdotool("key ctrl+End");
    type(" *");
    EXPECT_TRUE(appears(rate + " error"));
    xdotool("key Return");
    type("sq");
    click("completion sqrt(x)");
    ASSERT_TRUE(goes("completion sqrt(x)"));
    type("tim");
    ASSERT_TRUE(appears("completion time"));
    xdotool("key Tab");
    type(")");
    EXPECT_TRUE(goes(rate + " error"));
    save();
    EXPECT_EQ(saved(), with_rate(R"json("25 *\nsqrt(time)")json"));
}

TEST_F(EditorWindow, ABadFileIsRefusedBeforeAWindowOpens) {
    folder.write("a.json", "{\"motes\": 1, \"emiters\": []}");
    expect_refusal("edit a.json", 1, "a.json:1:14:");
}

} // namespace
} // namespace motes::test
