#include "gl/texture_cache.hpp"

#include "gl/pixels.hpp"
#include "gl/saved_state.hpp"

#include <motes/effect.hpp>

#include <algorithm>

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

void upload_level(GLint level, const Image& image) {
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, static_cast<GLsizei>(image.width),
                 static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
}

/// The shader keeps to a frame by knowing what each texel covers, which `glGenerateMipmap` leaves
/// to the driver. So a level is made from the last only if it covers whole texels of that.
void upload_with_mipmaps(const Image& image) {
    upload_level(0, image);
    Image mipmap;
    const Image* last = &image;
    for (GLint level = 1; last->width > 1 || last->height > 1; ++level) {
        const std::uint32_t width = std::max(last->width / 2, 1U);
        const std::uint32_t height = std::max(last->height / 2, 1U);
        const bool divides = last->width % width == 0 && last->height % height == 0;
        mipmap = box_filter(divides ? *last : image, width, height);
        upload_level(level, mipmap);
        last = &mipmap;
    }
}

} // namespace

TextureCache::TextureCache(Loader load, Context context)
    : load_(std::move(load)), context_(std::move(context)) {}

Result<GLuint> TextureCache::find(const Texture& texture) {
    auto found = textures_.find(texture.id);
    if (found == textures_.end()) found = textures_.emplace(texture.id, load(texture)).first;
    const Result<TextureObject>& loaded = found->second;
    if (!loaded) return loaded.error();
    return loaded->name();
}

GLuint TextureCache::fallback() {
    if (fallback_.name() == 0) fallback_ = upload(*generate_texture(Draw{}.texture), true);
    return fallback_.name();
}

Result<TextureObject> TextureCache::load(const Texture& texture) const {
    Result<Image> image = load_(texture.source);
    if (!image) return name_texture(image.error(), texture);
    if (!is_whole(*image)) {
        return name_texture({"the image is empty, or its pixels do not match its size"}, texture);
    }
    return upload(std::move(*image), texture.premultiplied);
}

TextureObject TextureCache::upload(Image image, bool premultiplied) const {
    // Premultiplying comes first, so that filtering takes no colour from clear pixels.
    if (premultiplied) premultiply(image);
    image = shrink_to_fit(std::move(image), static_cast<std::uint32_t>(context_.max_texture_side));

    const TransferScope scope(Transfer::upload);
    TextureObject texture(context_, generate(glGenTextures));
    glBindTexture(GL_TEXTURE_2D, texture.name());
    upload_with_mipmaps(image);
    return texture;
}

} // namespace motes::gl::detail
