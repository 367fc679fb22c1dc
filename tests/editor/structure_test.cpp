#include "editor/editing.hpp"
#include "model/clipboard.hpp"
#include "model/emitter_colors.hpp"
#include "model/names.hpp"
#include "model/templates.hpp"
#include "model/tree.hpp"

#include <motes/image.hpp>
#include <motes/world.hpp>

namespace motes::editor {
namespace {

using testing::ElementsAre;

const std::string family = R"({"name": "ash"}, {"name": "fire", "effect": "sparks"},
    {"name": "rocket", "emit": {"rate": "9 * heat"}, // Up it goes.
     "on": [{"event": "death", "spawn": "ash", "count": 3}]})";
const std::string heat = R"("parameters": {"heat": 2, "unused": 1}, )";

std::vector<std::string> outline_of(const Document& document) {
    std::vector<std::string> lines;
    for (const TreeRow& row : emitter_tree(document))
        lines.push_back(std::string(row.depth, '-') + (row.nested ? "nested" : row.name));
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    return lines;
}

std::uint64_t hash_after_a_second(const Document& document) {
    World world;
    world.play(document.effect(), {.seed = 1});
    for (int step = 0; step < 60; ++step) world.step();
    return world.hash();
}

TEST_F(Editing, ChildrenAndNestedEmittersLieUnderTheirParentsEvenInACycle) {
    EXPECT_THAT(outline_of(open_emitters(family, heat)),
                ElementsAre("fire", "-nested", "rocket", "-ash"));
    EXPECT_THAT(
        outline_of(open_emitters(
            R"({"on": [{"event": "death", "spawn": "1"}]}, {"on": [{"event": "death", "spawn": "0"}]})")),
        ElementsAre("0", "-1"));
}

TEST_F(Editing, AChildTakesItsEmissionFromItsParentAndGetsItBack) {
    Document document =
        open_emitters(R"({"name": "a"}, {"name": "b", "emit": {"bursts": [{"count": 7}]}})");
    const auto edit = [&](const Edit& change) { return checked_edit(document, "edit", change); };
    ASSERT_TRUE(edit([](EffectText& text) { return make_child(text, 1, 0); }));
    EXPECT_TRUE(has(
        document, "emitters",
        R"([{"name": "a", "on": [{"event": "death", "spawn": "b", "count": 7}]}, {"name": "b"}])"));
    EXPECT_FALSE(edit([](EffectText& text) { return make_child(text, 0, 1); }));
    ASSERT_TRUE(edit([](EffectText& text) { return remove_with_children(text, 0); }));
    EXPECT_TRUE(has(document, "emitters", "[]"));
    document.undo();
    ASSERT_TRUE(edit([](EffectText& text) { return make_root(text, 1); }));
    EXPECT_TRUE(has(document, "", contents_of(file)));
}

TEST_F(Editing, ACopiedEmitterBringsItsChildrenParametersAndCommentsUnderFreeNames) {
    const std::string clip = copy_emitter(open_emitters(family, heat), 2);
    Document other = open_emitters(R"({"name": "ash"})");
    ASSERT_EQ(paste_target_of(clip, 0), "emitters");
    ASSERT_TRUE(paste_emitters(other, clip, 1));
    EXPECT_THAT(outline_of(other), ElementsAre("ash", "rocket", "-ash 2"));
    EXPECT_TRUE(has(other, "parameters", R"({"heat": 2})"));
    EXPECT_THAT(other.text().text(), HasSubstr("// Up it goes."));
}

TEST_F(Editing, APastedPathLeadsToTheSameFileFromAnotherFolder) {
    folder.write("one/a.png", *encode_png({1, 1, {0, 0, 0, 255}}));
    const Document from = open(
        R"({"motes": 1, "emitters": [{"draw": {"texture": "a.png", "material": {"layers": [{"type": "mask", "texture": "a.png"}]}}}]})",
        "one/a.json");
    Document to = open(R"({"motes": 1, "emitters": [{}]})", "two/b.json");
    ASSERT_TRUE(paste_emitters(to, copy_emitter(from, 0), 1));
    const std::string layer = copy_field(from, "emitters[0].draw.material.layers[0]");
    ASSERT_TRUE(paste_field(to, paste_target_of(layer, 0), layer));
    EXPECT_TRUE(has(to, "emitters[1].draw.texture", R"("../one/a.png")"));
    EXPECT_TRUE(has(to, "emitters[0].draw.material.layers[0].texture", R"("../one/a.png")"));
}

TEST_F(Editing, APastedModuleOrCurveGetsWhatItNeedsInAnEffectOfOtherDimensions) {
    const Document from =
        open_emitters(R"({"update": [{"type": "gravity", "acceleration": [0, "-heat"]}],
        "over_life": {"color": {"curve": [[0, "#f80"], [1, "#0000"]]}}})",
                      R"("dimensions": 2, )" + heat);
    Document to = open_emitters("{}");
    const std::string module = copy_field(from, "emitters[0].update[0]");
    ASSERT_TRUE(paste_field(to, paste_target_of(module, 0), module));
    EXPECT_TRUE(has(to, "emitters[0].update[0].acceleration", R"([0, "-heat", 0])"));
    const std::string gradient = copy_field(from, "emitters[0].over_life.color");
    EXPECT_EQ(gradient, R"({"curve": [[0, "#f80"], [1, "#0000"]]})");
    ASSERT_TRUE(paste_field(to, "emitters[0].start.color", gradient));
    EXPECT_TRUE(has(to, "emitters[0].duration", "2"));
    EXPECT_FALSE(paste_field(to, "emitters[0].start.size", gradient));
}

