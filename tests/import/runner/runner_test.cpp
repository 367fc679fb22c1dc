#include "import/godot/scenes.hpp"
#include "support/shell.hpp"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/image.hpp>
#include <motes/import.hpp>
#include <motes/mesh_file.hpp>
#include <motes/world.hpp>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>

// Compares pictures with those of Godot 3.2 itself: how much light of each colour they have, which
// counts and sizes give, and where its middle is and how far it spreads.
namespace motes::test {
namespace {

namespace fs = std::filesystem;

constexpr int side = 96;
constexpr int frame_rate = 240;
constexpr Vec3 camera_back{2, 1, 3};

struct Light {
    std::array<double, 3> color{}; ///< The mean over all pixels.
    std::array<double, 2> middle{};
    std::array<double, 2> spread{}; ///< These two are in pixels.
};

/// Of pictures that lie one below the other. With `by_cover`, any colour counts as white.
Light light_in(const Image& image, bool by_cover) {
    Light light;
    double sum = 1e-9;
    const std::size_t count = image.pixels.size() / 4;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t* pixel = &image.pixels[4 * i];
        double weight = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const double level =
                by_cover ? std::min(pixel[0] + pixel[1] + pixel[2], 1) : pixel[k] / 255.0;
            light.color.at(k) += level / static_cast<double>(count);
            weight += level;
        }
        const std::array place{i % side, i / side % side};
        for (std::size_t k = 0; k < 2; ++k) {
            light.middle.at(k) += weight * static_cast<double>(place.at(k));
            light.spread.at(k) += weight * static_cast<double>(place.at(k) * place.at(k));
        }
        sum += weight;
    }
    for (std::size_t k = 0; k < 2; ++k) {
        light.middle.at(k) /= sum;
        light.spread.at(k) =
            std::sqrt(std::max(light.spread.at(k) / sum - std::pow(light.middle.at(k), 2), 0.0));
    }
    return light;
}

struct Job {
    std::string name;
    fs::path scene;
    fs::path project;
    std::size_t system; ///< In the order of the scene's tree.
    CompiledEffect effect;
    int frame;
    int copies;
    Vec3 center{};
    float height = 0;
    double slack = 1; ///< Multiplies the tolerance.

    [[nodiscard]] bool is_flat() const { return effect.source().dimensions == 2; }

    [[nodiscard]] World played(std::uint64_t seed) const {
        World world;
        world.play(effect, {.seed = seed});
        for (int i = 0; i < frame; ++i) world.advance(1.0 / frame_rate);
        return world;
    }

    /// Frames all that it draws.
    void aim() {
        std::vector<Vec3> places;
        float size = 0;
        for (int seed = 1; seed <= copies; ++seed) {
            World world = played(seed);
            for (const Batch& batch : world.draw_list({}).batches) {
                for (const Billboard& each : batch.billboards()) {
                    places.push_back(each.position);
                    size = std::max({size, each.width, each.height});
                }
                for (const Sprite& each : batch.sprites()) {
                    places.push_back(each.position);
                    size = std::max(size, std::hypot(each.up.x, each.up.y, each.up.z));
                }
            }
        }
        const auto count = static_cast<float>(places.size());
        for (const Vec3 at : places)
            center = {center.x + at.x / count, center.y + at.y / count, center.z + at.z / count};
        for (const Vec3 at : places)
            height = std::max(height,
                              2.2F * std::hypot(at.x - center.x, at.y - center.y, at.z - center.z));
        height += 1.3F * size + 0.01F;
    }
};

class GodotRunner : public testing::Test {
protected:
    void SetUp() override {
        if (run_shell(folder.path(), "command -v godot3-runner && command -v xvfb-run").status != 0)
            GTEST_SKIP() << "This needs godot3-runner and xvfb-run";
        folder.write("project.godot",
                     "config_version=4\n[display]\nwindow/size/width=8\nwindow/size/height=8\n"
                     "window/vsync/use_vsync=false\n[rendering]\nquality/shadow_atlas/size=256\n");
    }

