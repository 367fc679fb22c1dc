#pragma once

#include "graphics/gl/object.hpp"
#include "graphics/gl/saved_state.hpp"

#include <motes/render_plan.hpp>

#include <map>

namespace motes::gl::detail {

/// The filters that a texture of the host's has. Changes no state of the context.
[[nodiscard]] TextureFilter filter_of(GLuint texture);

/// Changes no state of the context.
[[nodiscard]] TextureObject upload_texture(std::span<const Image> levels, const Context& context);

/// Makes each sampler when it is first needed.
class Samplers {
public:
    explicit Samplers(Context context) : context_(std::move(context)) {}

    [[nodiscard]] GLuint find(const Sampling& sampling);

private:
    Context context_;
    std::map<Sampling, SamplerObject> samplers_;
};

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
