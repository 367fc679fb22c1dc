#include "import/godot/test_base.hpp"

#include <numbers>

// Each expected value is worked from the formula in Godot 4's process shader.
namespace motes::test {
namespace {

using GodotMotion = GodotTest;
using testing::HasSubstr;

TEST_F(GodotMotion, SlotsAreBornAtTheirSharesOfTheCycle) {
    const auto born = play_scene(gpu_scene("", "amount = 10 | explosiveness = 0.75"), 1);
    ASSERT_EQ(born.size(), 10);
    for (int i = 0; i < 10; ++i) EXPECT_NEAR(born[i].age, 1 - 2 * 0.25 * i / 10, 1e-3);
    EXPECT_EQ(play_scene(gpu_scene("", "amount = 10 | explosiveness = 0.0"), 0.5).size(), 3);
    EXPECT_EQ(play_scene(gpu_scene("", "amount = 10 | amount_ratio = 0.3"), 2.5).size(), 3);
    EXPECT_EQ(play_scene(gpu_scene("", "amount = 10 | one_shot = true"), 2.5).size(), 0);
    EXPECT_EQ(play_scene(gpu_scene("", "amount = 10 | emitting = false"), 2.5).size(), 10);
}

TEST_F(GodotMotion, PreprocessAndSpeedScaleMoveTheClock) {
    EXPECT_NEAR(one_at(0.5, moving_right, "preprocess = 100.5 | speed_scale = 2.0").position.x,
                4 * 1.5, 0.01);
}

TEST_F(GodotMotion, LifetimeRandomnessOnlyShortens) {
    const auto left = play_scene(gpu_scene("lifetime_randomness = 0.5", "amount = 2000"), 1.5);
    EXPECT_NEAR(static_cast<double>(left.size()), 1000, 80);
}

TEST_F(GodotMotion, TheEndThatIsSetLastDragsTheOtherAlong) {
    EXPECT_EQ(first_emitter(gpu_scene("initial_velocity_min = 5.0 | initial_velocity_max = 3.0"))
                  .start.speed,
              Value(3));
    EXPECT_EQ(first_emitter(gpu_scene("initial_velocity_min = 5.0")).start.speed, Value(5));
    EXPECT_EQ(first_emitter(gpu_scene("scale_max = 0.5")).start.size, Value(0.5));
}

TEST_F(GodotMotion, ASphereIsEvenInItsRadius) {
    const auto born = play_scene(
        gpu_scene("emission_shape = 1 | emission_sphere_radius = 2.0", "amount = 2000"), 0.1);
    EXPECT_NEAR(share_of(born, [](const Particle& it) { return length(it.position) < 1; }), 0.5,
                0.04);
    EXPECT_NEAR(length(one_at(0.1, "emission_shape = 2 | emission_sphere_radius = 2.0").position),
                2, 1e-4);
}

TEST_F(GodotMotion, ABoxIsScaledAndThenMoved) {
    const auto born = play_scene(
        gpu_scene(
            "emission_shape = 3 | emission_box_extents = Vector3(1, 0, 0) | "
            "emission_shape_scale = Vector3(3, 1, 1) | emission_shape_offset = Vector3(0, 5, 0)",
            "amount = 2000"),
        0.1);
    EXPECT_NEAR(
        share_of(born,
                 [](const Particle& it) { return it.position.x > 1.5 && it.position.y == 5; }),
        0.25, 0.04);
}

TEST_F(GodotMotion, ARingLiesAcrossItsAxisAndIsEvenByArea) {
    const std::string ring =
        "emission_shape = 6 | emission_ring_radius = 3.0 | emission_ring_inner_radius = 1.0 | "
        "emission_ring_height = 2.0 | emission_ring_axis = Vector3(1, 1, 0) | ";
    const auto measures = [](const Particle& it) {
        const double along = (it.position.x + it.position.y) / std::numbers::sqrt2;
        return std::pair(along, std::sqrt(dot(it.position, it.position) - along * along));
    };
    const auto born = play_scene(gpu_scene(ring, "amount = 2000"), 0.1);
    EXPECT_NEAR(share_of(born, [&](const Particle& it) { return measures(it).second < 2; }),
                3.0 / 8, 0.04);
    EXPECT_NEAR(share_of(born, [&](const Particle& it) { return measures(it).first > 0.5; }), 0.25,
                0.04);
    for (const Particle& it :
         play_scene(gpu_scene(ring + "emission_ring_cone_angle = 45.0", "amount = 200"), 0.1))
        ASSERT_LE(measures(it).second, 2.01 - measures(it).first);
}

TEST_F(GodotMotion, DirectedPointsComeFromTheFloatsOfAnImage) {
    const auto image = [](int id, const std::string& base64) {
        return sub_resource("Image", id + 1,
                            R"(data = {"data": PackedByteArray(")" + base64 +
                                R"("), "format": "RGBFloat", "height": 1, "width": 1})") +
               sub_resource("ImageTexture", id,
                            "image = SubResource(" + std::to_string(id + 1) + ")");
    };
    // (1, 2, 0) and (0, 1, 0).
    const Particle one = one_at(
        1,
        std::string(moving_right) +
            "direction = Vector3(0, 0, 1) | emission_shape = 5 | "
            "emission_point_texture = SubResource(30) | emission_normal_texture = SubResource(32)",
        "", image(30, "AACAPwAAAEAAAAAA") + image(32, "AAAAAAAAgD8AAAAA"));
    EXPECT_THAT(one.position, is_near({1, 6, 0}, 0.01F));
}

