#include "gl/canvas.hpp"

namespace motes::test {
namespace {

MOTES_CANVAS_SUITE(Host);

#define NAMED(name) {#name, name}
using Names = std::map<std::string, GLenum>;

const Names common_state{NAMED(GL_ACTIVE_TEXTURE),
                         NAMED(GL_ARRAY_BUFFER_BINDING),
                         NAMED(GL_BLEND),
                         NAMED(GL_BLEND_DST_ALPHA),
                         NAMED(GL_BLEND_DST_RGB),
                         NAMED(GL_BLEND_EQUATION_ALPHA),
                         NAMED(GL_BLEND_EQUATION_RGB),
                         NAMED(GL_BLEND_SRC_ALPHA),
                         NAMED(GL_BLEND_SRC_RGB),
                         NAMED(GL_COLOR_WRITEMASK),
                         NAMED(GL_CULL_FACE),
                         NAMED(GL_CULL_FACE_MODE),
                         NAMED(GL_CURRENT_PROGRAM),
                         NAMED(GL_DEPTH_FUNC),
                         NAMED(GL_DEPTH_TEST),
                         NAMED(GL_DEPTH_WRITEMASK),
                         NAMED(GL_DRAW_FRAMEBUFFER_BINDING),
                         NAMED(GL_ELEMENT_ARRAY_BUFFER_BINDING),
                         NAMED(GL_PIXEL_UNPACK_BUFFER_BINDING),
                         NAMED(GL_POLYGON_OFFSET_FILL),
                         NAMED(GL_RASTERIZER_DISCARD),
                         NAMED(GL_SAMPLE_ALPHA_TO_COVERAGE),
                         NAMED(GL_SAMPLE_COVERAGE),
                         NAMED(GL_SAMPLER_BINDING),
                         NAMED(GL_SCISSOR_TEST),
                         NAMED(GL_STENCIL_TEST),
                         NAMED(GL_TEXTURE_BINDING_2D),
                         NAMED(GL_UNPACK_ALIGNMENT),
                         NAMED(GL_UNPACK_ROW_LENGTH),
                         NAMED(GL_UNPACK_SKIP_PIXELS),
                         NAMED(GL_UNPACK_SKIP_ROWS),
                         NAMED(GL_VERTEX_ARRAY_BINDING),
                         NAMED(GL_VIEWPORT)};

const Names desktop_state{NAMED(GL_CLIP_DISTANCE3), NAMED(GL_COLOR_LOGIC_OP),
                          NAMED(GL_FRAMEBUFFER_SRGB), NAMED(GL_POLYGON_MODE),
                          NAMED(GL_PRIMITIVE_RESTART)};

using State = std::map<std::string, std::array<GLint, 4>>;

State context_state() {
    State state;
    for (const auto& [text, name] : common_state) glGetIntegerv(name, state[text].data());
    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, state["texture 0"].data());
    glGetIntegerv(GL_SAMPLER_BINDING, state["sampler 0"].data());
    glActiveTexture(state["GL_ACTIVE_TEXTURE"][0]);
    if (!epoxy_is_desktop_gl()) return state;

    for (const auto& [text, name] : desktop_state) glGetIntegerv(name, state[text].data());
    state["blend 1"][0] = glIsEnabledi(GL_BLEND, 1);
    glGetIntegeri_v(GL_COLOR_WRITEMASK, 1, state["mask 1"].data());
    if (epoxy_gl_version() >= 40) glGetIntegeri_v(GL_BLEND_SRC_RGB, 1, state["source 1"].data());
    return state;
}

GLuint generate(PFNGLGENBUFFERSPROC generate_names) {
    GLuint name = 0;
    generate_names(1, &name);
    return name;
}

GLuint host_program() {
    const GLuint program = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::array parts{epoxy_is_desktop_gl() ? "#version 330\n" : "#version 300 es\n",
                               stage == GL_VERTEX_SHADER ? "void main() { gl_Position = vec4(0); }"
                                                         : "void main() {}"};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 2, parts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

void set_odd_desktop_state() {
    glEnable(GL_CLIP_DISTANCE3);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_PRIMITIVE_RESTART);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_CLEAR);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glEnablei(GL_BLEND, 1);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    if (epoxy_gl_version() >= 40) glBlendFunci(1, GL_SRC_COLOR, GL_ONE);
}

/// State that would spoil the picture, or be seen to change, if the renderer did not see to it.
void set_odd_state() {
    glUseProgram(host_program());
    glBindVertexArray(generate(glGenVertexArrays));
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
        glBindBuffer(target, generate(glGenBuffers));
    }
    for (const GLuint unit : {0, 3}) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, generate(glGenTextures));
        const GLuint sampler = generate(glGenSamplers);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindSampler(unit, sampler);
    }
    for (const GLenum name :
         {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS}) {
        glPixelStorei(name, 8);
    }
    for (const GLenum name : {GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
                              GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE}) {
        glEnable(name);
    }
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_ALPHA, GL_DST_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_REVERSE_SUBTRACT);
    if (epoxy_is_desktop_gl()) set_odd_desktop_state();
}