TEST_F(Editing, WhatIsNoPartOfAnEffectIsRefusedAndChangesNothing) {
    Document document = open(untidy);
    for (const char* clip :
         {"", "hello world", "[[]]", "null", R"({"emitters": 3})", R"({"emitters": [7]})",
          R"({"emitters": {"a.b": {}}})", R"({"curve": [1]})", R"({"emit": {"rate": "nope"}})",
          R"({"start": {"attributes": {"a.b": 1, "": 2}}})",
          R"({"parameters": {"a[": 1}, "value": {"curve": {"x.y": "a"}}})",
          R"({"on": {"spawn": []}, "name": 3})"}) {
        EXPECT_FALSE(paste_emitters(document, clip, 0)) << clip;
        EXPECT_FALSE(paste_field(document, rate, clip)) << clip;
        EXPECT_FALSE(paste_field(document, "emitters[1].update", clip)) << clip;
        EXPECT_EQ(document.text().text(), untidy) << clip;
    }
}

TEST(EmitterTemplates, EachPlaysIn2DAnd3DAloneOrAsAChildWithNoWarning) {
    for (const EmitterTemplate& one : emitter_templates()) {
        for (const std::uint32_t dimensions : {2U, 3U}) {
            Document document = Document::blank(dimensions);
            ASSERT_TRUE(paste_emitters(document, effect_with(one, dimensions), 0)) << one.name;
            ASSERT_TRUE(paste_emitters(document, effect_with(one, dimensions), 2, 0)) << one.name;
            EXPECT_TRUE(document.effect().warnings().empty()) << one.name;
            EXPECT_FALSE(lacks_floor(document.text()));
            World world;
            const Instance instance = world.play(document.effect());
            world.advance(one.best_seconds);
            EXPECT_GT(world.counts(instance, 0).live, 0U) << one.name;
        }
    }
}

TEST_F(Editing, RenamingOrRemovingAParameterOfAnyPresetLeavesItPlayingTheSame) {
    for (const Preset& preset : presets()) {
        Document document = *Document::from_preset(preset.name);
        const EffectText first = document.text();
        if (elements_of(first, "parameters").empty()) continue;
        const std::string name = elements_of(first, "parameters")[0].key;
        const std::uint64_t hash = hash_after_a_second(document);
        ASSERT_TRUE(rename_named(document, "parameters", name, "other_name")) << preset.name;
        EXPECT_EQ(hash_after_a_second(document), hash) << preset.name;
        ASSERT_TRUE(rename_named(document, "parameters", "other_name", name));
        EXPECT_EQ(document.text().text(), first.text());
        EXPECT_TRUE(remove_named(document, "parameters", name)) << preset.name;
    }
}

TEST_F(Editing, ARenamedParameterLeavesPartsFunctionsAndEasesOfItsNameAlone) {
    Document document = open_emitters(
        R"json({"over_life": {"size": {"curve": [[0, "x", "step"], [1, "step(x, position.x) * step"]], "ease": "step", "over": "x"}}})json",
        R"("parameters": {"x": 1, "step": -2}, )");
    ASSERT_TRUE(rename_named(document, "parameters", "x", "wide"));
    ASSERT_TRUE(remove_named(document, "parameters", "step"));
    EXPECT_TRUE(has(
        document, "emitters[0].over_life.size",
        R"json({"curve": [[0, "wide", "step"], [1, "step(wide, position.x) * (-2)"]], "ease": "step", "over": "wide"})json"));
    for (const char* taken : {"position", "age", "", "a b", "a.b"})
        EXPECT_FALSE(rename_named(document, "parameters", "wide", taken)) << taken;
}

TEST(EmitterColors, StayWithTheirEmittersThroughMovesRenamesAndRemovals) {
    EmitterColors colors;
    colors.follow({"smoke", "flash", "ring"});
    const Color smoke = colors.of("smoke");
    const Color ring = colors.of("ring");
    EXPECT_NE(smoke, ring);
    colors.follow({"ring", "smoke", "flash"});
    colors.follow({"ring", "dust", "flash"});
    colors.follow({"a new one", "dust", "ring", "more"});
    EXPECT_EQ(colors.of("dust"), smoke);
    EXPECT_EQ(colors.of("ring"), ring);
    EmitterColors reopened;
    reopened.follow({"ring", "smoke", "flash"});
    EXPECT_EQ(reopened.of("smoke"), smoke);
}

} // namespace
} // namespace motes::editor