TEST_F(GodotMotion, FlatnessNarrowsTheSecondAngle) {
    const auto born = play_scene(
        gpu_scene(both("initial_velocity", 1) + "spread = 60.0 | flatness = 1.0", "amount = 1000"),
        1);
    EXPECT_EQ(share_of(born, [](const Particle& it) { return std::abs(it.position.y) < 1e-5; }), 1);
    EXPECT_NEAR(share_of(born, [](const Particle& it) { return it.position.z > 0.5; }), 0.25, 0.05);
}

TEST_F(GodotMotion, AccelerationsAreDrawsTimesTheirCurves) {
    const std::string start = moving_right;
    EXPECT_NEAR(one_at(1, start + both("linear_accel", 6)).position.x, 4 + 3, 0.01);
    // 6 × t / 2, summed twice, is t³ / 2.
    EXPECT_NEAR(one_at(1, start + both("linear_accel", 6) + "linear_accel_curve = SubResource(1)")
                    .position.x,
                4.5, 0.01);
    EXPECT_NEAR(one_at(1, start + both("radial_accel", -2)).position.x, 4 - 1, 0.02);
    // The offset, +x, crossed with gravity, -y, is -z.
    EXPECT_NEAR(
        one_at(0.1, "emission_shape_offset = Vector3(9, 0, 0) | " + both("tangential_accel", 10))
            .velocity.z,
        -1, 0.01);
    EXPECT_THAT(one_at(1, "gravity = Vector3(2, -4, 0)").position, is_near({1, -2, 0}, 0.01F));
}

TEST_F(GodotMotion, DampingTakesAConstantSpeedOrATwentiethOfItsSquare) {
    const std::string start = moving_right + both("damping", 5);
    EXPECT_NEAR(one_at(1.5, start).position.x, 4.0 * 4 / (2 * 5), 0.01);
    EXPECT_NEAR(one_at(1, start + "particle_flag_damping_as_friction = true").velocity.x,
                4 / (1 + 0.25 * 4), 0.02);
}

TEST_F(GodotMotion, OrbitRadialAndDirectionalVelocitiesCarry) {
    const std::string start = "emission_shape_offset = Vector3(2, 0, 0) | ";
    const std::string xyz =
        sub_resource("Curve", 30) + line_curve(31, 1, 1) +
        sub_resource(
            "CurveXYZTexture", 32,
            "curve_x = SubResource(30) | curve_y = SubResource(31) | curve_z = SubResource(30)");
    EXPECT_THAT(
        one_at(1, start + both("orbit_velocity", 0.25) + "orbit_velocity_curve = SubResource(32)",
               "", xyz)
            .position,
        is_near({0, 0, -2}, 0.01F));
    EXPECT_THAT(one_at(1, start + both("orbit_velocity", 0.25)).position, is_near({2, 0, 0}));
    EXPECT_THAT(one_at(1, start + both("radial_velocity", 3) + "velocity_pivot = Vector3(2, -1, 0)")
                    .position,
                is_near({2, 3, 0}, 0.04F));
    EXPECT_NEAR(length(one_at(1, both("radial_velocity", 3)).position), 3, 0.02);
    EXPECT_THAT(
        one_at(1, both("directional_velocity", 5) + "directional_velocity_curve = SubResource(32)",
               "", xyz)
            .position,
        is_near({0, 5, 0}, 0.01F));
    EXPECT_NEAR(
        one_at(1, std::string(moving_right) + "velocity_limit_curve = SubResource(2)").velocity.x,
        0.5, 0.02);
}

