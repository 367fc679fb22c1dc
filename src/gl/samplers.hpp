#pragma once

#include "gl/object.hpp"
#include "gl/saved_state.hpp"

namespace motes::gl::detail {

[[nodiscard]] inline SamplerObject make_sampler(GLint filter, GLint wrap) {
    SamplerObject sampler(generate(glGenSamplers));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER,
                        filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, wrap);
    return sampler;
}

/// Borrows a texture unit other than 0, inside a `DrawScope`. Unit 0 stays the active one.
class UnitScope {
public:
    UnitScope(GLuint unit, GLuint sampler) : unit_(unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        texture_ = get_name(GL_TEXTURE_BINDING_2D);
        sampler_ = get_name(GL_SAMPLER_BINDING);
        glActiveTexture(GL_TEXTURE0);
        glBindSampler(unit, sampler);
    }
    UnitScope(const UnitScope&) = delete;
    UnitScope& operator=(const UnitScope&) = delete;
    ~UnitScope() {
        bind(texture_);
        glBindSampler(unit_, sampler_);
    }

    void bind(GLuint texture) const {
        glActiveTexture(GL_TEXTURE0 + unit_);
        glBindTexture(GL_TEXTURE_2D, texture);
        glActiveTexture(GL_TEXTURE0);
    }

private:
    GLuint unit_;
    GLuint texture_ = 0;
    GLuint sampler_ = 0;
};

} // namespace motes::gl::detail
