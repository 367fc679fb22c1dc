#include "editor/editing.hpp"
#include "model/birth_box.hpp"
#include "model/outlines.hpp"
#include "model/preferences.hpp"
#include "model/preview.hpp"
#include "model/recovery.hpp"
#include "model/values.hpp"

#include <motes/bake.hpp>
#include <motes/effect_file.hpp>
#include <motes/image.hpp>
#include <motes/presets.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

namespace motes::editor {
namespace {

void collect_numbers(const JsonValue& value, const std::string& path,
                     std::vector<std::string>& paths) {
    if (value.type == JsonValue::Type::number) paths.push_back(path);
    for (std::size_t i = 0; i < value.children.size(); ++i) {
        const JsonValue& child = value.children[i];
        collect_numbers(
            child, child.key.empty() ? element_path(path, i) : member_path(path, child.key), paths);
    }
}

TEST(EffectText, SettingAnyNumberOfAnyPresetChangesOnlyItsOwnBytes) {
    for (const Preset& preset : presets()) {
        const EffectText first = *EffectText::parse(std::string(preset.text));
        std::vector<std::string> paths;
        collect_numbers(first.root(), "", paths);
        for (const std::string& path : paths) {
            EffectText text = first;
            ASSERT_TRUE(text.set(path, JsonValue::number(987654)));
            std::string bytes = text.text();
            ASSERT_EQ(bytes.replace(bytes.find("987654"), 6, first.root().find(path)->text),
                      preset.text);
        }
    }
}

TEST(EffectText, MembersAndElementsComeAndGoWithoutTouchingOtherLines) {
    const std::string first = "{\n  \"a\": [\n    // one\n    1, // uno\n    2\n  ],\n  \"b\": { "
                              "\"c\": [[0, 1], /* x */ [1, 0]] } // end\n}";
    const auto edited = [&](const auto& edit) {
        EffectText text = *EffectText::parse(first);
        EXPECT_TRUE(edit(text));
        return text.text();
    };
    EXPECT_THAT(edited([](EffectText& text) { return text.set("n.m", json("3")); }),
                HasSubstr("  ],\n  \"n\": { \"m\": 3 },\n  \"b\""));
    EXPECT_THAT(edited([](EffectText& text) { return text.move("a", 0, 1); }),
                HasSubstr("[\n    2,\n    // one\n    1 // uno\n  ]"));
    EXPECT_THAT(edited([](EffectText& text) { return text.erase("a[1]"); }),
                HasSubstr("1 // uno\n  ]"));
    EXPECT_THAT(
        edited([](EffectText& text) { return text.set("b.c", json("[[0, 1], [1, 0], [2, 2]]")); }),
        HasSubstr("[[0, 1], /* x */ [1, 0], [2, 2]] } // end"));
    EXPECT_EQ(
        edited([](EffectText& text) { return text.set("b.d", json("1")) && text.erase("b.d"); }),
        first);
    EXPECT_EQ(edited([](EffectText& text) {
                  return !text.set("a[2]", json("1")) && !text.erase("z") &&
                         !text.move("a", 0, 2) && !text.append("b", json("1")) &&
                         !text.set("b.c[0][0]", JsonValue::number(NAN)) &&
                         !text.set("b", JsonValue::string("\xff"));
              }),
              first);
}

TEST_F(Editing, EveryShapeModuleAndColliderCanBeAddedFromItsDescriptionAlone) {
    for (const std::string path : {"emitters[0].shape", "emitters[0].update", "colliders"}) {
        const FieldInfo& field = *(path == "colliders" ? format() : emitter_format())
                                      .find(path.substr(path.find('.') + 1));
        const FieldInfo& typed = field.kind == FieldInfo::Kind::list ? field.fields[0] : field;
        EXPECT_GE(typed.fields.size(), 5U);
        for (const FieldInfo& type : typed.fields) {
            Document document = Document::blank(3);
            EXPECT_TRUE(document.change("add", [&](EffectText& text) {
                return &typed == &field
                           ? set_type(text, path, typed, type.name)
                           : text.append(path, initial_value(typed, text, path, type.name));
            }));
            EXPECT_FALSE(document.error()) << type.name << ": " << document.error()->text();
        }
    }
}

TEST_F(Editing, EveryValueOfAnEmitterTakesEveryForm) {
    for (const char* section : {"emit", "start", "over_life"}) {
        for (const FieldInfo& field : emitter_format().find(section)->fields) {
            if (field.kind != FieldInfo::Kind::value) continue;
            Document document = Document::blank(3);
            JsonValue value = field.initial.value_or(plain_constant(field));
            for (const Form form :
                 {Form::range, Form::expression, Form::curve, Form::choice, Form::constant}) {
                value = in_form(value, form, field);
                EXPECT_EQ(form_of(value), form);
                EXPECT_TRUE(set_field(
                    document, member_path(member_path("emitters[0]", section), field.name), value));
                EXPECT_FALSE(document.error()) << field.name << ": " << document.error()->text();
            }
        }
    }
}

TEST_F(Editing, AChoiceBringsWhatItNeedsAndDropsWhatItVoidsInOneStep) {
    Document document = open(untidy);
    set(document, "emitters[0].draw", R"({"aspect": 2, "texture": "builtin:star"})");
    set(document, "emitters[0].draw.type", R"("trail")", true);
    EXPECT_TRUE(*document.text().root().find("emitters[0].draw") ==
                json(R"({"texture": "builtin:star", "type": "trail"})"));
    for (const char* event : {R"("hit")", R"("flight")", R"("birth")"}) {
        set(document, "emitters[0].on[0].event", event, true);
        EXPECT_FALSE(document.error()) << event;
    }
    set(document, "emitters[0].draw.type", R"("mesh")", true);
    EXPECT_EQ(document.effect().source().emitters[0].draw.mesh, "builtin:cube");
    for (int i = 0; i < 6; ++i) document.undo();
    EXPECT_EQ(document.text().text(), untidy);
}

TEST_F(Editing, RulesFollowTheirEmitterWhenItMovesIsRenamedOrIsRemoved) {
    Document document = open(untidy);
    const auto rules = [&] { return document.effect().source().emitters.back().on; };
    EXPECT_TRUE(document.change("move", [](EffectText& text) { return move_emitter(text, 1, 0); }));
    EXPECT_EQ(document.effect().find_emitter(rules().at(0).spawn), 0U);
    EXPECT_TRUE(
        document.change("name", [](EffectText& text) { return rename_emitter(text, 0, "пепел"); }));
    EXPECT_EQ(rules().at(0).spawn, "пепел");
    EXPECT_FALSE(
        document.change("name", [](EffectText& text) { return rename_emitter(text, 1, "пепел"); }));
    EXPECT_TRUE(
        document.change("remove", [](EffectText& text) { return remove_emitter(text, 0); }));
    EXPECT_TRUE(rules().empty());
    EXPECT_THAT(document.text().text(), HasSubstr("// first, with a ] in it"));
}

TEST_F(Editing, ADragIsOneStep) {
    Document document = open(untidy);
    for (int i = 0; i < 5; ++i) EXPECT_TRUE(set_field(document, rate, JsonValue::number(i)));
    document.undo();
    EXPECT_EQ(document.text().text(), untidy);
}

TEST_F(Editing, SavingElsewhereKeepsPathsRightThroughUndo) {
    const fs::path image = folder.write("one/画/a.png", *encode_png({1, 1, {0, 0, 0, 255}}));
    Document document = open(
        R"({"motes": 1, "emitters": [{"shape": {"type": "image", "file": "画/a.png"}, "draw": {"texture": "画/a.png"}}]})",
        "one/a.json");
    set(document, rate, "5");
    fs::create_directory(folder.path() / "two");
    ASSERT_TRUE(document.save_as(folder.path() / "two/b.json"));
    EXPECT_EQ(Document::open(document.file())->effect().source().emitters[0].draw.texture,
              "../one/画/a.png");
    document.undo();
    EXPECT_FALSE(document.error());
    EXPECT_TRUE(fs::equivalent(
        document.folder() / document.effect().source().emitters[0].draw.texture, image));
}

TEST_F(Editing, APathWithBackslashesLeadsToTheFileThatPlays) {
    const fs::path image = folder.write("one/art/a.png", *encode_png({1, 1, {0, 0, 0, 255}}));
    Document document =
        open(R"({"motes": 1, "emitters": [{"draw": {"texture": "art\\a.png"}}]})", "one/a.json");
    EXPECT_TRUE(fs::equivalent(asset_files(document.text(), document.folder()).at(0), image));
    ASSERT_TRUE(document.save_as(folder.path() / "b.json"));
    EXPECT_EQ(document.effect().source().emitters[0].draw.texture, "one/art/a.png");
}

TEST_F(Editing, NeitherASaveNorAnExportReplacesAFileThatTheEffectCameFrom) {
    const std::string png = *encode_png({1, 1, {255, 255, 255, 255}});
    const std::string config = R"({"lifetime": {"min": 1, "max": 1}, "behaviors": [
        {"type": "textureRandom", "config": {"textures": ["a.png", "b.png"]}}]})";
    for (const char* name : {"a.png", "b.png"}) folder.write(name, png);
    Document document =
        *Document::from_draft(Document::open(folder.write("p.json", config))->draft());
    for (const char* name : {"p.json", "b.png"})
        EXPECT_THAT(document.save_as(folder.path() / name).error().message,
                    HasSubstr("reads this"));
    ASSERT_TRUE(document.save_as(folder.path() / "own.json"));
    std::filesystem::create_symlink("own.json", folder.path() / "own.gif");
    const bake::Take take{*document.for_export(document.effect())};
    for (const char* name : {"a.png", "own.gif"}) {
        const auto baked = bake::write_frames(take, {.frames = 1}, folder.path() / name);
        ASSERT_FALSE(baked);
        EXPECT_THAT(baked.error().message, HasSubstr("reads this"));
    }
    EXPECT_EQ(contents_of(folder.path() / "p.json"), config);
    EXPECT_EQ(contents_of(folder.path() / "b.png"), png);
}