TEST_P(Host, OddStateChangesNoPixelAndIsLeftAsItWas) {
    const std::vector one{billboard({}, 30, 30, {0.75F, 0.75F, 0.75F, 0.75F})};
    const Texture* texture =
        add_texture("odd width", image_of(3, {red, green, blue, white, blue, red}));
    const Image expected = draw({batch_of(one, texture)});
    clear({0, 0, 0, 1});

    set_odd_state();
    const State before = context_state();
    renderer = *gl::Renderer::create({.load_texture = [&](auto) { return images["odd width"]; }});
    const Image image = draw({batch_of(one, texture)});
    renderer->forget_textures();
    EXPECT_THAT(context_state(), testing::ContainerEq(before));
    EXPECT_TRUE(image == expected);
}

TEST_P(Host, DefaultStateIsLeftAsItWas) {
    const State before = context_state();
    draw({solid({billboard({}, 9, 9)})});
    EXPECT_THAT(context_state(), testing::ContainerEq(before));
}

TEST_P(Host, ItsPendingErrorIsLeftForItToRead) {
    glEnable(GL_TRIANGLES);
    draw({solid({billboard({}, 9, 9)})});
    EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
}

TEST_P(Host, AProgramThatItDeletedWhileInUseCausesNoError) {
    const GLuint program = host_program();
    glUseProgram(program);
    glDeleteProgram(program);
    draw({solid({billboard({}, 9, 9)})});
    EXPECT_EQ(context_state()["GL_CURRENT_PROGRAM"][0], 0);
}

TEST_P(Host, ItsViewportAndScissorHold) {
    camera = orthographic_camera({.height = 48}, {32, 48});
    glViewport(32, 0, 32, 48);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 24, 64, 24);
    EXPECT_EQ(box_of(draw({solid({billboard({}, 10, 10)})}), white), (Box{43, 19, 53, 24}));
}

TEST_P(Host, ItsDepthHidesParticlesAndIsNotWritten) {
    // The first is in front of a wall at z = 0, and the others are behind it and between the two.
    const std::vector three{billboard({0, 0, 5}, 4, 4, {1, 0, 0, 0}),
                            billboard({0, 0, -5}, 4, 4, {0, 1, 0, 0}),
                            billboard({0, 0, 2}, 4, 4, {0, 0, 1, 0})};
    const auto seen = [&](gl::DepthTest test) {
        clear({0, 0, 0, 1});
        const GLfloat wall = 0.5F;
        glClearBufferfv(GL_DEPTH, 0, &wall);
        return pixel_at(draw({solid(three)}, {.depth_test = test}), 32, 24);
    };
    EXPECT_EQ(seen(gl::DepthTest::standard), (Pixel{255, 0, 255, 255}));
    EXPECT_EQ(seen(gl::DepthTest::reversed), green);
    glEnable(GL_DEPTH_TEST);
    EXPECT_EQ(seen(gl::DepthTest::none), white);
}

TEST_P(Host, ABatchIsOneDrawCall) {
    const std::vector many(1000, billboard({}, 2, 2));
    Batch unknown = solid(many);
    unknown.layout = static_cast<Layout>(200);
    const std::vector batches{solid(many), solid({}), unknown, solid(many, blend::add)};
    draw(batches);

    // Epoxy calls the driver through a pointer, which the first draw has resolved.
    static std::vector<GLsizei> instances;
    instances.clear();
    const auto real = std::exchange(
        glDrawArraysInstanced, [](GLenum, GLint, GLsizei, GLsizei n) { instances.push_back(n); });
    draw(batches);
    glDrawArraysInstanced = real;
    EXPECT_THAT(instances, testing::ElementsAre(1000, 1000));
}

TEST_P(Host, ABrokenBatchIsAnErrorAndTheRestAreDrawn) {
    const std::vector one{billboard({}, 2, 2)};
    std::vector broken(3, solid(one));
    broken[0].data = nullptr;
    broken[1].stride = 8;
    broken[2].blend.destination = BlendFactor::source_alpha_saturate;
    for (const Batch& batch : broken) {
        clear({0, 0, 0, 1});
        EXPECT_FALSE(renderer->draw({std::vector{batch, solid(one)}}, camera));
        EXPECT_EQ(pixel_at(read(), 32, 24), white);
    }
}

} // namespace
} // namespace motes::test
