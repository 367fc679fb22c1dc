#include "import/godot/test_base.hpp"

#include <motes/image.hpp>
#include <motes/mesh_file.hpp>

#include <numbers>

namespace motes::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GodotLooks : public GodotTest {
protected:
    Billboard drawn_at(double seconds, const std::string& scene) {
        World world;
        world.play(import_bytes(scene).effect);
        take_steps(world, static_cast<int>(std::lround(seconds * 60)));
        return drawn(world).at(0);
    }

    /// Straight.
    Color color_at(double seconds, const std::string& scene) {
        const auto [r, g, b, a] = unpack_color(drawn_at(seconds, scene));
        return {r / a, g / a, b / a, a};
    }

    Draw draw_with(const std::string& material, const std::string& mesh = "QuadMesh",
                   const std::string& lines = {}, const std::string& node = {}) {
        return first_emitter(
                   gpu_scene("", "draw_pass_1 = SubResource(31) | " + node,
                             sub_resource("StandardMaterial3D", 30, material) +
                                 sub_resource(mesh, 31, "material = SubResource(30) | " + lines)))
            .draw;
    }
};

auto is_color(Color c) {
    const auto near = [](float part) { return testing::FloatNear(part, 0.02F); };
    return testing::FieldsAre(near(c.r), near(c.g), near(c.b), near(c.a));
}

TEST_F(GodotLooks, TheAngleIsTheAgeTimesTheVelocityAsItIsNow) {
    const auto degrees = [&](const std::string& process) {
        return drawn_at(1.5, gpu_scene("particle_flag_disable_z = true | " + process, "", "", "2D"))
                   .rotation *
               180 / std::numbers::pi;
    };
    EXPECT_NEAR(degrees(both("angle", 10) + both("angular_velocity", 20)), 40, 0.1);
    EXPECT_NEAR(degrees(both("angular_velocity", 20) + "angular_velocity_curve = SubResource(3)"),
                1.5 * 20 * 2.5, 0.5);
    EXPECT_NEAR(degrees(both("angle", 40) + "angle_curve = SubResource(2)"), 10, 0.1);
    EXPECT_NEAR(drawn_at(1, gpu_scene(both("angle", 90))).rotation, -std::numbers::pi / 2, 1e-3);
}

TEST_F(GodotLooks, ScalesMultiply) {
    const std::string xyz = sub_resource("CurveXYZTexture", 30,
                                         "curve_x = SubResource(13) | curve_y = SubResource(12)");
    EXPECT_NEAR(drawn_at(1, gpu_scene(both("scale", 3) + "scale_curve = SubResource(3)")).width, 6,
                0.01);
    const Billboard split = drawn_at(1, gpu_scene("scale_curve = SubResource(30)", "", xyz));
    EXPECT_NEAR(split.width, 2, 0.01);
    EXPECT_NEAR(split.height, 0.5, 0.01);
    EXPECT_NEAR(
        drawn_at(1, gpu_scene(std::string(moving_right) +
                              "scale_curve = SubResource(3) | scale_over_velocity_max = 16.0 | "
                              "scale_over_velocity_curve = SubResource(3)"))
            .height,
        2 * 1.5, 0.01);
}

TEST_F(GodotLooks, ColoursMultiplyAndThenTheHueTurns) {
    const std::string ramp =
        sub_resource("Gradient", 30, "colors = PackedColorArray(1, 0, 0, 1, 0, 0, 1, 1)") +
        sub_resource("GradientTexture1D", 31, "gradient = SubResource(30)");
    EXPECT_THAT(color_at(1, gpu_scene("color = Color(1, 1, 0.5, 1) | color_ramp = SubResource(31) "
                                      "| alpha_curve = SubResource(2) | "
                                      "emission_curve = SubResource(1)",
                                      "", ramp)),
                is_color({0.75, 0, 0.375, 0.5}));
    // A quarter turn leaves the first and the third of Godot's matrices.
    EXPECT_THAT(
        color_at(1, gpu_scene("color = Color(1, 0, 0, 1) | " + both("hue_variation", 0.25))),
        is_color({0.467F, 0.917F, 0, 1}));
    const auto drawn_once =
        play_scene(gpu_scene("color_initial_ramp = SubResource(31)", "amount = 1000", ramp), 1);
    EXPECT_NEAR(share_of(drawn_once, [](const Particle& it) { return it.color.r > 0.75; }), 0.25,
                0.05);
}

