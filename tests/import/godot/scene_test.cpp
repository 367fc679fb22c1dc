#include "import/godot/test_base.hpp"

#include <motes/input_files.hpp>

#include <set>

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class GodotScene : public GodotTest {
protected:
    static std::string still_node(const std::string& parent = {}, const std::string& lines = {}) {
        return godot_node("CPUParticles2D", "P", parent,
                          "amount = 1 | gravity = Vector2(0, 0) | " + lines);
    }

    static std::string instance_of(const std::string& path, int copies = 1) {
        std::string text = "[ext_resource type=\"PackedScene\" path=\"" + path + "\" id=1] | " +
                           godot_node("Node2D", "Root", "");
        for (int i = 0; i < copies; ++i)
            text += "[node name=\"I" + std::to_string(i) +
                    "\" parent=\".\" instance=ExtResource(1)] | ";
        return text;
    }

    /// The animation is 2 s long, and does not play by itself.
    static std::string animated(const std::string& path, const std::string& keys,
                                const std::string& node, const std::string& more = {}) {
        return godot_scene(
            4,
            sub_resource("Animation", 1,
                         "length = 2.0 | tracks/0/type = \"value\" | tracks/0/path = NodePath(\"" +
                             path + "\") | tracks/0/keys = {" + keys + "} | " + more) +
                sub_resource("AnimationLibrary", 2, "_data = {&\"go\": SubResource(1)}") +
                godot_node("Node2D", "Root", "") + godot_node("Node2D", "Arm", ".") +
                still_node("Arm", node) +
                godot_node("AnimationPlayer", "Player", ".",
                           "libraries = {\"\": SubResource(2)} | " +
                               std::string(path.ends_with("emitting") ? "" : "autoplay = \"go\"")));
    }
};

TEST_F(GodotScene, AnInstanceIsPlacedAndOverridden) {
    write("project.godot", "");
    write("fx/spark.tscn",
          godot_scene(4, godot_node("Node2D", "Spark", "", "position = Vector2(99, 99)") +
                             still_node(".", "position = Vector2(10, 0) | lifetime = 3.0")));
    file_name = "levels/effect.tscn";
    const std::string scene =
        godot_scene(4, instance_of("res://fx/spark.tscn", 2) +
                           "position = Vector2(0, 5) | rotation = 1.5708 | [node name=\"P\" "
                           "parent=\"I1\"] | lifetime = 7.0");
    const Effect effect = import_bytes(scene).effect.source();
    ASSERT_EQ(effect.emitters.size(), 2);
    EXPECT_EQ(effect.emitters[0].name, "I0 P");
    EXPECT_EQ(effect.emitters[0].start.life, Value(3));
    EXPECT_EQ(effect.emitters[1].start.life, Value(7));
    EXPECT_EQ(effect.emitters[1].transform.rotation, Value(-90));
    EXPECT_NEAR(effect.emitters[1].transform.position.parts.at(1).number, -15, 1e-3);
    EXPECT_THAT(input_files(effect), testing::Contains(fs::canonical(folder / "fx/spark.tscn")));
}

TEST_F(GodotScene, AnAnimationStartsAndStopsAnEmitter) {
    const std::string keys =
        R"("times": PackedFloat32Array(0.5, 1), "update": 1, "values": [true, false])";
    const std::string once =
        animated("Arm/P:emitting", keys, "emitting = false | amount = 100 | lifetime = 10.0");
    EXPECT_EQ(play_scene(once, 0.4).size(), 0);
    EXPECT_EQ(play_scene(once, 5).size(), 5);
    EXPECT_EQ(
        play_scene(animated("Arm/P:emitting", keys,
                            "emitting = false | amount = 100 | lifetime = 10.0", "loop_mode = 1"),
                   5.2)
            .size(),
        15);
}

TEST_F(GodotScene, AnAnimationMovesAndTintsFromAbove) {
    const std::string moved =
        animated("Arm:position",
                 R"("times": PackedFloat32Array(0, 2), "values": [Vector2(0, 0), Vector2(8, 4)])",
                 "local_coords = true | lifetime = 9.0 | speed_scale = 2.0");
    EXPECT_THAT(play_scene(moved, 1).at(0), is_at(4, -2));
    const std::string faded = animated(
        "Arm:modulate",
        R"("times": PackedFloat32Array(0, 2), "values": [Color(1, 1, 1, 1), Color(1, 1, 1, 0)])",
        "");
    EXPECT_EQ(first_emitter(faded).over_life.alpha,
              Value::curve({{0, 1}, {2, 0}}, Ease::linear, "time"));
}

