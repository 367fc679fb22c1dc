#include "files/import/cocos/draw.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/assets/found_texture.hpp"
#include "files/import/designer/blend.hpp"

#include <fmt/format.h>

namespace motes::detail::cocos {
namespace {

using designer::Keys;

/// Cocos takes the named file if it can, and only then the embedded image. A file that it would not
/// find comes last.
FoundTexture read_texture(Keys& keys) {
    constexpr std::string_view name_key = "textureFileName";
    constexpr std::string_view data_key = "textureImageData";
    const std::string_view name = keys.text(name_key);
    const std::string data = keys.bytes(data_key);

    const auto match = keys.file().image_search.find(name);
    const bool named_first = data.empty() || (match && match->expected);
    const auto find_named = [&] {
        return find_texture(name, keys.file(),
                            [&](std::string note) { keys.warn(name_key, std::move(note)); });
    };
    if (match) keys.file().inputs.insert(match->file);

    std::string cause = "the file has no texture";
    if (!name.empty() && named_first) {
        const Result<FoundTexture> file = find_named();
        if (file && !data.empty()) {
            keys.warn(data_key, fmt::format("the embedded image is ignored, as in Cocos, because "
                                            "there is a file {}",
                                            quote(file->texture)));
        }
        if (file) return *file;
        cause = fmt::format("cannot use the texture {}: {}", quote(name), file.error().message);
    }
    if (!data.empty()) {
        const Result<FoundTexture> embedded = embed_image(data, keys.file().pixels);
        if (embedded) return *embedded;
        cause = "cannot use the embedded image: " + embedded.error().message;
    }
    if (match && !named_first) {
        if (const Result<FoundTexture> file = find_named()) {
            keys.warn(data_key, fmt::format("{}; {} stands in", cause, quote(file->texture)));
            return *file;
        }
    }
    keys.warn(data.empty() ? name_key : data_key, keys.file().stand_in_for(cause));
    return keys.file().stand_in();
}

/// Cocos premultiplies a texture, as we do, but the particle's colour only for the pair 1/771. So
/// a source factor of 770 applies the texture's alpha twice, which only an opaque one hides.
Blend read_blend(Keys& keys, bool opaque) {
    const Blend pair = designer::read_factors(keys);
    const bool over = pair.destination == BlendFactor::one_minus_source_alpha;
    if (pair.source == BlendFactor::one && over) return blend::alpha;
    if (pair.source == BlendFactor::source_alpha && opaque) {
        if (over) return blend::alpha;
        if (pair.destination == BlendFactor::one) return blend::add;
    }
    return pair;
}

} // namespace

Draw read_draw(Keys& keys) {
    FoundTexture found = read_texture(keys);
    return {.texture = std::move(found.texture), .blend = read_blend(keys, found.opaque)};
}

} // namespace motes::detail::cocos