TEST_F(GodotLooks, AMaterialTakesTheParticlesColourAsLinearOrNotAtAll) {
    const auto color = [&](const std::string& material) {
        return first_emitter(gpu_scene("color = Color(0.216, 1, 0, 0.5)",
                                       "material_override = SubResource(30)",
                                       sub_resource("StandardMaterial3D", 30, material)))
            .start.color;
    };
    EXPECT_EQ(color("albedo_color = Color(0, 0, 1, 0.2)"), Value("#0000ff"));
    EXPECT_EQ(color("vertex_color_use_as_albedo = true | transparency = 1"), Value("#80ff0080"));
}

TEST_F(GodotLooks, AStandardMaterialBecomesTheDrawSection) {
    const Draw plain = draw_with("");
    EXPECT_THAT(std::tuple(plain.facing, plain.lighting, plain.solid, plain.cull),
                testing::FieldsAre(Facing::fixed, 1, true, Cull::back));
    const Draw glow = draw_with("shading_mode = 0 | blend_mode = 1 | billboard_mode = 2 | "
                                "proximity_fade_enabled = true | texture_filter = 0");
    EXPECT_THAT(std::tuple(glow.facing, glow.lighting, glow.blend, glow.softness, glow.filter),
                testing::FieldsAre(Facing::axis, 0, blend::add, 1, Filter::nearest));
    EXPECT_EQ(draw_with("emission_enabled = true | emission = Color(1, 0, 0, 1)")
                  .material.layers.at(0)
                  .type,
              "emission");
    EXPECT_EQ(draw_with("", "PlaneMesh").facing, Facing::flat);
    EXPECT_EQ(draw_with("", "QuadMesh", "", "transform_align = 3").facing, Facing::velocity);
    EXPECT_EQ(draw_with("", "QuadMesh", "center_offset = Vector3(0, 0.5, 0)").pivot,
              (Value{0, -0.5}));
    EXPECT_EQ(draw_with("", "QuadMesh", "", "draw_order = 3").order, Order::depth);
    const Draw trail =
        draw_with("", "RibbonTrailMesh", "", "trail_enabled = true | trail_lifetime = 0.7");
    EXPECT_THAT(std::tuple(trail.type, trail.ribbon.seconds),
                testing::FieldsAre(DrawType::trail, 0.7F));
}

TEST_F(GodotLooks, GeneratedMeshesEncloseTheirVolumes) {
    const auto volume = [&](const std::string& type, const std::string& lines = {}) {
        const MeshData mesh = *load_mesh(draw_with("", type, lines).mesh);
        double sum = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto [a, b, c] = std::array{mesh.vertices[mesh.indices[i]].position,
                                              mesh.vertices[mesh.indices[i + 1]].position,
                                              mesh.vertices[mesh.indices[i + 2]].position};
            sum +=
                dot(a, {b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x}) / 6;
        }
        return sum / std::numbers::pi;
    };
    EXPECT_NEAR(volume("CylinderMesh"), 0.5, 0.02);
    EXPECT_NEAR(volume("CapsuleMesh"), 0.25 + 1.0 / 6, 0.02);
    EXPECT_NEAR(volume("TorusMesh"), 2 * std::numbers::pi * 0.75 / 16, 0.02);
    EXPECT_NEAR(volume("PrismMesh"), 0.5 / std::numbers::pi, 1e-4);
    // One clockwise triangle through the three unit points.
    EXPECT_NEAR(volume("ArrayMesh",
                       R"(_surfaces = [{"format": 34359738369, "primitive": 3, "vertex_count": 3,
        "vertex_data": PackedByteArray("AACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAgD8AAAAA")}])"),
                1 / (6 * std::numbers::pi), 1e-4);
}

