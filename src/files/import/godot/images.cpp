#include "files/import/godot/images.hpp"

#include "core/effect/little_endian.hpp"
#include "core/effect/suggest.hpp"
#include "files/image/codecs.hpp"
#include "files/image/measure.hpp"
#include "files/image/raster.hpp"
#include "files/import/godot/curves.hpp"

#include <motes/draw_list.hpp>
#include <motes/image.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace motes::detail::godot {
namespace {

constexpr int most_wrappers = 8;

struct PixelFormat {
    std::string_view name;
    std::size_t channels;
    std::size_t channel_bytes;
    bool is_grey = false;
};

constexpr auto pixel_formats = std::to_array<PixelFormat>({
    {"Lum8", 1, 1, true},
    {"LumAlpha8", 2, 1, true},
    {"Red8", 1, 1},
    {"RedGreen", 2, 1},
    {"RGB8", 3, 1},
    {"RGBA8", 4, 1},
    {"RFloat", 1, 4},
    {"RGFloat", 2, 4},
    {"RGBFloat", 3, 4},
    {"RGBAFloat", 4, 4},
    {"RHalf", 1, 2},
    {"RGHalf", 2, 2},
    {"RGBHalf", 3, 2},
    {"RGBAHalf", 4, 2},
});

struct RawImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::array<float, 4>> pixels{};
};

std::uint32_t side_of(double number) {
    return number >= 1 && number <= limits::image_side ? static_cast<std::uint32_t>(number) : 0;
}

/// Of an `Image`, or of an `ImageTexture` that has one.
Result<RawImage> raw_image(const Object& texture) {
    const std::optional<Object> image =
        texture.type == "ImageTexture" ? texture.resource("image") : texture;
    if (image && !image->problem.empty()) return Error{image->problem};
    const Property* data = image ? image->find("data") : nullptr;
    if (data == nullptr) return Error{"it holds no image as text"};
    const auto part = [&](std::string_view key) {
        static const Variant none;
        const Variant* found = data->value->find(key);
        return found == nullptr ? &none : found;
    };
    const auto format = std::ranges::find(pixel_formats, part("format")->text, &PixelFormat::name);
    if (format == pixel_formats.end())
        return Error{fmt::format("its format {} is not supported", quote(part("format")->text))};
    RawImage raw{side_of(part("width")->number), side_of(part("height")->number)};
    const std::string bytes = image->bytes_of(part("data"));
    const std::size_t count = std::size_t{raw.width} * raw.height;
    const std::size_t size = format->channel_bytes;
    if (count == 0 || bytes.size() / (format->channels * size) < count ||
        !image->reader().spend(count))
        return Error{"it has fewer bytes than its size needs"};
    raw.pixels.assign(count, {0, 0, 0, 1});
    for (std::size_t i = 0; i < count * format->channels; ++i) {
        raw.pixels[i / format->channels].at(i % format->channels) =
            size == 4   ? float_at(bytes, i * 4)
            : size == 2 ? half_at(bytes, i * 2)
                        : static_cast<float>(read_u8(bytes, i)) / 255;
    }
    for (auto& pixel : raw.pixels) {
        if (format->is_grey)
            pixel = {pixel[0], pixel[0], pixel[0], format->channels == 2 ? pixel[1] : 1};
    }
    return raw;
}

void add_pixel(Image& image, std::array<float, 4> parts) {
    for (const float part : parts)
        image.pixels.push_back(
            static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0F, 1.0F) * 255)));
}

/// The place in its gradient of a point of a `GradientTexture2D`.
struct Fill {
    explicit Fill(const Object& texture)
        : from(texture.vector("fill_from")), way(texture.vector("fill_to", {1, 0}) - from),
          kind(texture.choice("fill")), repeat(texture.choice("repeat")) {}

    Double3 from;
    Double3 way;
    int kind;
    int repeat;

    [[nodiscard]] double at(Double3 point) const {
        if (way.length() < 1e-6) return 0;
        const Double3 d = point - from;
        const auto longest = [](Double3 v) { return std::max(std::abs(v.x), std::abs(v.y)); };
        const double turn = std::atan2(way.cross(d).z, way.dot(d)) / (2 * std::numbers::pi);
        const double place = kind == 1   ? d.length() / way.length()
                             : kind == 2 ? longest(d) / longest(way)
                             : kind == 3 ? turn - std::floor(turn)
                                         : d.dot(way) / way.dot(way);
        if (repeat == 1) return place - std::floor(place);
        return repeat == 2 ? 1 - std::abs(std::fmod(std::abs(place), 2) - 1) : place;
    }
};

