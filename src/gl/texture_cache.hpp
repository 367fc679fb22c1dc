#pragma once

#include "gl/context.hpp"
#include "gl/object.hpp"

#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <cstdint>
#include <functional>
#include <string_view>
#include <unordered_map>

namespace motes::gl::detail {

/// Loads each texture once, and keeps it on the GPU, with mipmaps.
class TextureCache {
public:
    using Loader = std::function<Result<Image>(std::string_view source)>;

    TextureCache(Loader load, Context context);

    /// The texture's name in OpenGL, or why it did not load. Changes no state of the context.
    Result<GLuint> find(const Texture& texture);

    /// What is drawn in place of a texture that did not load.
    [[nodiscard]] GLuint fallback();

    void clear() { textures_.clear(); }

private:
    [[nodiscard]] Result<TextureObject> load(const Texture& texture) const;
    [[nodiscard]] TextureObject upload(Image image, bool premultiplied) const;

    Loader load_;
    Context context_;
    std::unordered_map<std::uint64_t, Result<TextureObject>> textures_;
    TextureObject fallback_;
};

} // namespace motes::gl::detail
