#include "graphics/shaders/bindings.hpp"

#include <motes/shaders.hpp>

#include <fmt/format.h>
#include <spirv_cross_c.h>

#include <algorithm>
#include <memory>

namespace motes {
namespace detail {
namespace {

/// A descriptor of the SPIR-V, and its slot in the other language.
struct Placement {
    unsigned set;
    unsigned binding;
    unsigned slot;
};

std::vector<Placement> placements_for(std::size_t samplers) {
    static_assert(SPVC_HLSL_PUSH_CONSTANT_DESC_SET == SPVC_MSL_PUSH_CONSTANT_DESC_SET);
    std::vector<Placement> all{{0, 0, uniform_slot::frame},
                               {SPVC_HLSL_PUSH_CONSTANT_DESC_SET, 0, uniform_slot::batch}};
    for (unsigned i = 0; i < samplers; ++i) all.push_back({1, i, i});
    return all;
}

spvc_result place_in_hlsl(spvc_compiler compiler, const Placement& at) {
    spvc_hlsl_resource_binding binding;
    spvc_hlsl_resource_binding_init(&binding);
    binding.stage = spvc_compiler_get_execution_model(compiler);
    binding.desc_set = at.set;
    binding.binding = at.binding;
    binding.cbv = binding.srv = binding.sampler = {0, at.slot};
    return spvc_compiler_hlsl_add_resource_binding(compiler, &binding);
}

spvc_result place_in_msl(spvc_compiler compiler, const Placement& at) {
    spvc_msl_resource_binding binding;
    spvc_msl_resource_binding_init(&binding);
    binding.stage = spvc_compiler_get_execution_model(compiler);
    binding.desc_set = at.set;
    binding.binding = at.binding;
    binding.msl_buffer = binding.msl_texture = binding.msl_sampler = at.slot;
    return spvc_compiler_msl_add_resource_binding(compiler, &binding);
}

struct Backend {
    spvc_backend language;
    spvc_compiler_option version_option;
    unsigned version;
    spvc_result (*place)(spvc_compiler, const Placement&);
};

constexpr Backend hlsl_backend{SPVC_BACKEND_HLSL, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 50,
                               place_in_hlsl};
constexpr Backend msl_backend{SPVC_BACKEND_MSL, SPVC_COMPILER_OPTION_MSL_VERSION,
                              SPVC_MAKE_MSL_VERSION(2, 0, 0), place_in_msl};

Result<std::string> cross_compile(const std::vector<std::uint32_t>& words, const Backend& backend,
                                  std::size_t samplers) {
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS) return Error{"SPIRV-Cross could not start"};
    const std::unique_ptr<spvc_context_s, void (*)(spvc_context)> owner(context,
                                                                        spvc_context_destroy);
    const auto ok = [](spvc_result result) { return result == SPVC_SUCCESS; };

    spvc_parsed_ir module = nullptr;
    spvc_compiler compiler = nullptr;
    spvc_compiler_options options = nullptr;
    const char* text = nullptr;
    const bool translated =
        ok(spvc_context_parse_spirv(context, words.data(), words.size(), &module)) &&
        ok(spvc_context_create_compiler(context, backend.language, module,
                                        SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler)) &&
        ok(spvc_compiler_create_compiler_options(compiler, &options)) &&
        ok(spvc_compiler_options_set_uint(options, backend.version_option, backend.version)) &&
        ok(spvc_compiler_install_compiler_options(compiler, options)) &&
        std::ranges::all_of(placements_for(samplers),
                            [&](const Placement& at) { return ok(backend.place(compiler, at)); }) &&
        ok(spvc_compiler_compile(compiler, &text));
    if (translated) return std::string(text);
    return Error{fmt::format("SPIRV-Cross could not translate a shader: {}",
                             spvc_context_get_last_error_string(context))};
}

Result<std::string> stage_for(ShaderTarget target, const std::vector<std::uint32_t>& words,
                              std::size_t samplers) {
    if (target == ShaderTarget::spirv)
        return std::string(reinterpret_cast<const char*>(words.data()),
                           words.size() * sizeof(words[0]));
    return cross_compile(words, target == ShaderTarget::hlsl ? hlsl_backend : msl_backend,
                         samplers);
}

} // namespace
} // namespace detail

Result<Shader> translate_shader(Shader shader, ShaderTarget target) {
    if (source_language(target) != ShaderLanguage::glsl_vulkan) return shader;
    const Result<SpirvShader> spirv = compile_spirv(shader);
    if (!spirv) return spirv.error();
    Result<std::string> vertex = detail::stage_for(target, spirv->vertex, shader.samplers.size());
    if (!vertex) return vertex.error();
    Result<std::string> fragment =
        detail::stage_for(target, spirv->fragment, shader.samplers.size());
    if (!fragment) return fragment.error();
    shader.vertex = *std::move(vertex);
    shader.fragment = *std::move(fragment);
    return shader;
}

} // namespace motes
