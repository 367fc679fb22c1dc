#include "core/compile/effect_program.hpp"
#include "core/draw/batcher.hpp"

#include <motes/shader_variants.hpp>

#include <algorithm>

namespace motes {
namespace detail {
namespace {

std::vector<ShaderOptions> options_within(const ShaderFilter& filter, ShaderLanguage language) {
    std::vector<ShaderOptions> all{{.language = language}};
    const auto vary = [&]<class T>(T ShaderOptions::* member, const std::optional<T>& only,
                                   T other) {
        for (std::size_t i = 0, count = all.size(); i < count; ++i) {
            if (only) {
                all[i].*member = *only;
            } else {
                all.push_back(all[i]);
                all.back().*member = other;
            }
        }
    };
    vary(&ShaderOptions::color_space, filter.color_space, ColorSpace::linear);
    vary(&ShaderOptions::scene_depth, filter.scene_depth, true);
    vary(&ShaderOptions::fog, filter.fog, true);
    vary(&ShaderOptions::point_lights, filter.point_lights, true);
    vary(&ShaderOptions::vertex_colors, filter.vertex_colors, true);
    return all;
}

/// The batch, and its two sides if a renderer may draw those apart. Added light that joins other
/// records is blended as they are.
std::vector<Batch> passes_of(const Batch& batch) {
    std::vector passes{batch};
    Batch side = batch;
    if (side.blend == blend::add) side.blend = blend::alpha;
    if (!render_state(side).far_side_first) return passes;
    for (const Cull cull : {Cull::front, Cull::back}) {
        side.material.cull = cull;
        passes.push_back(side);
    }
    return passes;
}

EmitterShaders shaders_of(const Style& style, std::span<const ShaderOptions> all_options) {
    EmitterShaders shaders;
    describe_batch(shaders.batch, {.style = &style, .layer = style.layer});
    shaders.batch.stride = style.layout_words() * sizeof(float);
    shaders.batch.extras_stride = style.extra_words * sizeof(float);
    for (const Batch& pass : passes_of(shaders.batch)) {
        for (const ShaderOptions& options : all_options) {
            const std::uint64_t key = shader_key(pass, options);
            if (std::ranges::count(shaders.variants, key, &ShaderVariant::key) == 0)
                shaders.variants.push_back({key, pass, options});
        }
    }
    return shaders;
}

} // namespace
} // namespace detail

// A host's modifiers change an emitter's programs, and never its style. Motion vectors add an
// attribute after all that a shader reads.
std::vector<EmitterShaders> shader_variants(const CompiledEffect& effect, ShaderLanguage language,
                                            const ShaderFilter& filter) {
    using namespace detail;
    if (!EffectProgram::of(effect)) return {};
    const std::vector<ShaderOptions> options = options_within(filter, language);
    const std::vector<EmitterProgram>& emitters = EffectProgram::of(effect)->emitters;
    std::vector<EmitterShaders> all;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        emitters[i].for_each_style(false, [&](const Style& style) {
            if (style.type == DrawType::none || style.type == DrawType::light) return;
            for (const Style* each : {&style, style.compact.get()}) {
                if (each == nullptr) continue;
                EmitterShaders& shaders = all.emplace_back(shaders_of(*each, options));
                shaders.emitter = i;
                shaders.is_head = &style != &emitters[i].style;
            }
        });
    }
    return all;
}

} // namespace motes
