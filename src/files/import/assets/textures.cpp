#include "files/import/assets/textures.hpp"

#include "core/effect/asset.hpp"
#include "core/effect/suggest.hpp"
#include "files/import/convert/values.hpp"

#include <motes/image.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

constexpr std::size_t largest_sheet = 8192;
constexpr std::size_t pixel_bytes = 4;

Sheet lay_out(std::span<const FoundTexture> images) {
    Sheet sheet;
    for (const FoundTexture& image : images) {
        sheet.cell_width = std::max(sheet.cell_width, image.width);
        sheet.cell_height = std::max(sheet.cell_height, image.height);
    }
    const auto count = static_cast<std::uint32_t>(images.size());
    const double square = std::sqrt(1.0 * count * sheet.cell_height / sheet.cell_width);
    sheet.grid.columns = std::min(static_cast<std::uint32_t>(std::ceil(square)), count);
    sheet.grid.rows = (count + sheet.grid.columns - 1) / sheet.grid.columns;
    if (count != sheet.grid.columns * sheet.grid.rows) sheet.grid.frames = count;
    return sheet;
}

/// Copies `source` to the size that `as` gives it, which differs only for a built-in texture.
void paste(const Image& source, const FoundTexture& as, std::size_t left, std::size_t top,
           Image& sheet) {
    for (std::size_t y = 0; y < as.height; ++y) {
        const std::size_t row = y * source.height / as.height;
        for (std::size_t x = 0; x < as.width; ++x) {
            const std::size_t from = row * source.width + x * source.width / as.width;
            const std::size_t to = (top + y) * sheet.width + left + x;
            std::copy_n(&source.pixels[from * pixel_bytes], pixel_bytes,
                        &sheet.pixels[to * pixel_bytes]);
        }
    }
}

TextureRect share_of(const Image& sheet, std::uint32_t left, std::uint32_t top,
                     const FoundTexture& image) {
    const double width = sheet.width;
    const double height = sheet.height;
    return {tidy(left / width), tidy(top / height), tidy(image.width / width),
            tidy(image.height / height)};
}

} // namespace

FoundTexture Textures::find(std::string_view name, const Warn& warn) {
    auto known = found_.find(name);
    if (known == found_.end()) known = found_.emplace(name, find_texture(name, file_, warn)).first;
    if (known->second) return *known->second;
    const std::string_view shown =
        is_asset_file(name) ? name.substr(name.find_last_of("/\\") + 1) : name;
    warn(file_.stand_in_for(
        fmt::format("cannot use the texture {}: {}", quote(shown), known->second.error().message)));
    return file_.stand_in();
}

Result<Sheet> Textures::pack(std::span<const FoundTexture> images,
                             const std::function<void(Image&)>& retouch) {
    Sheet sheet = lay_out(images);
    Image whole{sheet.cell_width * sheet.grid.columns, sheet.cell_height * sheet.grid.rows};
    if (std::max(whole.width, whole.height) > largest_sheet) {
        return Error{fmt::format("the images do not fit in a texture of {0} by {0} pixels; make "
                                 "them smaller",
                                 largest_sheet)};
    }
    const std::size_t pixels = std::size_t{whole.width} * whole.height;
    if (const Status room = file_.pixels.spend(pixels); !room) return room.error();
    whole.pixels.resize(pixels * pixel_bytes);

    for (std::uint32_t i = 0; i < images.size(); ++i) {
        const FoundTexture& image = images[i];
        const Result<Image> source =
            file_.tree->load_image(asset_source(image.texture, file_.folder));
        if (!source) return Error{source.error().text()};
        const std::uint32_t left =
            i % sheet.grid.columns * sheet.cell_width + (sheet.cell_width - image.width) / 2;
        const std::uint32_t top =
            i / sheet.grid.columns * sheet.cell_height + (sheet.cell_height - image.height) / 2;
        paste(*source, image, left, top, whole);
        sheet.images.push_back(share_of(whole, left, top, image));
    }
    if (retouch) retouch(whole);
    const Result<std::string> png = encode_png(whole);
    if (!png) return png.error();
    sheet.texture = png_uri(*png);
    return sheet;
}

bool are_one_image(std::span<const FoundTexture> images) {
    return std::ranges::all_of(
        images, [&](const FoundTexture& each) { return each.texture == images[0].texture; });
}

void show_sheet(const Sheet& sheet, Draw& draw) {
    draw.texture = sheet.texture;
    draw.aspect = tidy(1.0 * sheet.cell_height / sheet.cell_width);
    if (sheet.images.size() > 1) draw.flipbook = sheet.grid;
}

void show_one_each(const Sheet& sheet, std::span<const FoundTexture> images, bool in_turn,
                   EmitterBuilder& builder) {
    Draw& draw = builder.emitter.draw;
    show_sheet(sheet, draw);
    if (!draw.flipbook) return;
    const std::string turn = fmt::format("mod(id, {})", images.size());
    const bool alike = std::ranges::all_of(images, [&](const FoundTexture& image) {
        return image.width == sheet.cell_width && image.height == sheet.cell_height;
    });
    if (alike && in_turn) return hold_frame(*draw.flipbook, turn);
    if (alike) {
        draw.flipbook->play = Playback::random;
        return;
    }
    builder.define("frame", in_turn ? turn : fmt::format("floor(random(0, {}))", images.size()));
    draw.flipbook = Flipbook{.atlas = sheet.images};
    hold_frame(*draw.flipbook, "frame");
    std::vector<Value> aspects(images.size());
    std::ranges::transform(images, aspects.begin(),
                           [](const FoundTexture& image) { return tidy(image.aspect()); });
    draw.aspect = by_frame(aspects);
}

Value by_frame(const std::vector<Value>& values) {
    std::vector<std::pair<float, Value>> keys;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i == 0 || values[i] != values[i - 1]) keys.emplace_back(i, values[i]);
    }
    return keys.size() == 1 ? values[0] : Value::curve(std::move(keys), Ease::step, "frame");
}

void hold_frame(Flipbook& flipbook, Value frame) {
    flipbook.play = Playback::rate;
    flipbook.rate = 0;
    flipbook.start = std::move(frame);
}

} // namespace motes::detail
