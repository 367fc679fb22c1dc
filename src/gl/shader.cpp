#include "gl/shader.hpp"

#include <array>
#include <string>

namespace motes::gl::detail {
namespace {

Error refusal(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::array<GLchar, 2048> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return Error{std::string("the OpenGL driver refused the particle shader: ") + log.data()};
}

Result<ShaderObject> compile_shader(GLenum stage, const char* source, const Features& features) {
    const std::array parts{features.desktop ? "#version 330 core\n"
                                            : "#version 300 es\nprecision highp float;\n",
                           source};
    ShaderObject shader(glCreateShader(stage));
    glShaderSource(shader.name(), static_cast<GLsizei>(parts.size()), parts.data(), nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) return refusal(shader.name(), glGetShaderInfoLog);
    return shader;
}

} // namespace

Result<ProgramObject> link_program(const char* vertex, const char* fragment,
                                   const Features& features) {
    const auto vertex_shader = compile_shader(GL_VERTEX_SHADER, vertex, features);
    if (!vertex_shader) return vertex_shader.error();
    const auto fragment_shader = compile_shader(GL_FRAGMENT_SHADER, fragment, features);
    if (!fragment_shader) return fragment_shader.error();

    ProgramObject program(glCreateProgram());
    glAttachShader(program.name(), vertex_shader->name());
    glAttachShader(program.name(), fragment_shader->name());
    glLinkProgram(program.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) return refusal(program.name(), glGetProgramInfoLog);
    return program;
}

} // namespace motes::gl::detail