TEST_F(GodotScene, NothingIsDroppedInSilence) {
    EXPECT_THAT(warnings_in(godot_scene(4, still_node("", "wobble = 3") +
                                               godot_node("Sprite2D", "S", "."))),
                ElementsAre(HasSubstr("left out: 1 Sprite2D"),
                            HasSubstr(":5:10: 'P': 'wobble' is not supported")));
    EXPECT_THAT(
        warnings_in(animated("Arm/P:spread",
                             R"("times": PackedFloat32Array(0, 1), "values": [1.0, 2.0])", "")),
        ElementsAre(HasSubstr("'P', motion: the animation of 'spread' is not supported")));
}

TEST_F(GodotScene, AProcessMaterialIsAnEffectByItself) {
    file_name = "fall.tres";
    EXPECT_NEAR(
        play_scene(with_lines("[gd_resource type=\"ParticlesMaterial\" format=2] | [resource]"),
                   0.5)
            .at(0)
            .position.y,
        -9.8 / 8, 0.01);
    EXPECT_THAT(error_of(with_lines("[gd_resource type=\"Curve\" format=3] | [resource]")),
                HasSubstr("is a 'Curve', and no effect"));
}

TEST_F(GodotScene, TextReadsAsPeopleSaveIt) {
    const std::string clean =
        godot_scene(4, still_node("", "lifetime = 4.0 | draw_order = 215832976"));
    std::string saved =
        "\xEF\xBB\xBF; a note\n" + clean +
        "metadata/a = Array[ExtResource(\"1\")]([&\"x\", ^\"y\", inf_neg, -inf, nan])\n"
        "metadata/b = Dictionary[int, String]({1: \"two\nlines \\\" ]\"})\n"
        "\"metadata/c d\" = Object(InputEventKey,\"on\":false,\"script\":null)\n";
    for (std::size_t at = 0; (at = saved.find('\n', at)) != std::string::npos; at += 2)
        saved.insert(at, "\r");
    EXPECT_EQ(import_bytes(saved).effect.source(), import_bytes(clean).effect.source());
}

TEST_F(GodotScene, AnErrorSaysWhereAndWhy) {
    const auto error = [&](const std::string& lines) {
        return error_of(godot_scene(4, still_node("", lines)));
    };
    EXPECT_THAT(error("lifetime = \"long\""), HasSubstr(":5:12: 'lifetime' must be a number"));
    EXPECT_THAT(error("lifetime = 1,5"), HasSubstr(":5:13: expected NAME = VALUE"));
    EXPECT_THAT(error("lifetime = nan"), HasSubstr("a finite number"));
    EXPECT_THAT(error("color = Color(1, 1"), HasSubstr("cut short"));
    EXPECT_THAT(error("texture = SubResource(4)"), HasSubstr("no SubResource with the id '4'"));
    EXPECT_THAT(error("a = " + std::string(100, '[')), HasSubstr("nest deeper"));
    EXPECT_THAT(error_of(godot_scene(4, godot_node("Node", "N", ""))),
                HasSubstr("no particle node"));
    EXPECT_THAT(error_of("RSRC\1\2\3"), HasSubstr("choose Save As with the extension .tscn"));
    EXPECT_THAT(error_of("[gd_scene format=1]"), HasSubstr("Godot 2"));
}

TEST_F(GodotScene, ScenesThatMultiplyOrCircleAreRefused) {
    write("0.tscn", godot_scene(4, still_node()));
    for (int i = 1; i < 12; ++i)
        write(std::to_string(i) + ".tscn",
              godot_scene(4, instance_of("res://" + std::to_string(i - 1) + ".tscn", 10)));
    EXPECT_THAT(error_of(godot_scene(4, instance_of("res://11.tscn"))),
                HasSubstr("past the limit"));
    EXPECT_THAT(error_of(godot_scene(4, instance_of("res://effect.tscn"))),
                HasSubstr("instances itself"));
}