    void add_own(const std::string& name, const std::string& scene, double seconds) {
        const fs::path file =
            folder.write(fmt::format("{}.tscn", jobs.size()), godot_scene(3, scene));
        const Result<Imported> imported = import_effect(file);
        ASSERT_TRUE(imported) << imported.error().text();
        for (const Error& warning : imported->warnings)
            EXPECT_NE(warning.message.find("looks"), std::string::npos) << warning.text();
        jobs.push_back({name, file, folder.path(), 0, imported->effect,
                        static_cast<int>(seconds * frame_rate), 3});
    }

    void run_godot() {
        std::string list;
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            Job& job = jobs[i];
            job.aim();
            list += fmt::format(
                R"({}{{"index": {}, "scene": "{}", "project": "{}", "system": {}, "frame": {}, "copies": {},
                   "pixels": {}, "center": [{}, {}, {}], "back": [{}, {}, {}], "height": {}}})",
                i == 0 ? "" : ",", i, job.scene.string(), job.project.string(), job.system,
                job.frame, job.copies, side, job.center.x, job.center.y, job.center.z,
                camera_back.x, camera_back.y, camera_back.z, job.height);
        }
        folder.write("jobs.json", "[" + list + "]");
        fs::copy(MOTES_SOURCE_DIR "/tests/import/runner/probe.gd", folder.path());
        outcome = run_shell(
            folder.path(),
            fmt::format(
                "HOME=$PWD XDG_DATA_HOME=$PWD xvfb-run -a timeout 280 godot3-runner --audio-driver "
                "Dummy --fixed-fps {} --path . -s probe.gd",
                frame_rate));
    }

    static Image picture_of(const Job& job, gl::Offscreen& target, gl::Renderer& renderer) {
        const Vec3 forward =
            job.is_flat() ? Vec3{} : Vec3{-camera_back.x, -camera_back.y, -camera_back.z};
        const Camera camera = orthographic_camera({job.center, job.height, forward}, {side, side});
        Image all{side, static_cast<std::uint32_t>(side * job.copies)};
        for (int seed = 1; seed <= job.copies; ++seed) {
            World world = job.played(seed);
            EXPECT_TRUE(target.clear({0, 0, 0, 1}));
            EXPECT_TRUE(renderer.draw(world.draw_list(camera), camera));
            const Image one = *target.read();
            all.pixels.insert(all.pixels.end(), one.pixels.begin(), one.pixels.end());
        }
        return all;
    }

    /// The tolerance is a share of the light, and of the spread. Returns how many Godot has drawn.
    int compare(double tolerance, bool by_cover_in_3d) {
        run_godot();
        Result<gl::Offscreen> target = gl::Offscreen::create({{side, side}});
        Result<gl::Renderer> renderer = gl::Renderer::create();
        int drawn = 0;
        for (std::size_t i = 0; i < jobs.size() && target && renderer; ++i) {
            const Result<Image> theirs =
                load_texture((folder.path() / fmt::format("{}.png", i)).string());
            if (!theirs) continue;
            ++drawn;
            const bool by_cover = by_cover_in_3d && !jobs[i].is_flat();
            const Image ours = picture_of(jobs[i], *target, *renderer);
            expect_alike(jobs[i].name, light_in(ours, by_cover), light_in(*theirs, by_cover),
                         tolerance * jobs[i].slack);
        }
        return drawn;
    }

    static void expect_alike(const std::string& name, const Light& ours, const Light& theirs,
                             double tolerance) {
        const double brightest = std::ranges::max(theirs.color);
        const double reach = std::ranges::max(theirs.spread);
        EXPECT_GT(brightest, 1e-4) << name;
        for (std::size_t k = 0; k < 3; ++k)
            EXPECT_NEAR(ours.color.at(k), theirs.color.at(k), brightest * tolerance)
                << name << ", channel " << k;
        for (std::size_t k = 0; k < 2; ++k) {
            EXPECT_NEAR(ours.middle.at(k), theirs.middle.at(k), reach * tolerance * 1.5 + 0.5)
                << name << ", middle " << k;
            EXPECT_NEAR(ours.spread.at(k), theirs.spread.at(k), reach * tolerance + 0.3)
                << name << ", spread " << k;
        }
    }

    ScratchFolder folder;
    std::vector<Job> jobs;
    Outcome outcome;
};