TEST_F(GodotMotion, In2DYIsDownAndANewMaterialFallsAt98) {
    const auto place = [&](const std::string& process, const std::string& node = {}) {
        return play_scene(gpu_scene(process, node, "", "2D"), 1).at(0).position;
    };
    const std::string flat_start = std::string("particle_flag_disable_z = true | ") + moving_right;
    EXPECT_THAT(place("gravity = Vector3(0, -9.8, 0)"), is_near({0, -49, 0}, 0.01F));
    EXPECT_THAT(place(flat_start + "direction = Vector3(0, -1, 0)", "position = Vector2(10, 20)"),
                is_near({10, -16, 0}, 0.01F));
    EXPECT_THAT(place(flat_start, "rotation = 1.5708 | scale = Vector2(2, 2)"),
                is_near({0, -8, 0}, 0.01F));
    EXPECT_THAT(
        place("particle_flag_disable_z = true | emission_shape_offset = Vector3(2, 0, 0) | " +
              both("orbit_velocity", 0.25)),
        is_near({0, 2, 0}, 0.01F));
    const Result<Imported> cpu =
        import_effect(write("cpu.tscn", godot_scene(4, godot_node("CPUParticles2D", "P", ""))));
    EXPECT_NEAR(particles_at(cpu->effect, 0.5).at(0).position.y, -980 * 0.125, 0.01);
}

TEST_F(GodotMotion, TurbulenceMixesByItsInfluenceInEachFrame) {
    const std::string scene = gpu_scene(
        "turbulence_enabled = true | " + both("turbulence_influence", 0.5), "fixed_fps = 10");
    EXPECT_NEAR(first_emitter(scene).update.at(0).settings.at(0).value.number,
                10 * std::numbers::ln2, 1e-3);
    EXPECT_THAT(warnings_in(scene),
                testing::ElementsAre(HasSubstr("'P', motion: its turbulence is approximated")));
}

TEST_F(GodotMotion, AnAttractorFadesToItsRadius) {
    const std::string attractor = godot_node("GPUParticlesAttractorSphere3D", "A", ".",
                                             "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, "
                                             "0, 3, 0) | strength = 8.0 | radius = 4.0");
    EXPECT_NEAR(one_at(0.1, "", attractor).velocity.y, 8 * 0.25 * 0.1, 0.005);
    EXPECT_EQ(one_at(0.1, "attractor_interaction_enabled = false", attractor).velocity.y, 0);
}

TEST_F(GodotMotion, ACollisionBouncesAndRubsApart) {
    const std::string floor = godot_node(
        "GPUParticlesCollisionBox3D", "Floor", ".",
        "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -2, 0) | size = Vector3(20, 2, 20)");
    const std::string start =
        "spread = 0.0 | direction = Vector3(3, -4, 0) | " + both("initial_velocity", 5);
    EXPECT_THAT(
        one_at(0.5,
               start + "collision_mode = 1 | collision_bounce = 0.5 | collision_friction = 0.2",
               floor)
            .velocity,
        is_near({3 * 0.8F, 4 * 0.5F, 0}, 0.01F));
    EXPECT_THAT(play_scene(gpu_scene(start + "collision_mode = 2", floor), 0.5),
                testing::IsEmpty());
}

TEST_F(GodotMotion, ASubEmitterEmitsOnlyAtItsParents) {
    const auto children = [&](const std::string& process, double seconds) {
        const std::string child =
            "sub_emitter = NodePath(\"../C\") | " +
            godot_node("GPUParticles3D", "C", ".",
                       "amount = 20 | lifetime = 9.0 | process_material = SubResource(30) | "
                       "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 50, 0)");
        World world;
        const Instance instance = world.play(
            import_bytes(gpu_scene(moving_right + process, child,
                                   sub_resource("ParticleProcessMaterial", 30,
                                                "gravity = Vector3(0, 0, 0) | emission_shape = 3")))
                .effect);
        take_steps(world, static_cast<int>(seconds * 60));
        return by_id(world, instance, 1);
    };
    const auto at_end = children("sub_emitter_mode = 2 | sub_emitter_amount_at_end = 3", 2.5);
    ASSERT_EQ(at_end.size(), 3);
    EXPECT_THAT(at_end[0].position, is_near({8, 0, 0}, 0.01F));
    EXPECT_EQ(children("sub_emitter_mode = 1 | sub_emitter_frequency = 10.0", 1.05).size(), 10);
    EXPECT_EQ(children("sub_emitter_mode = 1 | sub_emitter_frequency = 99.0", 1).size(), 20);
    EXPECT_NEAR(
        children("sub_emitter_mode = 4 | sub_emitter_keep_velocity = true", 1).at(0).position.x, 4,
        0.01);
}

} // namespace
} // namespace motes::test