TEST_F(Editing, ASaveReplacesNeitherANestedEffectNorItsFiles) {
    const std::string inner = R"({"motes": 1, "emitters": [{"draw": {"texture": "a.png"}}]})";
    folder.write("parts/a.png", *encode_png({1, 1, {255, 255, 255, 255}}));
    folder.write("parts/inner.json", inner);
    Document document = open_emitters(R"({"effect": "parts/inner.json"})");
    for (const char* name : {"parts/inner.json", "parts/a.png"})
        EXPECT_THAT(document.save_as(folder.path() / name).error().message,
                    HasSubstr("reads this"));
    EXPECT_EQ(contents_of(folder.path() / "parts/inner.json"), inner);
    EXPECT_TRUE(document.save());
}

TEST_F(Editing, AFailedSaveKeepsTheOldFileAndTheEdits) {
    Document document = open(untidy);
    set(document, rate, "5");
    EXPECT_FALSE(document.save_as(folder.path() / "missing/b.json"));
    // The disk is full after 16 bytes.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{16, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Status saved = document.save();
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_FALSE(saved);
    EXPECT_EQ(contents_of(file), untidy);
    EXPECT_TRUE(document.modified());

    EXPECT_TRUE(document.save());
    EXPECT_THAT(contents_of(file), HasSubstr(R"("rate": 5,)"));
}