/// 1: a rising line. 2: red to blue. 3: a curve with tangents. 4: a larger line.
std::string shared_curves() {
    return line_curve(1, 0, 1) +
           sub_resource("Gradient", 2, "colors = PoolColorArray(1, 0, 0, 1, 0, 0.3, 1, 0.5)") +
           sub_resource(
               "Curve", 3,
               "_data = [Vector2(0, 0.2), 0.0, 5.0, 0, 0, Vector2(1, 0.5), -3.0, 0.0, 0, 0]") +
           line_curve(4, 0, 400);
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long setting takes two lines.
TEST_F(GodotRunner, EachSettingOfA2DNodeMatches) {
    const std::string common =
        shared_curves() + sub_resource("CanvasItemMaterial", 5, "blend_mode = 1") +
        godot_node("CPUParticles2D", "P", "",
                   "material = SubResource(5) | amount = 500 | lifetime = 0.6 | "
                   "gravity = Vector2(0, 0) | initial_velocity = 150.0 | scale_amount = 4.0 | "
                   "modulate = Color(1, 1, 1, 0.06)");
    const std::string ring = "emission_shape = 1 | emission_sphere_radius = 40.0 | ";
    const std::string wide = "emission_shape = 2 | emission_rect_extents = Vector2(60, 20) | ";
    const std::vector<std::string> settings{
        "spread = 20.0 | direction = Vector2(1, -2)",
        "gravity = Vector2(-100, 400)",
        wide + "explosiveness = 0.6",
        wide + "explosiveness = 1.0 | initial_velocity_random = 0.7",
        "randomness = 1.0 | explosiveness = 0.2",
        "one_shot = true",
        "lifetime_randomness = 0.5",
        "lifetime_randomness = 1.0 | color_ramp = SubResource(2)",
        "lifetime_randomness = 0.8 | explosiveness = 0.3",
        "speed_scale = 0.4",
        "speed_scale = 0.5 | lifetime = 2.0 | preprocess = 2.0 | scale_amount = 9.0",
        ring + "initial_velocity = 0.0",
        wide + "initial_velocity = 0.0",
        "emission_shape = 3 | emission_points = PoolVector2Array(0, 0, 50, 0, 0, 80) | "
        "emission_colors = PoolColorArray(1, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 1)",
        "emission_shape = 4 | emission_points = PoolVector2Array(0, 0, 50, 0) | "
        "emission_normals = PoolVector2Array(0, 1, 0.6, 0.8) | direction = Vector2(1, 1)",
        "linear_accel = 400.0 | linear_accel_random = 0.8",
        "linear_accel = -200.0",
        "linear_accel = -100.0 | linear_accel_curve = SubResource(4)",
        ring + "radial_accel = -400.0 | radial_accel_random = 0.5",
        ring + "tangential_accel = 400.0",
        "orbit_velocity = 0.6 | orbit_velocity_random = 0.5",
        "damping = 250.0 | damping_random = 0.6",
        "damping = 20.0 | damping_curve = SubResource(4)",
        "scale_amount = 8.0 | scale_amount_random = 0.8",
        "scale_amount = 6.0 | scale_amount_curve = SubResource(3)",
        "color = Color(1, 0.5, 0.5, 1) | color_ramp = SubResource(2)",
        "color = Color(1, 0.5, 0, 1) | hue_variation = 0.2",
        "color = Color(1, 0.5, 0, 1) | hue_variation = 0.3 | hue_variation_random = 0.6",
        "color_ramp = SubResource(2) | hue_variation = 0.15 | hue_variation_random = 1.0",
        "color = Color(0, 0.8, 0.2, 1) | hue_variation_curve = SubResource(1)",
        "rotation = 1.0 | scale = Vector2(2, 2) | gravity = Vector2(0, 300)",
        "rotation = 1.0 | scale = Vector2(2, 2) | gravity = Vector2(0, 300) | local_coords = false "
        "| scale_amount = 8.0",
        "rotation = 0.5 | scale = Vector2(-1, 2) | tangential_accel = 300.0",
        wide + "scale = Vector2(0.5, -2) | local_coords = false | direction = Vector2(1, 1) | "
               "scale_amount = 8.0",
    };
    for (const std::string& lines : settings) add_own(lines, common + lines, 0.85);
    // One long image shows its angle by its spread along each axis.
    const std::string bar =
        shared_curves() +
        sub_resource(
            "Image", 5,
            R"(data = {"data": PoolByteArray(255, 255, 255, 255, 255, 90, 90, 90, 90, 90, 90, 90),
                                    "format": "Lum8", "height": 2, "width": 6, "mipmaps": false})") +
        sub_resource("ImageTexture", 6,
                     "flags = 0 | image = SubResource(5) | size = Vector2(6, 2)") +
        sub_resource("CanvasItemMaterial", 7,
                     "particles_animation = true | particles_anim_h_frames = 1 | "
                     "particles_anim_v_frames = 2 | particles_anim_loop = false") +
        godot_node(
            "CPUParticles2D", "P", "",
            "amount = 1 | texture = SubResource(6) | scale_amount = 9.0 | gravity = Vector2(0, 0)");
    for (const std::string lines :
         {"angle = 30.0", "angle = 10.0 | angle_curve = SubResource(4)", "angular_velocity = -70.0",
          "angular_velocity = -100.0 | angular_velocity_curve = SubResource(4)",
          "flag_align_y = true | initial_velocity = 1.0 | direction = Vector2(2, 1) | spread = 0.0",
          "rotation = 0.5", "rotation = 0.5 | local_coords = false",
          "material = SubResource(7) | anim_speed = 1.0",
          "material = SubResource(7) | anim_offset = 0.2"})
        add_own(lines, bar + lines, 0.85);
    EXPECT_EQ(compare(0.1, false), std::ssize(jobs)) << outcome.err;
}

