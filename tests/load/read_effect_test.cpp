#include "core/compile/compile.hpp"
#include "load/samples.hpp"
#include "support/scratch_folder.hpp"

#include <motes/effect_file.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace motes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string with_start(const std::string& fields) {
    return "{\n  \"motes\": 1,\n  \"emitters\": [{ \"start\": {\n    " + fields + "\n  } }]\n}\n";
}

std::string error_of(const std::string& text) {
    const auto effect = read_effect(text, {.file = "fx.json"});
    return effect ? "no error" : effect.error().text();
}

TEST(ReadEffect, MisspeltFieldHasItsPlace) {
    const auto effect = read_effect(with_start(R"("sped": 2)"), {.file = "fx.json"});
    ASSERT_FALSE(effect);
    EXPECT_EQ(effect.error().text(), "fx.json:4:5: unknown field 'sped'; did you mean 'speed'?");
    EXPECT_EQ(effect.error().field, "emitters[0].start.sped");
}

TEST(ReadEffect, RepeatedFieldHasItsPlace) {
    EXPECT_EQ(error_of(with_start("\"life\": 1,\n  \"life\": 2")),
              "fx.json:5:3: the field 'life' is repeated; it is first given on line 4");
}

TEST(ReadEffect, MistypedFieldHasItsPlace) {
    EXPECT_EQ(error_of(with_start(R"("life": true)")),
              "fx.json:4:13: 'life' must be a number or an expression, not true");
    EXPECT_THAT(error_of(with_start(R"("life": [1, 2])")), StartsWith("fx.json:4:13: "));
    EXPECT_THAT(error_of(with_start(R"("size": "#fff")")), StartsWith("fx.json:4:13: "));
}

TEST(ReadEffect, BadExpressionHasThePlaceOfItsFault) {
    EXPECT_THAT(error_of(with_start(R"("size": "1 + * 2")")), StartsWith("fx.json:4:18: "));
    const std::string unknown =
        error_of(with_start(R"("size": { "min": 0, "max": "2 *\u0020sped" })"));
    EXPECT_THAT(unknown, StartsWith("fx.json:4:42: "));
    EXPECT_THAT(unknown, HasSubstr("'sped'; did you mean 'speed'?"));
    EXPECT_THAT(error_of(with_start(R"("size": { "curve": [[0, 1]], "over": "1 + x" })")),
                StartsWith("fx.json:4:47: "));
}

TEST(ReadEffect, AWordInPlaceOfAColourIsToldHowToWriteOne) {
    EXPECT_THAT(error_of(with_start(R"("color": "red")")), HasSubstr("a colour as '#ff8800'"));
    EXPECT_THAT(error_of(with_start(R"("color": "tnt", "attributes": {"tint": "#f00"})")),
                HasSubstr("did you mean 'tint'?"));
}

TEST(ReadEffect, AnExpressionMayStartWithAColour) {
    EXPECT_EQ(error_of(with_start(R"("color": "#f00 * 2")")), "no error");
    EXPECT_THAT(error_of(with_start(R"("color": "#f0 * 2")")), HasSubstr("'#f0' is not a colour"));
}

TEST(ReadEffect, LaterVersionHasItsPlace) {
    EXPECT_EQ(error_of("{ \"layers\": [],\n  \"motes\": 2 }"),
              "fx.json:2:12: the file has format version 2, and this motes reads up to version 1; "
              "update motes");
}

TEST(ReadEffect, EachTruncationIsAnErrorWhereTheFileEnds) {
    const std::string text = *read_file(test::sample("version_1.json"));
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    for (std::size_t size = 0; size <= text.rfind('}'); ++size) {
        const bool inside_character = (text[size] & 0xc0) == 0x80;
        const auto effect = read_effect(text.substr(0, size));
        ASSERT_FALSE(effect) << size;
        ASSERT_THAT(effect.error().message,
                    HasSubstr(inside_character ? "UTF-8" : "the file ends"));
        ASSERT_EQ(effect.error().line, line);
        ASSERT_EQ(effect.error().column, inside_character ? column - 1 : column);
        if (!inside_character) ++column;
        if (text[size] == '\n') {
            ++line;
            column = 1;
        }
    }
}

TEST(ReadEffect, AsksOnceAboutEachTextureThatIsNotBuiltIn) {
    std::vector<std::string> asked;
    const auto check = [&](const std::string& source) -> Status {
        asked.push_back(source);
        if (source.starts_with("data:")) return Error{"not an image"};
        return {};
    };
    const auto effect = read_effect(R"({"motes": 1, "emitters": [{},
{"draw": {"texture": "a.png"}}, {"draw": {"texture": "a.png"}},
{"draw": {"texture": "data:;base64,AA"}}]})",
                                    {.file = "fx/fire.json", .check_texture = check});
    EXPECT_THAT(asked, ElementsAre("fx/a.png", "data:;base64,AA"));
    ASSERT_FALSE(effect);
    EXPECT_EQ(effect.error().text(), "fx/fire.json:3:22: not an image");
}

TEST(LoadEffect, MissingTextureHasItsPlace) {
    const test::ScratchFolder folder;
    const auto file = folder.path() / "fx.json";
    ASSERT_TRUE(
        write_file(file, "{\"motes\": 1, \"emitters\": [\n{\"draw\": {\"texture\": \"a.png\"}}]}"));
    EXPECT_THAT(load_effect(file).error().text(),
                StartsWith(file.string() + ":2:22: the texture '" +
                           (folder.path() / "a.png").string() + "' does not exist"));
    ASSERT_TRUE(write_file(folder.path() / "a.png", ""));
    EXPECT_EQ(load_effect(file)->source().folder, folder.path());
}

TEST(LoadEffect, AMissingTextureWithTheNameOfABuiltInOneSuggestsThat) {
    const test::ScratchFolder folder;
    const auto file = folder.path() / "fx.json";
    ASSERT_TRUE(write_file(file, R"({"motes": 1, "emitters": [{"draw": {"texture": "glow"}}]})"));
    EXPECT_THAT(load_effect(file).error().text(), HasSubstr("did you mean 'builtin:glow'?"));
}

TEST(Samples, AllOpen) {
    for (const std::string& text : test::valid_files())
        EXPECT_EQ(error_of(text), "no error") << text;
}

TEST(Samples, Version1KeepsItsMeaning) {
    const auto effect = load_effect(test::sample("version_1.json"));
    ASSERT_TRUE(effect) << effect.error().text();
    EXPECT_EQ(effect->source().description, "Every field · 火");
    EXPECT_EQ(effect->source().parameters.at(1), (NamedValue{"breeze", Vec3{1, 0, 0}}));
    const Emitter& read = effect->source().emitters.at(0);
    const Emitter expected{
        .name = "everything",
        .capacity = 2000,
        .delay = Value::range(0, 0.1),
        .duration = 2,
        .loop = true,
        .prewarm = 0.5F,
        .space = Space::local,
        .emit = {.rate = Value::curve({{0, "40 * heat"}, {1, 10}}, Ease::smooth),
                 .per_distance = 3,
                 .bursts =
                     {{.time = 0.25F, .count = Value::choose({5, 10}), .every = 0.5F, .times = 3}}},
        .shape = {"cone", {{"radius", 0.5}, {"angle", 20}, {"height", 1}, {"surface", true}}},
        .start = {.life = Value::range(1, 2),
                  .position = {0, "sin(time)", Value::range(-1, 1)},
                  .direction = "outward",
                  .spread = 15,
                  .speed = "2 + mass",
                  .velocity = {0, 0.1, 0},
                  .inherit_velocity = 0.5,
                  .size = 0.05,
                  .rotation = "random(0, 360)",
                  .spin = -90,
                  .color = Value::range("#f808", Color{4, 2, 0, 1}),
                  .attributes = {{"mass", Value::range(1, 3)}}},
        .update = read.update,
        .over_life = {.size = Value::curve({{0, 0}, {0.2F, Value::range(1, 2)}, {1, 0}}, Ease::out),
                      .color =
                          Value::curve({{0, "tint"}, {10, "#ff300080"}}, Ease::linear, "speed"),
                      .alpha = Value::curve({{0, 1}, {0.5F, 0.5}}, Ease::step),
                      .spin = Value::curve({{0, 1}, {1, 0}}, Ease::in),
                      .rotation = Value::curve({{0, 0}, {1, 90}})},
        .draw = {.texture = "builtin:glow",
                 .blend = {BlendFactor::source_alpha, BlendFactor::one, true},
                 .size_unit = SizeUnit::pixels,
                 .aspect = 2}};
    EXPECT_TRUE(read == expected);
    EXPECT_EQ(read.update.at(9), (Module{"set", {{"attribute", "mass"}, {"value", "mass + dt"}}}));
    EXPECT_EQ(effect->source().emitters.at(1).draw.type, DrawType::none);
    EXPECT_EQ(effect->source().colliders.at(0).id, 9007199254740993U);
    const Emitter& gameplay = effect->source().emitters.at(7);
    EXPECT_EQ(gameplay.on, (std::vector<Rule>{{.event = Trigger::hit,
                                               .spawn = "everything",
                                               .count = 2,
                                               .inherit_velocity = 0.5,
                                               .along_normal = true},
                                              {.event = Trigger::flight,
                                               .spawn = "1",
                                               .rate = 3,
                                               .per_distance = 4,
                                               .inherit_color = true,
                                               .inherit_size = true}}));
    EXPECT_EQ(gameplay.report, (Report{true, true}));
}

TEST(Samples, LooksOpenWhole) {
    const Effect effect = load_effect(test::sample("version_1_looks.json"))->source();
    EXPECT_EQ(effect.emitters[0].fade_out, 0.25F);
    EXPECT_EQ(effect.emitters[0].emit.min_detail, 0.5F);
    const Flipbook grid{
        .columns = 4, .rows = 4, .frames = 14, .cycles = 2, .start = 1, .blend = true};
    const Flipbook atlas{.atlas = {{0, 0, 0.5F, 1}, {0.5F, 0.25F, 0.5F, 0.75F}},
                         .play = Playback::rate,
                         .rate = 12,
                         .loop = false};
    const std::vector<Draw> draws{
        {.texture = "builtin:billow",
         .width = 2,
         .height = 3,
         .pivot{0, 0.5},
         .facing = Facing::velocity,
         .stretch = 0.1,
         .flipbook = grid,
         .additive = 0.5,
         .erosion = 0.2,
         .erosion_edge = 0.3F,
         .softness = 0.4F,
         .lighting = 0.6F,
         .layer = -2,
         .order = Order::depth},
        {.type = DrawType::mesh,
         .depth = 2,
         .axis{1, 0, 0},
         .angles{10, 20, 30},
         .mesh = "builtin:rock",
         .flipbook = atlas,
         .solid = false},
        {.type = DrawType::ribbon,
         .facing = Facing::flat,
         .ribbon{.width = "1 - along", .color = 0.5, .tile_length = 2, .strand = "id % 2"},
         .scroll{1, 0},
         .tiles{2, 1},
         .order = Order::newest_first},
        {.type = DrawType::trail,
         .facing = Facing::axis,
         .ribbon{.seconds = 0.25F, .points = 5},
         .distortion = 0.1F},
        {.type = DrawType::disc, .facing = Facing::fixed}};
    for (std::size_t i = 0; i < draws.size(); ++i)
        EXPECT_EQ(effect.emitters.at(i).draw, draws[i]) << i;
}

TEST(Samples, HaveEachShapeModuleAndSetting) {
    std::set<std::string> used;
    const auto note = [&](const auto& given) {
        used.insert(given.type);
        for (const NamedValue& setting : given.settings)
            used.insert(given.type + '.' + setting.name);
    };
    for (const auto& entry : std::filesystem::directory_iterator(test::sample(""))) {
        const Effect effect = load_effect(entry.path())->source();
        for (const Emitter& emitter : effect.emitters) {
            note(emitter.shape);
            std::ranges::for_each(emitter.update, note);
        }
        std::ranges::for_each(effect.colliders, note);
    }
    const detail::Catalog& catalog = detail::catalog();
    for (const auto& kinds : {catalog.shapes, catalog.modules, catalog.colliders}) {
        for (const detail::Kind* kind : kinds) {
            const std::string type(kind->name);
            EXPECT_TRUE(used.contains(type)) << type;
            for (const detail::Field* field : kind->fields) {
                const std::string name = type + '.' + std::string(field->name);
                EXPECT_TRUE(used.contains(name)) << name;
            }
        }
    }
}

TEST(Presets, AreTheFilesOfTheEffectsFolderInOrder) {
    const auto folder = std::filesystem::path(MOTES_SOURCE_DIR) / "effects";
    for (const Preset& preset : presets()) {
        EXPECT_EQ(preset.text, *read_file(folder / (std::string(preset.name) + ".json")));
        EXPECT_TRUE(load_preset(preset.name));
    }
    EXPECT_TRUE(std::ranges::is_sorted(presets(), {}, &Preset::name));
    EXPECT_EQ(load_preset("frie").error().text(), "unknown preset 'frie'; did you mean 'fire'?");
}

} // namespace
} // namespace motes
