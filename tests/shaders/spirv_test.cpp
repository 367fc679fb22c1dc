#include <motes/shaders.hpp>

#include <gmock/gmock.h>

namespace motes {
namespace {

using testing::HasSubstr;

Shader plain_shader(ShaderLanguage language = ShaderLanguage::glsl_vulkan) {
    return make_shader(Batch{}, {.language = language});
}

std::string bytes_of(const std::vector<std::uint32_t>& words) {
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(words[0])};
}

TEST(Spirv, AShaderInAnotherLanguageIsAnError) {
    const Result<SpirvShader> spirv = compile_spirv(plain_shader(ShaderLanguage::glsl));
    ASSERT_FALSE(spirv);
    EXPECT_THAT(spirv.error().message, HasSubstr("vertex shader does not compile"));
}

TEST(Spirv, AMissingFileIsNamedWithTheCommandThatMakesIt) {
    const Result<SpirvShader> spirv = load_spirv("nowhere", 0xab);
    ASSERT_FALSE(spirv);
    EXPECT_THAT(spirv.error().file, HasSubstr("00000000000000ab.vert.spv"));
    EXPECT_THAT(spirv.error().message, HasSubstr("motes shaders"));
}

TEST(Spirv, AModuleLoadsWholeAndNeverCutShort) {
    const Result<SpirvShader> spirv = compile_spirv(plain_shader());
    ASSERT_TRUE(spirv) << spirv.error().text();
    const std::string fragment = bytes_of(spirv->fragment);
    const auto load = [&](std::size_t kept) {
        const auto reader = [&](std::string_view path) -> Result<std::string> {
            if (path == "pack/0000000000000001.vert.spv") return bytes_of(spirv->vertex);
            return fragment.substr(0, kept);
        };
        return load_spirv_from(reader, "pack", 1);
    };
    const Result<SpirvShader> whole = load(fragment.size());
    ASSERT_TRUE(whole) << whole.error().text();
    EXPECT_EQ(whole->vertex, spirv->vertex);
    EXPECT_EQ(whole->fragment, spirv->fragment);
    for (std::size_t kept = 0; kept < fragment.size(); ++kept) ASSERT_FALSE(load(kept)) << kept;
}

} // namespace
} // namespace motes
