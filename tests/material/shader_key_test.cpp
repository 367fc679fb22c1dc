#include "core/program/hashing.hpp"
#include "support/effects.hpp"

#include <motes/shader_variants.hpp>

namespace motes::test {
namespace {

// A game ships shaders that were exported on another platform, by another compiler. If the text
// changes, raise `shader_revision` in src/core/material/shader.cpp, and then record both numbers
// anew.
TEST(ShaderKeys, AndTheirTextsAreTheSameOnEveryPlatform) {
    const std::string material =
        R"x(, "softness": 1, "material": {"layers": ["flow", "mask", "dissolve",
        "gradient_map", "normal_map", "fresnel", "emission", "six_way"],
        "color": "texel * (sin(age * uv.x) * size + cos(life + uv.y) * random() + noise(vec3(uv, age)))"}})x";
    std::uint64_t keys = 0;
    std::uint64_t texts = 0;
    for (const std::string draw :
         {R"("type": "disc")", R"("type": "trail")", R"("distortion": 1, "scroll": [1, 0])",
          R"("type": "mesh", "mesh": "builtin:cube")",
          R"("flipbook": {"columns": 2, "rows": 2})"}) {
        for (const std::string& rest : {std::string("}"), material}) {
            const CompiledEffect effect =
                effect_of(std::string(R"("draw": {)").append(draw).append(rest));
            for (const auto& emitter :
                 shader_variants(effect, ShaderLanguage::glsl_vulkan, {.fog = true})) {
                for (const auto& [key, batch, options] : emitter.variants) {
                    const Shader shader = make_shader(batch, options);
                    keys = detail::combine(keys, key);
                    texts = detail::combine(texts, shader.vertex + shader.fragment);
                }
            }
        }
    }
    EXPECT_EQ(keys, 15392964071335047970U);
    EXPECT_EQ(texts, 9469219324880415555U);
}

} // namespace
} // namespace motes::test
