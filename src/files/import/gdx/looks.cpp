#include "files/image/raster.hpp"
#include "files/import/convert/gradient.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/gdx/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::gdx {
namespace {

void set_color(const Settings& settings, EmitterBuilder& builder, SourceFile& file) {
    Emitter& emitter = builder.emitter;
    std::vector<std::pair<float, Value>> keys;
    keys.reserve(settings.tint.size());
    for (const TintKey& key : settings.tint) keys.emplace_back(tidy(key.time), color_of(key.color));
    builder.set_color(std::move(keys), Ease::linear);

    const Track alpha = settings.transparency.track("alpha");
    emitter.over_life.alpha = builder.over_life(alpha, {0, 1});
    if (!alpha.is_steady() && (tidy(alpha.low()) < 0 || tidy(alpha.high()) > 1)) {
        file.warn(settings.transparency.place,
                  "Transparency leaves 0 to 1; it is clamped at its keys, and not between them");
    }
}

/// A negative size mirrors libGDX's sprite.
Track read_size(const Scaled& section, const char* name, SourceFile& file) {
    Track size = section.track(name);
    if (tidy(size.low()) >= 0) return size;
    const bool mirrored = size.high() <= 0;
    file.warn(section.place, fmt::format("a negative {} is read as {}; the image is not mirrored",
                                         section.title, mirrored ? "positive" : "0"));
    return mirrored ? size * -1 : size;
}

/// `padding` is how many times larger than the first image a cell of the sheet is.
void set_size(const Settings& settings, std::array<double, 2> padding, EmitterBuilder& builder,
              SourceFile& file) {
    const Track width = read_size(settings.x_scale, "size", file) * padding[0];
    if (!settings.y_scale.active) return builder.set_size(width);

    const Clamp sizes{.min = 0};
    const Track height = read_size(settings.y_scale, "height", file) * padding[1];
    Draw& draw = builder.emitter.draw;
    if (width.is_steady() && !width.is_random() && width.low() > 0) {
        builder.set_size(width);
        draw.aspect = builder.over_life(height * (1 / width.low()), sizes);
        return;
    }
    draw.aspect = 1;
    draw.width = builder.over_life(width, sizes);
    draw.height = builder.over_life(height, sizes);
}

std::vector<FoundTexture> find_images(const Settings& settings, Textures& textures,
                                      SourceFile& file) {
    if (settings.images.empty()) {
        file.warn(settings.images_place, file.stand_in_for("the emitter has no image"));
        return {file.stand_in()};
    }
    std::span<const Line> paths = settings.images;
    if (settings.sprite_mode == SpriteMode::single && paths.size() > 1) {
        file.warn(paths[1].place, "only the first image is used, as in libGDX, because "
                                  "'spriteMode' is 'single'");
        paths = paths.first(1);
    }
    std::vector<FoundTexture> images;
    images.reserve(paths.size());
    for (const Line& path : paths) {
        images.push_back(textures.find(
            path.text, [&](std::string cause) { file.warn(path.place, std::move(cause)); }));
    }
    if (are_one_image(images)) images.resize(1);
    return images;
}

} // namespace

Status set_looks(const Settings& settings, EmitterBuilder& builder, Textures& textures,
                 SourceFile& file) {
    Draw& draw = builder.emitter.draw;
    if (settings.additive) draw.blend = blend::add;
    set_color(settings, builder, file);

    const std::vector<FoundTexture> images = find_images(settings, textures, file);
    const FoundTexture& first = images[0];
    const bool premultiplied = settings.premultiplied && first.texture != file.stand_in().texture;
    if (images.size() == 1 && !premultiplied) {
        draw.texture = first.texture;
        draw.aspect = tidy(first.aspect());
        set_size(settings, {1, 1}, builder, file);
        return {};
    }

    const Result<Sheet> sheet = textures.pack(images, [&](Image& image) {
        // The renderer multiplies by alpha again. A raised alpha does not show in an additive
        // blend.
        if (!premultiplied || undo_premultiplication(image) || settings.additive) return;
        file.warn(settings.options_place,
                  "'premultipliedAlpha' is set, but the image is not "
                  "premultiplied; its bright parts cover more than in libGDX");
    });
    if (!sheet) return file.error(settings.images_place, sheet.error().message);
    if (settings.sprite_mode != SpriteMode::animated) {
        show_one_each(*sheet, images, false, builder);
        set_size(settings, {1, 1}, builder, file);
        return {};
    }
    show_sheet(*sheet, draw);
    if (draw.flipbook && !builder.life_share.empty()) {
        hold_frame(*draw.flipbook, fmt::format("min(floor({} * {}), {})", images.size(),
                                               builder.life_share, images.size() - 1));
    }
    // Every frame has the scale of the first.
    set_size(settings,
             {1.0 * sheet->cell_width / first.width, 1.0 * sheet->cell_height / first.height},
             builder, file);
    return {};
}

} // namespace motes::detail::gdx
