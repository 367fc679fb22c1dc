#include "gl/canvas.hpp"

#include <motes/gl_post.hpp>

#include <regex>
#include <set>

namespace motes::test {
namespace {

MOTES_CANVAS_SUITE(Shaders);

/// Those of every shader that a program of the context holds, without their comments.
std::set<std::string> shader_sources() {
    std::set<std::string> sources;
    const std::regex comment("//.*");
    for (GLuint name = 1; name < 1000; ++name) {
        if (glIsShader(name) == GL_FALSE) continue;
        std::string source(1U << 16U, '\0');
        glGetShaderSource(name, static_cast<GLsizei>(source.size()), nullptr, source.data());
        source.resize(source.find('\0'));
        sources.insert(std::regex_replace(source, comment, ""));
    }
    return sources;
}

// Mesa and glslang accept what these rules of GLSL 3.30 forbid, and other drivers do not.
TEST_P(Shaders, KeepToTheLetterOfGlsl330) {
    if (!epoxy_is_desktop_gl()) GTEST_SKIP() << "these are the rules of OpenGL";
    const auto post = gl::Post::create();
    draw({solid(std::vector<Billboard>(1))});
    const std::regex precision_of_no_number(R"(\b(highp|mediump|lowp)\s+(?!float\b|int\b)\w+)");
    const std::regex reserved_word(
        R"(\b(common|partition|active|asm|class|union|enum|typedef|template|this|packed|goto|)"
        R"(inline|noinline|volatile|public|static|extern|external|interface|long|short|double|half|)"
        R"(fixed|unsigned|superp|input|output|filter|sizeof|cast|namespace|using|row_major|)"
        R"(sample|patch|precise|buffer|shared|attribute|varying|texture2D|gl_FragColor)\b)");
    const std::set<std::string> sources = shader_sources();
    EXPECT_GE(sources.size(), 8U);
    for (const std::string& source : sources) {
        EXPECT_THAT(source, testing::StartsWith("#version 330 core"));
        std::smatch found;
        EXPECT_FALSE(std::regex_search(source, found, precision_of_no_number)) << found.str();
        EXPECT_FALSE(std::regex_search(source, found, reserved_word)) << found.str();
    }
}

TEST_P(Shaders, CompileForEveryLayoutWithNoFeatureAndWithAll) {
    const std::vector<Sprite> zeros(1);
    const MeshName cube{"builtin:cube", 1};
    const Material all{.disc = true,
                       .solid = true,
                       .rounded = true,
                       .softness = 1,
                       .lighting = 1,
                       .distortion = 1,
                       .specular = 1};
    for (const Layout layout : {Layout::billboard, Layout::sprite, Layout::mesh, Layout::ribbon}) {
        for (Material material : {Material{}, all}) {
            for (const bool repeat : {false, true}) {
                material.repeat = repeat;
                GLuint depth = 0;
                glGenTextures(1, &depth);
                draw({{.layout = layout,
                       .data = zeros.data(),
                       .stride = sizeof(Sprite),
                       .count = 1,
                       .material = material,
                       .mesh = &cube}},
                     {.depth_texture = depth});
            }
        }
    }
}

} // namespace
} // namespace motes::test