TEST_F(Editing, AChangeOnDiskReloadsUnlessThereAreEditsAndIsNotWrittenOverUnasked) {
    const auto with_rate = [](const std::string& number) {
        return R"({"motes": 1, "emitters": [{"emit": {"rate": )" + number + "}}]}";
    };
    Document document = open(with_rate("1"));
    folder.write(file, with_rate("2"));
    document.check_disk();
    EXPECT_EQ(document.text().text(), with_rate("2"));
    set(document, rate, "3");
    folder.write(file, with_rate("4"));
    EXPECT_FALSE(document.save());
    document.check_disk();
    EXPECT_EQ(document.disk(), Disk::changed);
    document.reload();
    EXPECT_FALSE(document.modified());
    document.undo();
    EXPECT_EQ(document.text().text(), with_rate("3"));

    folder.write(file, with_rate("oops"));
    document.keep_edits();
    EXPECT_FALSE(document.save());
    EXPECT_EQ(document.disk_error().line, 1U);
    EXPECT_EQ(contents_of(file), with_rate("oops"));
    EXPECT_FALSE(Document::open(file));
}

TEST_F(Editing, AnotherToolsFileOpensAsACopy) {
    const auto document = Document::open(MOTES_SOURCE_DIR "/tests/import/files/jet_xml.plist");
    ASSERT_TRUE(document) << document.error().text();
    EXPECT_TRUE(document->file().empty());
    EXPECT_EQ(document->effect().source().dimensions, 2U);
}

TEST_F(Editing, OnlyACopyWhoseEditorHasGoneIsOfferedBackEvenIfItIsInvalid) {
    Document document = open(untidy);
    set(document, rate, R"("1 +")");
    {
        Recovery running(folder.path());
        ASSERT_TRUE(running.keep(document.draft()));
        EXPECT_FALSE(Recovery::find_abandoned(folder.path()));
    }
    const auto found = Recovery::find_abandoned(folder.path());
    ASSERT_TRUE(found);
    Document recovered = *Document::from_draft(*found->read());
    EXPECT_EQ(recovered.text().text(), document.text().text());
    EXPECT_EQ(recovered.error()->field, rate);
    recovered.undo();
    EXPECT_EQ(recovered.text().text(), untidy);
}

