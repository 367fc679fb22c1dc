// Writes an effect's shaders to a folder, as a renderer of the game's own gets them.
// They are Vulkan's GLSL, which `glslangValidator -V FILE` compiles.
//
//     example-shaders EFFECT.json FOLDER
#include <motes/motes.hpp>
#include <motes/shader_variants.hpp>
#include <motes/spirv.hpp>

#include <filesystem>
#include <iostream>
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
    const auto language = motes::ShaderLanguage::glsl_vulkan;
    const std::filesystem::path folder = argv[2];
    for (const auto& emitter : motes::shader_variants(*effect, language, {.fog = false})) {
        for (const auto& [key, batch, options] : emitter.variants) {
            const motes::Shader shader = motes::make_shader(batch, options);
            const std::string name = motes::shader_name(key);
            if (!motes::write_file(folder / (name + ".vert"), shader.vertex) ||
                !motes::write_file(folder / (name + ".frag"), shader.fragment)) {
                std::cerr << "cannot write " << name << '\n';
                return 1;
            }
            std::cout << name << ": " << shader.inputs.size() << " inputs, "
                      << shader.samplers.size() << " samplers\n";
        }
    }
}
