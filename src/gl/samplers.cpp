#include "gl/samplers.hpp"

namespace motes::gl::detail {
namespace {

GLint wrap_along(const BatchTexture& texture, bool clamped) {
    if (!texture.repeat || clamped) return GL_CLAMP_TO_EDGE;
    return texture.mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

} // namespace

Sampling sampling_for(const BatchTexture& texture, const TextureSpan& span) {
    const bool nearest = texture.filter == Filter::nearest;
    return {.minify = nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR,
            .magnify = nearest ? GL_NEAREST : GL_LINEAR,
            .wrap_u = wrap_along(texture, texture.clamp_u && span[0].has_value()),
            .wrap_v = wrap_along(texture, texture.clamp_v && span[1].has_value())};
}

TextureUse use_of(const Sampling& sampling, const TextureSpan& span) {
    const auto copy = [&](GLint wrap, std::size_t axis) {
        return wrap == GL_CLAMP_TO_EDGE ? span[axis].value_or(0) : 0;
    };
    return {sampling.uses_mipmaps(), {copy(sampling.wrap_u, 0), copy(sampling.wrap_v, 1)}};
}

void take_filters_from_bound_texture(Sampling& sampling) {
    if (sampling.magnify == GL_NEAREST) return;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &sampling.minify);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &sampling.magnify);
    // A texture that still has OpenGL's first filter need have no mipmaps.
    if (sampling.minify == GL_NEAREST_MIPMAP_LINEAR) sampling.minify = GL_LINEAR;
}

GLuint Samplers::find(const Sampling& sampling) {
    SamplerObject& sampler = samplers_[sampling];
    if (sampler.name() != 0) return sampler.name();
    sampler = SamplerObject(context_, generate(glGenSamplers));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, sampling.minify);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, sampling.magnify);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, sampling.wrap_u);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, sampling.wrap_v);
    return sampler.name();
}

} // namespace motes::gl::detail