TEST_F(Editing, RecentFilesComeBackLatestFirst) {
    Preferences preferences;
    for (const char* name : {"/a", "/б", "/a"}) preferences.add_recent(name);
    ASSERT_TRUE(preferences.save(folder.path()));
    EXPECT_THAT(Preferences::load(folder.path()).recent, testing::ElementsAre("/a", "/б"));
}

TEST_F(Editing, ScrubbingEitherWayAndEditingGiveTheExactFrame) {
    Document document = *Document::from_preset("fountain");
    Preview preview(document);
    const auto hash_at = [&](int frame) {
        preview.go_to(frame);
        do preview.update(document, 0);
        while (preview.replay().frame() != frame);
        return preview.replay().world().hash(preview.replay().instance());
    };
    const auto stepped = [&](int steps) {
        World world;
        const Instance instance = world.play(document.effect(), {.seed = 1});
        for (int i = 0; i < steps; ++i) world.step();
        return world.hash(instance);
    };
    for (int i = 0; i < 20; ++i) preview.update(document, 0.007);
    for (const int frame : {90, 31, 32, 0, 60}) EXPECT_EQ(hash_at(frame), stepped(frame)) << frame;
    const std::uint64_t before = hash_at(60);
    set(document, rate, "77");
    EXPECT_EQ(hash_at(preview.frame()), stepped(60));
    EXPECT_NE(stepped(60), before);

    preview.setup.solo = {emitter_names(document.text())[0]};
    hash_at(60);
    EXPECT_EQ(preview.take().effect.source().emitters.back().draw.type, DrawType::none);
}

TEST_F(Editing, TheProfileCountsEachEmitterAtEachFrame) {
    const Document document = open(
        R"({"motes": 1, "emitters": [{"emit": {"bursts": [{"count": 5}]}, "start": {"life": 0.25},
        "on": [{"event": "death", "spawn": "1", "count": 2}]}, {}]})");
    Profile profile;
    profile.restart({document.effect()}, {}, 30);
    while (profile.work(0)) {
    }
    EXPECT_EQ(profile.tracks()[0].live[10], 5);
    EXPECT_EQ(profile.tracks()[1].live[10], 0);
    EXPECT_EQ(profile.tracks()[1].live[30], 10);
}

TEST_F(Editing, AShapeWithNoOutlineGetsABoxRoundItsBirths) {
    const Document document = open(R"({"motes": 1, "parameters": {"wide": 4}, "emitters": [
        {"shape": {"type": "mesh", "file": "builtin:cube", "scale": ["wide", 2, 1]}, "start": {"speed": 99}}, {}]})");
    BirthBox box;
    const std::vector<Polyline> edges = box.edges(document.effect().source(), 0, {});
    ASSERT_EQ(edges.size(), 12U);
    for (const Polyline& edge : edges) {
        EXPECT_NEAR(std::abs(edge[0].x), 2, 1e-4);
        EXPECT_NEAR(std::abs(edge[0].y), 1, 1e-4);
        EXPECT_NEAR(std::abs(edge[0].z), 0.5, 1e-4);
    }
    EXPECT_TRUE(box.edges(document.effect().source(), 1, {}).empty());
}

TEST_F(Editing, AnOutlineLiesOnItsShapeAndAHandleSetsItsField) {
    const Document document = open(
        R"({"motes": 1, "emitters": [{"shape": {"type": "disc", "radius": 2}, "start": {"position": [0, 1, 0]}}]})");
    const Outlines outlines = outlines_of(document.text(), 0);
    for (const glm::vec3 point : outlines.shape.at(0)) {
        EXPECT_NEAR(std::hypot(point.x, point.z), 2, 1e-5);
        EXPECT_EQ(point.y, 1);
    }
    EXPECT_EQ(value_at(outlines.handles.at(0), {0.52F, 3, 0}, 0.1), json("[0.5, 3, 0]"));
    EXPECT_EQ(outlines.handles.at(1).path, "emitters[0].shape.radius");
    EXPECT_EQ(value_at(outlines.handles[1], {-3, 1, 5}, 0.1), json("3"));
}

} // namespace
} // namespace motes::editor