Result<FoundTexture> gradient_texture(const Object& texture, std::string_view name) {
    // A gradient is smooth, so more pixels would show nothing more.
    constexpr std::uint32_t most_pixels = 256;
    const bool is_2d = texture.type == "GradientTexture2D";
    const std::uint32_t width = side_of(texture.number("width", is_2d            ? 64
                                                                : texture.is_4() ? 256
                                                                                 : 2048));
    const std::uint32_t height = is_2d ? side_of(texture.number("height", 64)) : 1;
    const std::optional<Gradient> gradient = gradient_in(texture, "gradient");
    Image image{std::min(width, most_pixels), std::min(height, most_pixels)};
    if (!gradient || width == 0 || height == 0 ||
        !texture.reader().spend(std::size_t{image.width} * image.height))
        return Error{"it has no gradient, or no size"};
    const Fill fill(texture);
    for (std::uint32_t i = 0; i < image.width * image.height; ++i) {
        const std::uint32_t row = i / image.width;
        const auto [r, g, b, a] =
            gradient->at(fill.at({(i % image.width) / std::max(image.width - 1.0, 1.0),
                                  row / std::max(image.height - 1.0, 1.0)}));
        add_pixel(image, {r, g, b, a});
    }
    Result<FoundTexture> made = embed_image(image, name, texture.reader().file().pixels);
    if (made) std::tie(made->width, made->height) = std::pair(width, height);
    return made;
}

std::string import_settings_of(const std::string& path, Reader& reader) {
    Result<std::string> text = reader.file().read(path + ".import");
    return text ? *std::move(text) : "";
}

/// The editor keeps a PNG or a WebP of each texture, whatever its own format, after a short header.
Result<Image> cached_image(const std::string& path, SourceFile& file) {
    constexpr std::size_t longest_header = 128;
    const Result<std::string> bytes = file.read(path);
    if (!bytes) return bytes.error();
    const std::string_view header = std::string_view(*bytes).substr(0, longest_header);
    const std::size_t start = std::min(header.find(png_signature), header.find("RIFF"));
    if (start == std::string_view::npos) return Error{"Godot keeps it compressed for the GPU"};
    // Its length comes just before it, or before the four letters of its kind.
    const std::size_t tag = header.starts_with("GDST") ? 4 : 0;
    const std::size_t length = start < 4 + tag ? 0 : read_u32(header, start - 4 - tag);
    const std::string_view image =
        std::string_view(*bytes).substr(start, length - std::min(length, tag));
    if (const Status room = file.pixels.spend(measure_image(image)); !room) return room.error();
    return decode_image(image);
}

Result<Image> pixels_of_file(const std::string& path, Reader& reader) {
    Result<Image> image = project_image(path, reader.file());
    if (image) return image;
    constexpr std::string_view key = "\npath=\"res://";
    const std::string settings = import_settings_of(path, reader);
    const std::size_t at = settings.find(key);
    if (at == std::string::npos) return image;
    const std::string_view rest = std::string_view(settings).substr(at + key.size());
    Result<Image> cached = cached_image(std::string(rest.substr(0, rest.find('"'))), reader.file());
    return cached ? cached : image;
}

Result<Image> pixels_of(const Object& texture, int depth);

Result<Image> region_of(const Object& texture, int depth) {
    const std::optional<Object> atlas = texture.resource("atlas");
    if (!atlas) return Error{"it has no atlas"};
    Result<Image> whole = pixels_of(*atlas, depth + 1);
    const std::span<const float> rect = texture.numbers("region");
    if (!whole || rect.size() != 4 || rect[2] < 1 || rect[3] < 1) return whole;
    const std::uint32_t left = std::min(side_of(rect[0]), whole->width - 1);
    const std::uint32_t top = std::min(side_of(rect[1]), whole->height - 1);
    return cropped(*whole, left, top, std::clamp(side_of(rect[2]), 1U, whole->width - left),
                   std::clamp(side_of(rect[3]), 1U, whole->height - top));
}

