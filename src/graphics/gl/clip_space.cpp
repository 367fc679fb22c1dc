#include "graphics/gl/clip_space.hpp"

#include "graphics/gl/saved_state.hpp"

namespace motes::gl::detail {

bool tests_for_greater_depth() {
    const GLenum function = get_name(GL_DEPTH_FUNC);
    return function == GL_GREATER || function == GL_GEQUAL;
}

ClipSpace current_clip_space(const Context& context) {
    if (!context.clip_control) return {};
    return {get_name(GL_CLIP_ORIGIN) == GL_UPPER_LEFT ? -1.0F : 1.0F,
            get_name(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE ? 0.0F : -1.0F};
}

float farthest_depth() {
    GLfloat cleared = 1;
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &cleared);
    return cleared == 0 && tests_for_greater_depth() ? 0 : 1;
}

} // namespace motes::gl::detail