TEST_F(GodotRunner, EachSettingOfA3DNodeMatches) {
    const auto scene = [](const std::string& material, const std::string& mesh,
                          const std::string& lines) {
        return shared_curves() +
               sub_resource("SpatialMaterial", 5,
                            "flags_unshaded = true | vertex_color_use_as_albedo = true | " +
                                material) +
               sub_resource(mesh.substr(0, mesh.find(' ')), 6,
                            "material = SubResource(5)" + mesh.substr(mesh.find(' '))) +
               godot_node("CPUParticles", "P", "",
                          "mesh = SubResource(6) | gravity = Vector3(0, 0, 0) | " + lines);
    };
    const std::string crowd = "amount = 400 | lifetime = 0.6 | initial_velocity = 4.0 | ";
    const std::string ball = "emission_shape = 1 | ";
    const std::vector<std::string> settings{
        "spread = 70.0",
        "spread = 70.0 | flatness = 0.9",
        "direction = Vector3(0, 1, 0) | spread = 30.0",
        "direction = Vector3(1, 1, -1) | spread = 20.0",
        "spread = 180.0",
        "gravity = Vector3(0, -9.8, 0)",
        "flag_disable_z = true | spread = 80.0 | orbit_velocity = 0.4",
        ball + "initial_velocity = 0.0",
        "emission_shape = 2 | emission_box_extents = Vector3(2, 0.3, 1) | initial_velocity = 0.0",
        ball + "radial_accel = 9.0",
        ball + "tangential_accel = 20.0 | gravity = Vector3(0, 0, 1)",
        "color_ramp = SubResource(2)",
        "color = Color(0.2, 0.5, 0.05, 1)",
        "transform = Transform(0, -2, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0) | gravity = Vector3(0, -9, 0)",
        "transform = Transform(0, -2, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0) | gravity = Vector3(0, -9, 0) "
        "| local_coords = false"};
    for (const std::string& lines : settings)
        add_own(lines,
                scene("params_billboard_mode = 3", "QuadMesh | size = Vector2(0.08, 0.08)",
                      crowd + lines),
                0.85);
    for (const std::string mesh :
         {"QuadMesh | size = Vector2(3, 1)", "PlaneMesh | size = Vector2(3, 1)",
          "CubeMesh | size = Vector3(3, 1, 0.5)", "SphereMesh | height = 4.0",
          "CylinderMesh | top_radius = 0.2", "CapsuleMesh | mid_height = 3.0",
          "PrismMesh | left_to_right = 0.1"})
        add_own(mesh, scene("", mesh, "amount = 1"), 0.5);
    // Not `flag_rotate_y`, with which Godot 3.2's picture depends on the number of frames.
    add_own("angle",
            scene("", "CubeMesh | size = Vector3(3, 1, 0.2)",
                  "amount = 1 | flag_disable_z = true | angle = 50.0"),
            0.5);
    for (const std::string mode : {"1", "2", "3"}) {
        add_own("billboard " + mode,
                scene("params_billboard_mode = " + mode,
                      "QuadMesh | size = Vector2(3, 1) | center_offset = Vector3(0, 0, 0)",
                      "amount = 1 | angle = 30.0 | scale_amount = 2.0"),
                0.5);
    }
    EXPECT_EQ(compare(0.1, false), std::ssize(jobs)) << outcome.err;
}

