#include "files/import/unity/texture.hpp"

#include "files/image/raster.hpp"
#include "files/import/text.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::unity {
namespace {

/// One of ours for a texture or a sprite that comes with Unity.
std::optional<std::string> stock_texture(const Reference& texture) {
    constexpr std::int64_t first_sprite = 10900;
    constexpr std::int64_t knob = 10913;
    if (texture.guid == "311925a002f4447b3a28927169b83ea6") return "builtin:white";
    if (texture.guid == "a86470a33a6bf42c4b3595704624658b") return "builtin:disc";
    if (!texture.is_builtin()) return std::nullopt;
    return texture.id == knob           ? "builtin:disc"
           : texture.id >= first_sprite ? "builtin:square"
                                        : "builtin:soft";
}

void take_alpha_from_grey(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4)
        image.pixels[i + 3] = static_cast<std::uint8_t>(
            (image.pixels[i] + image.pixels[i + 1] + image.pixels[i + 2]) / 3);
}

/// Over black it looks as it did.
void take_alpha_from_black(Image& image) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) image.pixels[i] = 0;
    undo_premultiplication(image);
}

std::optional<Flipbook> slices_of(const Node& importer) {
    constexpr std::int64_t array_shape = 4;
    const auto count = [&](const char* name) {
        return static_cast<std::uint32_t>(
            std::clamp<std::int64_t>(importer[name].whole(1), 1, limits::frames));
    };
    if (importer["textureShape"].whole() < array_shape) return std::nullopt;
    return Flipbook{
        .columns = count("flipbookColumns"), .rows = count("flipbookRows"), .blend = true};
}

Result<FoundTexture> load_image(Assets& assets, const std::string& path, Alpha alpha) {
    SourceFile& file = assets.file();
    const Node& importer = assets.importer(path);
    const bool from_grey =
        importer["alphaUsage"].whole(importer["grayScaleToAlpha"].flag() ? 2 : 1) == 2;
    if (importer["alphaUsage"].whole(1) == 0 && alpha != Alpha::or_brightness)
        alpha = Alpha::ignored;

    // A game's own renderer should need no decoder for Photoshop's files.
    if (!has_extension(path, ".psd") && (!from_grey || alpha == Alpha::ignored)) {
        Result<FoundTexture> plain = project_texture(path, file);
        const bool is_changed =
            plain && alpha != Alpha::straight && plain->opaque == (alpha == Alpha::or_brightness);
        if (!is_changed) return plain;
    }
    const std::string variant = std::to_string(static_cast<int>(alpha));
    return cached_texture(path, variant, file, [&]() -> Result<FoundTexture> {
        Result<Image> image = project_image(path, file);
        if (!image) return image.error();
        if (from_grey) take_alpha_from_grey(*image);
        if (alpha == Alpha::ignored) make_opaque(*image);
        if (alpha == Alpha::premultiplied) undo_premultiplication(*image);
        if (alpha == Alpha::or_brightness && is_opaque(*image)) take_alpha_from_black(*image);
        return embed_image(*image, stem_of(path), file.pixels);
    });
}

const Node& sprite_entry(const Node& importer, std::int64_t id) {
    const std::span<const Node> sprites = importer["spriteSheet"]["sprites"].items();
    const std::string name = name_of_sub_asset(importer, id);
    const auto found = std::ranges::find_if(sprites, [&](const Node& each) {
        return each["internalID"].whole() == id || (!name.empty() && each["name"].text == name);
    });
    return found != sprites.end() ? *found : importer["spriteSheet"];
}

} // namespace

Result<Texture> load_unity_texture(Assets& assets, const Reference& texture, Alpha alpha) {
    if (texture.is_null()) return Error{"none is named"};
    if (auto stock = stock_texture(texture)) return Texture{{*std::move(stock)}};
    const Result<std::string> path = assets.path_of(texture);
    if (!path) return path.error();
    Result<FoundTexture> image = load_image(assets, *path, alpha);
    if (!image) {
        if (Result<FoundTexture> given = given_texture(*path, assets.file()))
            image = std::move(given);
    }
    if (!image) return Error{image.error().message, assets.file().project->shown(*path)};
    const Node& sampling = assets.importer(*path)["textureSettings"];
    const std::int64_t wrap = sampling["wrapU"].or_else(sampling["wrapMode"]).whole();
    return Texture{*std::move(image),
                   sampling["filterMode"].whole(1) == 0 ? Filter::nearest : Filter::linear,
                   wrap == 1   ? Wrap::clamp
                   : wrap >= 2 ? Wrap::mirror
                               : Wrap::repeat,
                   slices_of(assets.importer(*path))};
}

Result<Sprite> find_sprite(Assets& assets, const Reference& sprite, const FoundTexture& texture) {
    Sprite whole;
    const Result<std::string> path = assets.path_of(sprite);
    if (!path) return whole;
    const Node& importer = assets.importer(*path);
    const double width = texture.width;
    const double height = texture.height;
    if (importer["spriteMode"].whole() == 2) {
        const Node& rect = sprite_entry(importer, sprite.id)["rect"];
        if (!rect) return importer.error("the texture has no such sprite");
        const auto share = [](double part, double all) {
            return static_cast<float>(std::clamp(part / all, 0.0, 1.0));
        };
        // Unity counts rows from the bottom.
        whole.rect = {share(rect["x"].number(), width),
                      share(height - rect["y"].number() - rect["height"].number(), height),
                      share(std::max(rect["width"].number(), 1.0), width),
                      share(std::max(rect["height"].number(), 1.0), height)};
    }
    whole.width =
        whole.rect.width * width / std::max(importer["spritePixelsToUnits"].number(100), 1e-3);
    whole.aspect = whole.rect.height * height / (whole.rect.width * width);
    return whole;
}

Result<FoundTexture> cut_out(Assets& assets, const Reference& reference, const TextureRect& rect) {
    const Result<std::string> path = assets.path_of(reference);
    const Result<Image> whole = path ? project_image(*path, assets.file()) : path.error();
    if (!whole) return whole.error();
    const auto pixels = [](float share, std::uint32_t all, std::uint32_t most) {
        return std::min(static_cast<std::uint32_t>(std::lround(share * static_cast<float>(all))),
                        most);
    };
    const std::uint32_t left = pixels(rect.x, whole->width, whole->width - 1);
    const std::uint32_t top = pixels(rect.y, whole->height, whole->height - 1);
    const Image part =
        cropped(*whole, left, top, pixels(rect.width, whole->width, whole->width - left),
                pixels(rect.height, whole->height, whole->height - top));
    return embed_image(part, stem_of(*path), assets.file().pixels);
}

} // namespace motes::detail::unity