TEST_F(GodotLooks, AFlipbookPlaysInWholeSheetsOverTheLife) {
    write("sheet.png", plain_png(40, 10, red));
    const std::string resources =
        "[ext_resource type=\"Texture2D\" path=\"sheet.png\" id=\"a\"] | " +
        sub_resource("CanvasItemMaterial", 30,
                     "blend_mode = 1 | particles_animation = true | particles_anim_h_frames = 4");
    const Emitter emitter = first_emitter(
        gpu_scene(both("anim_speed", 2) + both("anim_offset", 0.25),
                  "texture = ExtResource(\"a\") | material = SubResource(30)", resources, "2D"));
    EXPECT_EQ(emitter.start.size, Value(10));
    EXPECT_EQ(emitter.draw.blend, blend::add);
    EXPECT_EQ(emitter.draw.flipbook,
              (Flipbook{.columns = 4, .cycles = 2, .start = 1, .loop = false}));
}

TEST_F(GodotLooks, ARadialGradientBecomesAnImage) {
    const std::string resources =
        sub_resource("Gradient", 30) +
        sub_resource("GradientTexture2D", 31,
                     "gradient = SubResource(30) | width = 5 | height = 5 | fill = 1 | "
                     "fill_from = Vector2(0.5, 0.5) | fill_to = Vector2(1, 0.5)");
    const Image image = *load_texture(
        first_emitter(gpu_scene("", "texture = SubResource(31)", resources, "2D")).draw.texture);
    const auto level = [&](std::size_t x) { return int{image.pixels.at((10 + x) * 4)}; };
    EXPECT_THAT((std::array{level(0), level(1), level(2), level(3)}),
                ElementsAre(255, 128, 0, 128));
}

TEST_F(GodotLooks, AnImageOfAnotherFormatComesFromTheEditorsCache) {
    const std::string png = plain_png(7, 7, green);
    write("icon.svg", "<svg/>");
    write("icon.svg.import", "[remap]\npath=\"res://.godot/imported/icon.svg-1.ctex\"\n");
    write(".godot/imported/icon.svg-1.ctex", "GST2" + std::string(48, '\0') +
                                                 static_cast<char>(png.size()) +
                                                 std::string(3, '\0') + png);
    const std::string scene = gpu_scene("", "texture = ExtResource(1)",
                                        "[ext_resource path=\"res://icon.svg\" id=1] | ", "2D");
    EXPECT_EQ(sprites_at(import_bytes(scene).effect, 1).at(0).texel, green);
}

TEST_F(GodotLooks, AShaderIsApproximatedAndReported) {
    write("smoke.png", plain_png(2, 2, blue));
    const std::string scene = gpu_scene(
        "", "material_override = SubResource(31)",
        "[ext_resource path=\"res://smoke.png\" id=1] | " +
            sub_resource("Shader", 30, "code = \"render_mode blend_add;\"") +
            sub_resource(
                "ShaderMaterial", 31,
                "shader = SubResource(30) | shader_parameter/main_texture = ExtResource(1) | "
                "shader_parameter/tint = Color(1, 0, 0, 1)"));
    const Emitter emitter = first_emitter(scene);
    EXPECT_THAT(std::tuple(emitter.draw.texture, emitter.draw.blend, emitter.start.color),
                testing::FieldsAre("smoke.png", blend::add, Value("#ff0000")));
    EXPECT_THAT(warnings_in(scene), ElementsAre(HasSubstr("'P', looks: its shader is not run")));
}

} // namespace
} // namespace motes::test
