#include "graphics/gl/textures.hpp"

namespace motes::gl::detail {
namespace {

GLint gl_wrap(Wrap wrap) {
    if (wrap == Wrap::clamp) return GL_CLAMP_TO_EDGE;
    return wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

GLint gl_filter(Filter texels, std::optional<Filter> mipmap = std::nullopt) {
    const bool nearest = texels == Filter::nearest;
    if (!mipmap) return nearest ? GL_NEAREST : GL_LINEAR;
    if (*mipmap == Filter::nearest)
        return nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    return nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

} // namespace

TextureFilter filter_of(GLuint texture) {
    const GLuint bound = get_name(GL_TEXTURE_BINDING_2D);
    GLint minify = 0;
    GLint magnify = 0;
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &minify);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &magnify);
    glBindTexture(GL_TEXTURE_2D, bound);

    // A texture that still has OpenGL's first filter, GL_NEAREST_MIPMAP_LINEAR, need have no
    // mipmaps, and is taken as linear.
    using enum Filter;
    TextureFilter filter{minify == GL_NEAREST || minify == GL_NEAREST_MIPMAP_NEAREST ? nearest
                                                                                     : linear,
                         magnify == GL_NEAREST ? nearest : linear, std::nullopt};
    if (minify == GL_LINEAR_MIPMAP_LINEAR) filter.mipmap = linear;
    if (minify == gl_filter(filter.minify, nearest)) filter.mipmap = nearest;
    return filter;
}

TextureObject upload_texture(std::span<const Image> levels, const Context& context) {
    const TransferScope scope(Transfer::upload);
    TextureObject texture(context, generate(glGenTextures));
    glBindTexture(GL_TEXTURE_2D, texture.name());
    GLint level = 0;
    for (const auto& [width, height, pixels] : levels) {
        glTexImage2D(GL_TEXTURE_2D, level++, GL_RGBA8, static_cast<GLsizei>(width),
                     static_cast<GLsizei>(height), 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    }
    return texture;
}

GLuint Samplers::find(const Sampling& sampling) {
    SamplerObject& sampler = samplers_[sampling];
    if (sampler.name() != 0) return sampler.name();
    const auto [minify, magnify, mipmap] = sampling.filter;
    sampler = SamplerObject(context_, generate(glGenSamplers));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, gl_filter(minify, mipmap));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, gl_filter(magnify));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, gl_wrap(sampling.wrap_u));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, gl_wrap(sampling.wrap_v));
    return sampler.name();
}

} // namespace motes::gl::detail
