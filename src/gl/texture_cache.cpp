#include "gl/texture_cache.hpp"

#include "gl/pixels.hpp"
#include "gl/saved_state.hpp"

#include <motes/effect.hpp>

namespace motes::gl::detail {
namespace {

bool is_whole(const Image& image) {
    const std::uint64_t area = std::uint64_t{image.width} * image.height;
    return area > 0 && image.pixels.size() % 4 == 0 && image.pixels.size() / 4 == area;
}

/// Names the texture in an error that names no file. An embedded image is too long to quote.
Error name_texture(Error error, const Texture& texture) {
    if (error.file.empty() && error.message.find(texture.source) == std::string::npos) {
        error.file = texture.source.starts_with("data:") ? "an embedded texture" : texture.source;
    }
    return error;
}

} // namespace

TextureCache::TextureCache(Loader load, const Features& features)
    : load_(std::move(load)), max_side_(static_cast<std::uint32_t>(features.max_texture_side)) {}

Result<GLuint> TextureCache::find(const Texture& texture) {
    auto found = textures_.find(texture.id);
    if (found == textures_.end()) found = textures_.emplace(texture.id, load(texture)).first;
    const Result<TextureObject>& loaded = found->second;
    if (!loaded) return loaded.error();
    return loaded->name();
}

GLuint TextureCache::fallback() {
    if (fallback_.name() == 0) fallback_ = upload(*generate_texture(Draw{}.texture));
    return fallback_.name();
}

Result<TextureObject> TextureCache::load(const Texture& texture) const {
    Result<Image> image = load_(texture.source);
    if (!image) return name_texture(image.error(), texture);
    if (!is_whole(*image)) {
        return name_texture({"the image is empty, or its pixels do not match its size"}, texture);
    }
    return upload(std::move(*image));
}

TextureObject TextureCache::upload(Image image) const {
    // Premultiplying comes first, so that filtering takes no colour from clear pixels.
    premultiply(image);
    image = shrink_to_fit(std::move(image), max_side_);

    const TransferScope scope(Transfer::upload);
    TextureObject texture(generate(glGenTextures));
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(image.width),
                 static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

} // namespace motes::gl::detail
