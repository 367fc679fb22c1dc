#include <motes/shaders.hpp>

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace motes {
namespace {

Result<std::vector<std::uint32_t>> compile_stage(const std::string& source, EShLanguage stage) {
    constexpr int vulkan_glsl = 100;
    constexpr int default_version = 450;
    const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
    const auto failure = [&](const char* log) {
        return Error{fmt::format("the {} shader does not compile as GLSL for Vulkan: {}",
                                 stage == EShLangVertex ? "vertex" : "fragment", log)};
    };

    glslang::TShader shader(stage);
    const char* text = source.c_str();
    shader.setStrings(&text, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, vulkan_glsl);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    if (!shader.parse(GetDefaultResources(), default_version, false, rules))
        return failure(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) return failure(program.getInfoLog());

    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(*program.getIntermediate(stage), words);
    return words;
}

} // namespace

Result<SpirvShader> compile_spirv(const Shader& shader) {
    // glslang counts its users, and its tables cost far more than a shader does, so they are kept.
    static const bool is_ready = glslang::InitializeProcess();
    if (!is_ready) return Error{"glslang could not start"};
    auto vertex = compile_stage(shader.vertex, EShLangVertex);
    if (!vertex) return vertex.error();
    auto fragment = compile_stage(shader.fragment, EShLangFragment);
    if (!fragment) return fragment.error();
    return SpirvShader{*std::move(vertex), *std::move(fragment)};
}

} // namespace motes
