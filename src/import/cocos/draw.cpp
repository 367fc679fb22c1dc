#include "import/cocos/draw.hpp"

#include "effect/suggest.hpp"
#include "import/found_texture.hpp"

#include <fmt/core.h>

#include <optional>

namespace motes::detail::cocos {
namespace {

/// Cocos takes the named file if it can, and only then the embedded image.
FoundTexture read_texture(Keys& keys, const std::filesystem::path& folder) {
    constexpr std::string_view name_key = "textureFileName";
    constexpr std::string_view data_key = "textureImageData";
    const std::string_view name = keys.text(name_key);
    const std::string data = keys.bytes(data_key);

    std::string cause = "the file has no texture";
    if (!name.empty()) {
        const Result<FoundTexture> file = find_image(name, folder);
        if (file && !data.empty()) {
            keys.warn(data_key, fmt::format("the embedded image is ignored, as in Cocos, because "
                                            "{} lies beside the effect",
                                            quote(file->texture)));
        }
        if (file) return *file;
        cause = fmt::format("cannot use the texture {}: {}", quote(name), file.error().message);
    }
    if (!data.empty()) {
        const Result<FoundTexture> embedded = embed_image(data);
        if (embedded) return *embedded;
        cause = "cannot use the embedded image: " + embedded.error().message;
    }
    keys.warn(data.empty() ? name_key : data_key, cause + "; the default texture stands in");
    return {Draw{}.texture};
}

/// The factor that has this number in OpenGL.
std::optional<BlendFactor> factor_of(int code) {
    switch (code) {
    case 0: return BlendFactor::zero;
    case 1: return BlendFactor::one;
    case 768: return BlendFactor::source_color;
    case 769: return BlendFactor::one_minus_source_color;
    case 770: return BlendFactor::source_alpha;
    case 771: return BlendFactor::one_minus_source_alpha;
    case 772: return BlendFactor::destination_alpha;
    case 773: return BlendFactor::one_minus_destination_alpha;
    case 774: return BlendFactor::destination_color;
    case 775: return BlendFactor::one_minus_destination_color;
    case 776: return BlendFactor::source_alpha_saturate;
    default: return std::nullopt;
    }
}

BlendFactor read_factor(Keys& keys, std::string_view key, bool may_saturate) {
    if (!keys.has(key)) keys.warn(key, quote(key) + " is missing; it is read as 0, as in Cocos");
    const int code = keys.whole(key);
    const std::optional<BlendFactor> factor = factor_of(code);
    if (factor && (may_saturate || factor != BlendFactor::source_alpha_saturate)) return *factor;
    keys.warn(key, fmt::format("{} cannot be {}; it is read as 1", quote(key), code));
    return BlendFactor::one;
}

/// Cocos premultiplies a texture, as we do, but the particle's colour only for the pair 1/771. So
/// a source factor of 770 applies the texture's alpha twice, which only an opaque one hides.
Blend read_blend(Keys& keys, bool opaque) {
    const Blend pair{read_factor(keys, "blendFuncSource", true),
                     read_factor(keys, "blendFuncDestination", false), false};
    const bool over = pair.destination == BlendFactor::one_minus_source_alpha;
    if (pair.source == BlendFactor::one && over) return blend::alpha;
    if (pair.source == BlendFactor::source_alpha && opaque) {
        if (over) return blend::alpha;
        if (pair.destination == BlendFactor::one) return blend::add;
    }
    return pair;
}

} // namespace

Draw read_draw(Keys& keys, const std::filesystem::path& folder) {
    FoundTexture found = read_texture(keys, folder);
    return {.texture = std::move(found.texture), .blend = read_blend(keys, found.opaque)};
}

} // namespace motes::detail::cocos
