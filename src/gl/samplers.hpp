#pragma once

#include "gl/object.hpp"
#include "gl/saved_state.hpp"

#include <motes/material.hpp>

#include <array>
#include <map>
#include <optional>

namespace motes::gl::detail {

/// Along u and along v: the one copy of a repeating texture that a shape's coordinates stay within,
/// or nothing if they tile. Copy 0 is from 0 to 1.
using TextureSpan = std::array<std::optional<float>, 2>;

struct Sampling {
    GLint minify = GL_LINEAR;
    GLint magnify = GL_LINEAR;
    GLint wrap_u = GL_CLAMP_TO_EDGE;
    GLint wrap_v = GL_CLAMP_TO_EDGE;

    [[nodiscard]] bool uses_mipmaps() const { return minify != GL_LINEAR && minify != GL_NEAREST; }
    auto operator<=>(const Sampling&) const = default;
};

/// For a texture that has mipmaps.
[[nodiscard]] Sampling sampling_for(const BatchTexture& texture, const TextureSpan& span);

[[nodiscard]] TextureUse use_of(const Sampling& sampling, const TextureSpan& span);

/// For a texture of the host's, which keeps its own filters unless the material's is `nearest`.
void take_filters_from_bound_texture(Sampling& sampling);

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