TEST_F(GodotScene, NoReferenceLeavesTheProject) {
    write("secret.png", plain_png(3, 3, red));
    write("game/project.godot", "");
    fs::create_symlink(folder / "secret.png", folder / "game/link.png");
    fs::create_directory_symlink(folder, folder / "game/up");
    file_name = "game/effect.tscn";
    for (const std::string& path : std::vector<std::string>{
             "res://../secret.png", "../secret.png", "res://..\\\\secret.png", "res://link.png",
             "res://up/secret.png", (folder / "secret.png").string(),
             "res://" + (folder / "secret.png").string()}) {
        const Imported imported =
            import_bytes(godot_scene(4, "[ext_resource path=\"" + path + "\" id=1] | " +
                                            still_node("", "texture = ExtResource(1)")));
        EXPECT_EQ(imported.effect.source().emitters[0].draw.texture, "builtin:soft") << path;
        EXPECT_EQ(imported.warnings.size(), 1) << path;
    }
}

TEST_F(GodotScene, AllComesFromTheHostsReader) {
    const std::map<std::string, std::string> files{
        {"game/project.godot", ""},
        {"game/moved/Dot.png", plain_png(3, 3, red)},
        {"game/fx/a.tscn", godot_scene(4, "[ext_resource path=\"res://dot.png\" id=1] | " +
                                              still_node("", "texture = ExtResource(1)"))}};
    ImportOptions packed{.reader = [&](std::string_view path) -> Result<std::string> {
        const auto found = files.find(std::string(path));
        return found == files.end() ? Result<std::string>(Error{"not packed"}) : found->second;
    }};
    for (const auto& file : files) packed.files.push_back(file.first);
    const Result<Imported> imported = import_effect("game/fx/a.tscn", packed);
    ASSERT_TRUE(imported) << imported.error().text();
    EXPECT_EQ(imported->effect.source().emitters[0].draw.texture, "../moved/Dot.png");
}

TEST_F(GodotScene, ASearchTakesEffectsAndPassesOverLevels) {
    EXPECT_TRUE(is_foreign_effect(write("torch.tscn", godot_scene(4, still_node()))));
    EXPECT_TRUE(is_foreign_effect(
        write("torches.tscn", godot_scene(4, instance_of("res://torch.tscn", 2)))));
    EXPECT_FALSE(is_foreign_effect(
        write("level.tscn",
              godot_scene(4, instance_of("res://torch.tscn") + godot_node("TileMap", "T", ".")))));
}

TEST_F(GodotScene, ThePublishedScenesPlayAsTheirImportsDo) {
    if (godot_corpus().empty()) GTEST_SKIP() << "There is no corpus beside the checkout";
    Importer importer;
    std::size_t systems = 0;
    std::set<std::string> approximated;
    for (const fs::path& scene : scenes_under(godot_corpus())) {
        if (!importer.is_foreign_effect(scene)) continue;
        const Result<Imported> direct = importer.import_effect(scene);
        ASSERT_TRUE(direct) << direct.error().text();
        ASSERT_TRUE(save_with_textures(direct->effect.source(), folder / "saved.json")) << scene;
        const Result<Imported> saved = import_effect(folder / "saved.json");
        ASSERT_TRUE(saved) << saved.error().text();
        std::array<World, 2> worlds;
        const std::array played{worlds[0].play(direct->effect, {.seed = 1}),
                                worlds[1].play(saved->effect, {.seed = 1})};
        bool has_drawn = false;
        for (int tenth = 0; tenth < 50 && (!has_drawn || tenth < 5); ++tenth) {
            for (World& world : worlds) take_steps(world, 6);
            has_drawn = has_drawn || !worlds[0].draw_list({}).batches.empty();
            for (std::size_t i = 0; i < direct->effect.source().emitters.size(); ++i)
                ASSERT_TRUE(worlds[0].particles(played[0], i) == worlds[1].particles(played[1], i))
                    << scene;
        }
        EXPECT_TRUE(has_drawn) << scene;
        systems += direct->effect.source().emitters.size();
        for (const Error& warning : direct->warnings) {
            const std::size_t end =
                std::min(warning.message.find("', motion:"), warning.message.find("', emission:"));
            if (end != std::string::npos)
                approximated.insert(scene.string() + warning.message.substr(0, end));
        }
    }
    EXPECT_LE(approximated.size() * 10, systems);
    RecordProperty("approximated",
                   std::to_string(approximated.size()) + " of " + std::to_string(systems));
}

} // namespace
} // namespace motes::test
