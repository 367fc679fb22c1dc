#pragma once

#include "import/godot/scenes.hpp"
#include "import/import_test_base.hpp"
#include "support/effects.hpp"

namespace motes::test {

class GodotTest : public ImportTest {
protected:
    GodotTest() { file_name = "effect.tscn"; }

    /// A GPU node of Godot 4 with a quad, whose particles are born at once, live 2 s and have no
    /// gravity. The resources 1 to 3 are textures of the lines 0 to 1, 1 to 0 and 1 to 3.
    static std::string gpu_scene(const std::string& process, const std::string& node = {},
                                 const std::string& resources = {},
                                 const std::string& type = "3D") {
        std::string text = line_curve(11, 0, 1) + line_curve(12, 1, 0) + line_curve(13, 1, 3);
        for (int id = 1; id <= 3; ++id)
            text += sub_resource("CurveTexture", id,
                                 "curve = SubResource(1" + std::to_string(id) + ")");
        text +=
            sub_resource(
                "StandardMaterial3D", 20,
                "transparency = 1 | shading_mode = 0 | vertex_color_use_as_albedo = true | "
                "vertex_color_is_srgb = true | billboard_mode = 3 | billboard_keep_scale = true") +
            sub_resource("QuadMesh", 21, "material = SubResource(20)") + resources +
            sub_resource("ParticleProcessMaterial", 22, "gravity = Vector3(0, 0, 0) | " + process);
        return godot_scene(
            4,
            text + godot_node("Node" + type, "Root", "") +
                godot_node("GPUParticles" + type, "P", ".",
                           "amount = 1 | lifetime = 2.0 | explosiveness = 1.0 | process_material = "
                           "SubResource(22) | " +
                               std::string(type == "3D" ? "draw_pass_1 = SubResource(21) | " : "") +
                               node));
    }

    std::vector<Particle> play_scene(const std::string& scene, double seconds) {
        return particles_at(import_bytes(scene).effect, seconds);
    }

    Particle one_at(double seconds, const std::string& process, const std::string& node = {},
                    const std::string& resources = {}) {
        return play_scene(gpu_scene(process, node, resources), seconds).at(0);
    }

    Emitter first_emitter(const std::string& scene) {
        return import_bytes(scene).effect.source().emitters.at(0);
    }
};

/// Along +x, at 4.
inline constexpr const char* moving_right =
    "spread = 0.0 | initial_velocity_min = 4.0 | initial_velocity_max = 4.0 | ";

/// Gives both ends of a setting of Godot 4.
inline std::string both(const std::string& name, double value) {
    return name + "_min = " + std::to_string(value) + " | " + name +
           "_max = " + std::to_string(value) + " | ";
}

} // namespace motes::test