// NOLINTEND(bugprone-suspicious-missing-comma)

bool is_bright(const Value& color) {
    return color.number > 1.5F || std::ranges::any_of(color.parts, is_bright);
}

TEST_F(GodotRunner, EachSystemOfThePublishedScenesMatches) {
    if (godot_corpus().empty()) GTEST_SKIP() << "There is no corpus beside the checkout";
    for (const fs::path& scene : scenes_under(godot_corpus())) {
        const std::string text = contents_of(scene);
        // Godot 3.2 has not got the gradients of 3.5.
        if (text.find("format=2") == std::string::npos ||
            text.find("GradientTexture2D") != std::string::npos ||
            text.find("Particles") == std::string::npos)
            continue;
        fs::path project = scene.parent_path();
        while (!exists(project / "project.godot") && project != godot_corpus())
            project = project.parent_path();
        // Each system plays from the start, as no animation starts it.
        const auto without_players = [](std::string_view path) {
            Result<std::string> bytes = read_file(path);
            for (std::size_t at = 0;
                 bytes && (at = bytes->find("\"AnimationPlayer\"")) != std::string::npos;)
                (*bytes)[at + 1] = 'a';
            return bytes;
        };
        const Result<Imported> imported = import_effect(scene, {.reader = without_players});
        ASSERT_TRUE(imported) << imported.error().text();
        Effect effect = imported->effect.source();
        const std::vector<Emitter> emitters = effect.emitters;
        for (std::size_t i = 0; i < emitters.size(); ++i) {
            // It has lost the flipbooks of 3.0.
            if (emitters[i].draw.flipbook && text.find("\nh_frames") != std::string::npos) continue;
            effect.emitters = {emitters[i]};
            effect.emitters[0].enabled = true;
            const double seconds =
                std::min(0.55 * emitters[i].start.life.number / emitters[i].time_scale, 0.9);
            Job job{scene.lexically_relative(godot_corpus()).string() + ": " + emitters[i].name,
                    scene,
                    project,
                    i,
                    *compile(effect, {load_mesh}),
                    static_cast<int>(seconds * frame_rate),
                    1};
            // Few particles need many copies.
            job.copies = std::clamp(400 / static_cast<int>(job.played(1).counts().live + 1), 1, 12);
            // Godot leaves out a particle's first frame of thrust, which may be much of it.
            if (std::ranges::count(emitters[i].update, "thrust", &Module::type) != 0) job.slack = 2;
            // The conversion to a CPU node would lose a colour that is brighter than white.
            if (!is_bright(emitters[i].start.color)) jobs.push_back(std::move(job));
        }
    }
    EXPECT_EQ(compare(0.25, true), std::ssize(jobs)) << outcome.err;
}

} // namespace
} // namespace motes::test
