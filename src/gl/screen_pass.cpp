#include "gl/screen_pass.hpp"

#include "gl/clip_space.hpp"
#include "gl/shader.hpp"

#include <string>

namespace motes::gl::detail {
namespace {

constexpr const char* vertex_source = R"(
uniform float y_sign;
out vec2 uv;

void main() {
    uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((2.0 * uv - 1.0) * vec2(1.0, y_sign), 0.0, 1.0);
}
)";

constexpr const char* fragment_prelude = R"(
uniform sampler2D first;
uniform sampler2D second;
uniform vec4 settings;
uniform bool flag;
in vec2 uv;
layout(location = 0) out vec4 fragment;

vec4 texel(sampler2D image, vec2 at) {
    ivec2 size = textureSize(image, 0);
    vec4 color = texelFetch(image, min(ivec2(at * vec2(size)), size - 1), 0);
    return clamp(mix(color, vec4(0.0), isnan(color)), 0.0, 60000.0);
}

float peak_of(vec3 color) {
    return max(color.r, max(color.g, color.b));
}
)";

} // namespace

Result<ScreenPass> ScreenPass::create(std::string_view source, const Context& context) {
    const std::string fragment = std::string(fragment_prelude).append(source);
    auto program = link_program(vertex_source, fragment.c_str(), context);
    if (!program) return program.error();
    return ScreenPass(std::move(*program), context);
}

ScreenPass::ScreenPass(ProgramObject program, Context context)
    : context_(std::move(context)), program_(std::move(program)) {}

void ScreenPass::run(const Inputs& inputs) const {
    glUseProgram(program_.name());
    glUniform1f(y_sign_, current_clip_space(context_).y_sign);
    glUniform1i(second_, 1);
    glUniform4fv(settings_, 1, inputs.settings.data());
    glUniform1i(flag_, inputs.flag ? 1 : 0);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, inputs.second);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, inputs.first);
    set_blend(inputs.blend, context_);
    glBindVertexArray(vertex_array_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace motes::gl::detail
