// Writes the shaders of an effect's batches to a folder, as a renderer of the game's own gets them.
// They are Vulkan's GLSL, which `glslangValidator -V FILE` compiles.
//
//     example-shaders EFFECT.json FOLDER
#include <motes/material.hpp>
#include <motes/motes.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <string>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: example-shaders EFFECT.json FOLDER\n";
        return 2;
    }
    const auto effect = motes::load_effect(argv[1]);
    if (!effect) {
        std::cerr << effect.error().text() << '\n';
        return 1;
    }
    motes::World world;
    world.play(*effect);
    const motes::ShaderOptions options{
        .language = motes::ShaderLanguage::glsl_vulkan, .scene_depth = true, .fog = true};
    std::set<std::uint64_t> known;
    for (int step = 0; step < 120; ++step) {
        world.step();
        for (const motes::Batch& batch : world.draw_list({}).batches) {
            if (!known.insert(motes::shader_key(batch, options)).second) continue;
            const motes::Shader shader = motes::make_shader(batch, options);
            const std::string name =
                (std::filesystem::path(argv[2]) / std::to_string(known.size())).string();
            if (!(std::ofstream(name + ".vert") << shader.vertex) ||
                !(std::ofstream(name + ".frag") << shader.fragment)) {
                std::cerr << "cannot write " << name << '\n';
                return 1;
            }
            std::cout << name << ": " << shader.inputs.size() << " inputs, "
                      << shader.samplers.size() << " samplers\n";
        }
    }
}
