#include "graphics/gl/shader.hpp"

#include <array>
#include <string>

namespace motes::gl::detail {
namespace {

Error refusal(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::array<GLchar, 2048> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return Error{std::string("the OpenGL driver refused a shader: ") + log.data()};
}

Result<ShaderObject> compile_shader(GLenum stage, const char* source, const Context& context) {
    ShaderObject shader(context, glCreateShader(stage));
    glShaderSource(shader.name(), 1, &source, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) return refusal(shader.name(), glGetShaderInfoLog);
    return shader;
}

Result<ProgramObject> link_shaders(std::initializer_list<Result<ShaderObject>> shaders,
                                   const Context& context) {
    ProgramObject program(context, glCreateProgram());
    for (const Result<ShaderObject>& shader : shaders) {
        if (!shader) return shader.error();
        glAttachShader(program.name(), shader->name());
    }
    glLinkProgram(program.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) return refusal(program.name(), glGetProgramInfoLog);
    return program;
}

} // namespace

Result<ProgramObject> link_program(const Shader& shader, const Context& context) {
    return link_shaders({compile_shader(GL_VERTEX_SHADER, shader.vertex.c_str(), context),
                         compile_shader(GL_FRAGMENT_SHADER, shader.fragment.c_str(), context)},
                        context);
}

Result<ProgramObject> link_compute_program(const char* source, const Context& context) {
    return link_shaders({compile_shader(GL_COMPUTE_SHADER, source, context)}, context);
}

} // namespace motes::gl::detail