Result<Image> pixels_of(const Object& texture, int depth) {
    Reader& reader = texture.reader();
    if (!texture.problem.empty()) return Error{texture.problem};
    if (!texture.file.empty()) return pixels_of_file(texture.file, reader);
    if (depth > most_wrappers) return Error{"it is inside itself"};
    if (texture.type == "AtlasTexture") return region_of(texture, depth);
    if (texture.is({"CompressedTexture2D", "StreamTexture"})) {
        // "NAME.png-HASH.ctex" was made from NAME.png.
        const std::string path = spelled_path(texture.document(), texture.text("load_path"));
        const auto source = reader.file().project->find_moved(path.substr(0, path.rfind('-')));
        return source ? pixels_of_file(*source, reader) : cached_image(path, reader.file());
    }
    if (!texture.is({"ImageTexture", "Image"}))
        return Error{fmt::format("the type {} is not supported", quote(texture.type))};
    const Result<RawImage> raw = raw_image(texture);
    if (!raw) return raw.error();
    Image image{raw->width, raw->height};
    for (const auto& pixel : raw->pixels) add_pixel(image, pixel);
    return image;
}

Result<FoundTexture> found_texture(const Object& texture, std::string_view name) {
    SourceFile& file = texture.reader().file();
    if (texture.problem.empty() && texture.type.starts_with("GradientTexture") &&
        texture.file.empty())
        return gradient_texture(texture, name);
    Result<FoundTexture> found = !texture.file.empty()      ? project_texture(texture.file, file)
                                 : !texture.problem.empty() ? given_texture(texture.spelled, file)
                                                            : Error{};
    if (found) return found;
    const Result<Image> image = pixels_of(texture, 0);
    if (!image) return image.error();
    return embed_image(*image, texture.spelled.empty() ? name : texture.name, file.pixels);
}

} // namespace

float float_at(std::string_view bytes, std::size_t at) {
    const auto number = std::bit_cast<float>(read_u32(bytes, at));
    return std::abs(number) <= largest_number ? number : 0;
}

float half_at(std::string_view bytes, std::size_t at) {
    const float number = unpack_half(static_cast<std::uint16_t>(read_u16(bytes, at)));
    return std::isfinite(number) ? number : 0;
}

std::optional<Texture> texture_in(const Object& owner, std::string_view key,
                                  std::string_view system) {
    std::optional<Object> texture = owner.resource(key);
    if (!texture) return std::nullopt;
    SourceFile& file = owner.reader().file();
    const auto report = [&](const std::string& message) {
        file.report(owner.place(key), system, Topic::looks, message);
    };
    if (texture->is({"CanvasTexture", "AnimatedTexture"})) {
        report(fmt::format("only the first picture of this {} is used", texture->type));
        texture = texture->resource(texture->either("diffuse_texture", "frame_0/texture"));
        if (!texture) return std::nullopt;
    }
    if (texture->type.starts_with("NoiseTexture")) {
        report("a built-in noise stands in for this one");
        return Texture{{"builtin:noise", true, std::max(side_of(texture->number("width", 512)), 1U),
                        std::max(side_of(texture->number("height", 512)), 1U)}};
    }
    Result<FoundTexture> found = found_texture(*texture, system);
    if (!found) {
        report(file.stand_in_for(fmt::format(
            "cannot use the texture {}: {}",
            quote(texture->spelled.empty() ? key : texture->spelled), found.error().message)));
        return Texture{file.stand_in()};
    }
    if (!texture->file.empty() &&
        contained_path(spelled_path(texture->document(), texture->spelled)) != texture->file)
        report(fmt::format("the texture {} was found as {}", quote(texture->spelled),
                           quote(texture->file)));
    const bool is_nearest =
        !owner.is_4() && !texture->file.empty() &&
        import_settings_of(texture->file, owner.reader()).find("flags/filter=false") !=
            std::string::npos;
    constexpr int filter_flag = 4;
    const bool is_unfiltered = texture->type == "ImageTexture" &&
                               (texture->choice("flags", filter_flag) & filter_flag) == 0;
    return Texture{*std::move(found), is_nearest || is_unfiltered};
}

std::vector<std::array<float, 4>> raw_pixels(const Object& owner, std::string_view key,
                                             std::string_view system) {
    const std::optional<Object> texture = owner.resource(key);
    if (!texture) return {};
    Result<RawImage> raw = raw_image(*texture);
    if (raw) return std::move(raw->pixels);
    owner.reader().file().report(owner.place(key), system, Topic::emission,
                                 fmt::format("{} is ignored: {}", quote(key), raw.error().message));
    return {};
}

} // namespace motes::detail::godot
