#include "import/unity_test_base.hpp"

#include <motes/image.hpp>
#include <motes/mesh_file.hpp>

namespace motes::test::unity {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class UnityLooks : public UnityTest {
protected:
    const Batch& batch_after(const System& system, double seconds, std::size_t index = 0) {
        world_.emplace();
        world_->play(effect(system));
        take_steps(*world_, static_cast<int>(std::lround(seconds * 60)));
        list_ = world_->draw_list({});
        return list_.batches[index];
    }

    motes::Sprite record_after(const System& system, double seconds = 1) {
        return batch_after(system, seconds).sprites()[0];
    }

    /// A system whose material has this shader and these properties, and a half clear red texture.
    System with_material(const std::string& shader, const std::string& properties,
                         const std::string& importer = "") {
        add_asset('a', "puff.png", plain_png(2, 2, {255, 0, 0, 128}), importer);
        const std::string slot = "{m_Texture: " + asset('a', 2800000) + "}";
        add_asset('b', "Puff.mat",
                  heading +
                      object(21, 2100000,
                             "m_Name: Puff, m_Shader: " + shader +
                                 ", m_SavedProperties: {m_TexEnvs: [{_MainTex: " + slot +
                                 "}, {_BaseMap: " + slot + "}], m_Floats: [" + properties + "]}"));
        return {.renderer = "m_Materials: [" + asset('b', 2100000) + "]"};
    }

private:
    std::optional<World> world_;
    DrawList list_;
};

TEST_F(UnityLooks, CurvesAreHermiteWithStepsAndWeights) {
    const auto size_at = [&](const std::string& keys, double seconds,
                             const std::string& more = "") {
        return one_after({.modules = on("Size",
                                        "curve: {minMaxState: 1, scalar: 2, maxCurve: {m_Curve: [" +
                                            keys + "]" + more + "}}")},
                         seconds)
                   .size /
               2;
    };
    EXPECT_NEAR(size_at("{time: 0, value: 0, outSlope: 2}, {time: 1, value: 1, inSlope: 0}", 1),
                0.75, 1e-3);
    EXPECT_NEAR(size_at("{time: 0, value: 0.2, outSlope: Infinity}, {time: 1, value: 1}", 1.5), 0.2,
                1e-3);
    // Halfway along the Bézier curve, the time is 3/8 × (0.8 + 2/3) + 1/8.
    EXPECT_NEAR(
        size_at("{time: 0, value: 0, weightedMode: 2, outWeight: 0.8}, {time: 1, value: 1}", 1.35),
        0.5, 0.01);
    const std::string short_ramp =
        "{time: 0, value: 0, outSlope: 2.5}, {time: 0.4, value: 1, inSlope: 2.5}";
    EXPECT_NEAR(size_at(short_ramp, 1, ", m_PostInfinity: 1"), 0.25, 1e-3);
    EXPECT_NEAR(size_at(short_ramp, 1, ", m_PostInfinity: 0"), 0.75, 1e-3);
}

TEST_F(UnityLooks, SizesMultiplyOverLifeBySpeedAndAlongEachAxis) {
    const System system{.initial = "startSpeed: 1, size3D: 1, startSize: 2, startSizeY: 6",
                        .modules =
                            on("Size", "separateAxes: 1, curve: 0.5, y: " + rising_to(4)) + ", " +
                            on("SizeBySpeed", "curve: " + rising_to(1) + ", range: {x: 0, y: 4}")};
    const Sprite sprite = sprites_at(effect(system), 1).at(0);
    EXPECT_NEAR(sprite.width, 2 * 0.5 * 0.25, 1e-3);
    EXPECT_NEAR(sprite.height, 6 * 2 * 0.25, 0.06);
}

TEST_F(UnityLooks, ABillboardTurnsClockwiseByRadians) {
    EXPECT_NEAR(one_after({.initial = "startRotation: 0.5235988",
                           .modules = on("Rotation", "curve: 0.7853982")},
                          1)
                    .rotation,
                -75, 1e-2);
    EXPECT_NEAR(
        one_after({.modules = on("Rotation", "curve: " + rising_to(6.2831853))}, 1).rotation, -90,
        0.1);
    EXPECT_NEAR(one_after({.initial = "startSpeed: 1",
                           .modules = on("RotationBySpeed", "curve: " + rising_to(6.2831853) +
                                                                ", range: {x: 0, y: 4}")},
                          1)
                    .rotation,
                -90, 0.1);
    EXPECT_NEAR(share_of(after({.initial = "startRotation: 1, randomizeRotationDirection: 0.25",
                                .emission = burst(1000)},
                               1),
                         [](const Particle& it) { return it.rotation > 0; }),
                0.25, 0.05);
}

TEST_F(UnityLooks, GradientsHaveTheirOwnTimesForColourAndAlpha) {
    const auto color_at = [&](const std::string& modules, const std::string& initial = "") {
        return one_after({.initial = initial, .modules = modules}, 0.5).color;
    };
    const auto is = [](Color c) {
        using testing::FloatNear;
        return testing::FieldsAre(FloatNear(c.r, 0.01F), FloatNear(c.g, 0.01F),
                                  FloatNear(c.b, 0.01F), FloatNear(c.a, 0.01F));
    };
    const std::string fading =
        on("Color", "gradient: " + replaced(red_to_blue, "atime1: 65535", "atime1: 32768"));
    EXPECT_THAT(color_at(fading), is({0.75F, 0, 0.25F, 0.5F}));
    EXPECT_THAT(
        color_at(on("Color", "gradient: " + replaced(red_to_blue, "ctime1", "m_Mode: 1, ctime1"))),
        is({0, 0, 1, 0}));
    EXPECT_THAT(
        color_at(fading + ", " +
                     on("ColorBySpeed", "gradient: " + red_to_blue + ", range: {x: 0, y: 2}"),
                 "startSpeed: 1"),
        is({0.38F, 0, 0.12F, 0.26F}));
    EXPECT_THAT(color_at("", "startColor: {maxColor: {rgba: 2147516671}}"), is({1, 0.5F, 0, 0.5F}));
    const System picked{.initial = "startColor: " +
                                   replaced(red_to_blue, "minMaxState: 1", "minMaxState: 4"),
                        .emission = burst(1000)};
    EXPECT_NEAR(share_of(after(picked, 1), [](const Particle& it) { return it.color.b > 0.75; }),
                0.25, 0.05);
}

TEST_F(UnityLooks, ASheetShowsTheFrameThatItsSettingsGive) {
    const auto frame = [&](const std::string& settings) {
        const TextureRect shown =
            record_after({.initial = "startSpeed: 1",
                          .modules = on("UV", "tilesX: 4, tilesY: 2, " + settings)},
                         0.6)
                .frame;
        return std::lround(shown.x * 4 + shown.y * 8);
    };
    const std::string even = "frameOverTime: " + rising_to(0.9999);
    EXPECT_EQ(frame(even), 2);
    EXPECT_EQ(frame(even + ", cycles: 2, startFrame: 0.125"), 5);
    EXPECT_EQ(frame("frameOverTime: " + rising_to(0.5) + ", startFrame: 0.25"), 3);
    EXPECT_EQ(frame("frameOverTime: 0.8"), 6);
    EXPECT_EQ(frame(even + ", animationType: 1, rowMode: 0, rowIndex: 1"), 5);
    EXPECT_EQ(frame(even + ", animationType: 1, rowMode: 1") % 4, 1);
    EXPECT_EQ(frame("timeMode: 1, speedRange: {x: 0, y: 2.5}"), 3);
    EXPECT_EQ(frame("timeMode: 2, fps: 12"), 7);
}

TEST_F(UnityLooks, SpritesAreCountedFromTheBottom) {
    add_asset('c', "sheet.png", plain_png(8, 8, red),
              "spriteMode: 2, spriteSheet: {sprites: [{internalID: 5, rect: {x: 0, y: 0, width: 8, "
              "height: 8}}, {internalID: 6, rect: {x: 2, y: 0, width: 4, height: 2}}]}");
    const System system{.modules = on("UV", "mode: 1, sprites: [{sprite: " + asset('c', 6) + "}]")};
    EXPECT_EQ(record_after(system).frame, (TextureRect{0.25F, 0.75F, 0.5F, 0.25F}));
    EXPECT_EQ(emitter(system).draw.texture, "sheet.png");
}

TEST_F(UnityLooks, AStretchedParticleTrailsBehindWithItsLeftInFront) {
    const Billboard quad =
        batch_after({.initial = "startSpeed: 2, startSize: 0.5",
                     .renderer = "m_RenderMode: 1, m_LengthScale: 3, m_VelocityScale: 0.25",
                     .transform = facing_x},
                    1)
            .billboards()[0];
    EXPECT_NEAR(quad.width, 0.5 * 3 + 2 * 0.25, 1e-3);
    EXPECT_NEAR(quad.height, 0.5, 1e-3);
    EXPECT_THAT(quad.position, is_near({1, 0, 0}, 1e-3F));
    EXPECT_NEAR(std::cos(quad.rotation), -1, 1e-3);
}

TEST_F(UnityLooks, QuadsAreAlignedToTheGroundTheWorldOrTheObject) {
    EXPECT_THAT(
        record_after(
            {.initial = "startSpeed: 1", .renderer = "m_RenderMode: 2", .transform = facing_x})
            .up,
        is_near({0, 0, -0.7071F}));
    EXPECT_THAT(record_after({.renderer = "m_RenderMode: 3", .transform = facing_x}).up,
                is_near({0, 0.7071F, 0}));
    EXPECT_THAT(record_after({.renderer = "m_RenderAlignment: 1", .transform = facing_x}).right,
                is_near({1, 0, 0}));
    EXPECT_THAT(record_after({.renderer = "m_RenderAlignment: 2", .transform = facing_x}).right,
                is_near({0, 0, 1}));
    EXPECT_THAT(record_after(
                    {.modules = on("Shape", "type: 5, alignToDirection: 1"), .transform = facing_x})
                    .front,
                is_near({-1, 0, 0}));
    EXPECT_THAT(
        record_after(
            {.initial = "startSpeed: 1", .renderer = "m_RenderAlignment: 4", .transform = facing_x})
            .front,
        is_near({-1, 0, 0}));
    const motes::Sprite flipped = record_after({.renderer = "m_Flip: {x: 1}, m_Pivot: {y: 0.5}"});
    EXPECT_THAT(flipped.right, is_near({-1, 0, 0}));
    EXPECT_THAT(flipped.position, is_near({0, 0.5F, 0}));
}

TEST_F(UnityLooks, AMeshHasItsOwnUnitsAndATransformsAngles) {
    const motes::Sprite rod = record_after(
        {.initial =
             "startSize: 3, rotation3D: 1, startRotationX: 1.5707963, startRotation: 1.5707963",
         .renderer = "m_RenderMode: 4, m_RenderAlignment: 2, m_Mesh: " + builtin(10208)});
    // The capsule is 2 high. Its x goes to y and then to Unity's z.
    EXPECT_THAT(rod.right, is_near({0, 0, -6}, 1e-3F));
}

TEST_F(UnityLooks, AMeshAssetIsReadFromItsVertexData) {
    add_asset(
        'd', "Shard.asset",
        heading +
            object(43, 4300000,
                   "m_SubMeshes: [{firstByte: 0, indexCount: 3}], m_IndexBuffer: 000001000200, "
                   "m_VertexData: {m_VertexCount: 3, m_Channels: [{dimension: 3}], "
                   "_typelessdata: 000000000000000000000000"
                   "0000803f0000000000000000"
                   "000000000000000000000040}"));
    const MeshData mesh = *load_mesh(
        emitter({.renderer = "m_RenderMode: 4, m_Mesh: " + asset('d', 4300000)}).draw.mesh);
    ASSERT_EQ(mesh.indices.size(), 3);
    EXPECT_EQ(mesh.vertices[mesh.indices[1]].position, (Vec3{0, 0, -2}));
}

TEST_F(UnityLooks, AModelsMeshIsChosenByNameAndTakenInMetresAboutItsPivot) {
    const auto model = [](const std::string& id, const std::string& name, const std::string& x) {
        return "Geometry: 1" + id + ", \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: " + x +
               ",0,0,0,100,0,0,0,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
               "Model: " +
               id + ", \"Model::" + name +
               "\", \"Mesh\" {\nProperties70: {\nP: \"Lcl Translation\", \"\", \"\", "
               "\"\",900,0,0\n}\n}\n";
    };
    add_asset(
        'e', "Rocks.fbx",
        "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n" + model("1", "Small", "100") +
            model("2", "Large", "400") +
            "}\nConnections: {\nC: \"OO\",1,0\nC: \"OO\",2,0\nC: \"OO\",11,1\nC: \"OO\",12,2\n}\n",
        "fileIDToRecycleName: {4300002: Large}");
    const MeshData mesh = *load_mesh(
        emitter({.renderer = "m_RenderMode: 4, m_Mesh: " + asset('e', 4300002)}).draw.mesh);
    EXPECT_EQ(mesh.vertices.at(0).position, (Vec3{-4, 0, 0}));
}

TEST_F(UnityLooks, TheOldShadersDoubleTheirTint) {
    const std::string tint = "{_TintColor: {r: 0.25, g: 0.5, b: 1, a: 0.5}}";
    const Emitter added = emitter(with_material(builtin(200), tint));
    EXPECT_EQ(added.draw.blend, blend::add);
    EXPECT_EQ(added.draw.texture, "puff.png");
    EXPECT_EQ(added.start.color, Value(Color{0.5F, 1, 2, 1}));
    EXPECT_EQ(emitter(with_material(builtin(10721), tint)).start.color, Value(Color{}));
    EXPECT_EQ(emitter(with_material(builtin(202), "")).draw.blend, blend::screen);
    EXPECT_EQ(emitter(with_material(builtin(205), "")).draw.blend, blend::multiply);
}

TEST_F(UnityLooks, TheStandardAndUrpShadersTakeTheirOptionsFromTheMaterial) {
    const System urp = with_material(
        "{fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46}",
        "{_SrcBlend: 5}, {_DstBlend: 1}, {_BaseColor: {r: 0, g: 1, b: 0, a: 1}}, {_Color: {r: 1, "
        "g: 0, b: 0, a: 1}}, {_SoftParticlesEnabled: 1}, {_SoftParticlesFarFadeDistance: 2}");
    const Emitter added = emitter(urp);
    EXPECT_EQ(added.draw.blend, blend::add);
    EXPECT_EQ(added.draw.softness, 2);
    EXPECT_EQ(added.start.color, Value("#00ff00"));
    EXPECT_EQ(warnings(urp.text()), "");
    const Draw cut =
        emitter(with_material(builtin(210),
                              "{_SrcBlend: 1}, {_DstBlend: 0}, {_Mode: 1}, {_Cutoff: 0.3}"))
            .draw;
    EXPECT_EQ(cut.solid, true);
    EXPECT_EQ(cut.lighting, 1);
    EXPECT_THAT(cut.material.color.value().text, HasSubstr("step(0.3, "));
}

TEST_F(UnityLooks, ACustomShaderIsApproximatedAndSaysSo) {
    add_asset('f', "Glow.shader",
              "Shader \"Glow\" { Properties { _MainTex(\"\", 2D) = \"\" {} }\n // Blend One Zero\n "
              "Pass {\n  Blend SrcAlpha One\n } }");
    const System system = with_material(
        asset('f', 4800000), "{_SrcBlend: 1}, {_DstBlend: 0}, {_Color: {r: 0, g: 0, b: 0, a: 1}}");
    EXPECT_EQ(emitter(system).draw.blend, blend::add);
    EXPECT_EQ(emitter(system).start.color, Value(Color{}));
    EXPECT_THAT(
        warnings(system.text()),
        HasSubstr("the shader 'Glow' is not one of Unity's particle shaders; it is approximated"));
}

TEST_F(UnityLooks, ACustomShaderGetsAnAlphaForAnOpaqueTextureAndPlaysItsSlices) {
    const System system = with_material(asset('f', 4800000), "{_SrcBlend: 5}, {_DstBlend: 10}");
    add_asset('a', "puff.png", plain_png(2, 2, {100, 0, 0, 255}),
              "textureShape: 8, flipbookColumns: 2");
    EXPECT_THAT(sprites_at(effect(system), 1).at(0).texel, ElementsAre(255, 0, 0, 100));
    EXPECT_EQ(record_after(system, 1.5).frame.x, 0.5F);
}

TEST_F(UnityLooks, ATexturesImportSettingsAreApplied) {
    const Draw draw =
        emitter(with_material(builtin(203), "", "alphaUsage: 2, textureSettings: {filterMode: 0}"))
            .draw;
    EXPECT_EQ(draw.filter, Filter::nearest);
    EXPECT_EQ(load_texture(draw.texture)->pixels.at(3), 255 / 3);
    EXPECT_THAT(warnings(System{.renderer = "m_Materials: [" + asset('9', 2100000) + "]"}.text()),
                HasSubstr("no .meta file of the project has the GUID '999"));
}

TEST_F(UnityLooks, ATrailLastsItsShareOfTheLifeAndHasTheParticleAtItsHead) {
    const std::string materials = "m_Materials: [" + builtin(10301) + ", " + builtin(10754) + "]";
    const System system{
        .initial = "startSpeed: 1, startSize: 0.5",
        .modules =
            on("Trail", "lifetime: 0.25, widthOverTrail: 0.2, colorOverLifetime: " + red_to_blue),
        .renderer = materials,
        .transform = facing_x};
    const auto [tail, head] =
        std::ranges::minmax(batch_after(system, 1).ribbon_vertices(), {},
                            [](const RibbonVertex& it) { return it.position.x; });
    EXPECT_NEAR(head.position.x - tail.position.x, 0.5, 0.05);
    EXPECT_NEAR(std::abs(head.position.y), 0.05, 1e-3);
    EXPECT_EQ(emitter(system).head.value().type, DrawType::billboard);
    EXPECT_EQ(emitter({.modules = on("Trail", "mode: 1"), .renderer = materials}).draw.type,
              DrawType::ribbon);
}

TEST_F(UnityLooks, ALightReachesItsRangeTimesTheSize) {
    const System system{.initial = "startSize: 2",
                        .modules = on("Lights", "ratio: 1, light: {fileID: 5}, rangeCurve: 0.5")};
    World world;
    world.play(effect(system.text() + object(108, 5, "m_Range: 3")));
    world.step();
    EXPECT_FLOAT_EQ(world.draw_list({}).lights[0].range, 3);
}

TEST_F(UnityLooks, CustomDataReachesTheGamesShader) {
    const Batch& batch =
        batch_after({.modules = on("CustomData", "mode0: 1, vector0_1: " + rising_to(8)),
                     .renderer = "m_UseCustomVertexStreams: 1"},
                    1);
    EXPECT_EQ(std::ranges::count(batch.attributes, "custom1", &VertexAttribute::name), 1);
}

TEST_F(UnityLooks, SystemsAreDrawnBySortingOrderAndFudge) {
    const auto named = [](const std::string& name, std::int64_t id, const std::string& renderer) {
        return System{.renderer = renderer, .id = id, .game_object = "m_Name: " + name}.text();
    };
    const CompiledEffect all = effect(named("a", 10, "m_SortingOrder: 1") +
                                      named("b", 20, "m_SortingFudge: -5") + named("c", 30, ""));
    std::vector<std::string> names;
    for (const Emitter& each : all.source().emitters) names.push_back(each.name);
    EXPECT_THAT(names, ElementsAre("c", "b", "a"));
}

TEST_F(UnityLooks, ACurveHasNoKeysThatChangeNothing) {
    const std::string white = "{r: 1, g: 1, b: 1, a: 1}";
    const std::string fades_late =
        "gradient: {minMaxState: 1, maxGradient: {m_NumAlphaKeys: 4, key0: " + white +
        ", key1: " + white +
        ", key2: {a: 0.5}, key3: {a: 0}, atime1: 13107, atime2: 39321, atime3: 65535}}";
    const std::string shrinks_late =
        "curve: {minMaxState: 1, scalar: 1, maxCurve: {m_Curve: [{time: 0, value: 1}, {time: 0.5, "
        "value: 1}, {time: 0.75, value: 0}, {time: 1, value: 0}]}}";
    const OverLife changes =
        emitter({.modules = on("Color", fades_late) + ", " + on("Size", shrinks_late)}).over_life;
    EXPECT_EQ(changes.color, Value::curve({{0.2F, Color{}}, {1, Color{1, 1, 1, 0}}}));
    EXPECT_EQ(changes.size, Value::curve({{0.5F, 1}, {0.75F, 0}}, Ease::smooth));
}

} // namespace
} // namespace motes::test::unity
