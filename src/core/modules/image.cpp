#include "core/modules/placing.hpp"

#include <fmt/format.h>

#include <algorithm>

// The table's first row is the width of a cell. Each other row is an opaque cell: its middle, then
// red and green, and blue and alpha, as pairs of bytes. Lengths are shares of the image's width.
namespace motes::detail::image_shape {
namespace {

constexpr Field file{.name = "file",
                     .type = FieldType::name,
                     .required = true,
                     .help = "An image, named as a `texture` is."};
constexpr Field size{.name = "size",
                     .initial = {1},
                     .min = 0,
                     .unit = "units",
                     .help = "The full width of the image."};
constexpr Field threshold{.name = "threshold",
                          .initial = {0.5F},
                          .min = 0,
                          .max = 1,
                          .help = "The least alpha of a pixel that emits. A constant."};
constexpr Field color{.name = "color",
                      .type = FieldType::flag,
                      .help = "Multiplies the particle's colour by its pixel's."};
constexpr std::array table{&file, &size, &threshold, &color, &placing::scale, &placing::rotation};

/// In a larger image, one pixel stands for a square of them.
constexpr std::uint32_t max_cells_across = 1024;

std::vector<TableRow> opaque_cells(const Image& image, float min_alpha) {
    const std::uint32_t step =
        std::max(std::max(image.width, image.height) + max_cells_across - 1, max_cells_across) /
        max_cells_across;
    const auto width = static_cast<float>(image.width);
    const auto middle = [&](std::uint32_t first, std::uint32_t side) {
        return (static_cast<float>(2 * first + step) - static_cast<float>(side)) / (2 * width);
    };
    std::vector<TableRow> rows{{static_cast<float>(step) / width}};
    for (std::uint32_t y = 0; y < image.height; y += step) {
        for (std::uint32_t x = 0; x < image.width; x += step) {
            const std::uint8_t* pixel = &image.pixels[4 * (std::size_t{y} * image.width + x)];
            if (pixel[3] == 0 || static_cast<float>(pixel[3]) < min_alpha * 255) continue;
            rows.push_back({middle(x, image.width), -middle(y, image.height),
                            static_cast<float>(pixel[0] * 256 + pixel[1]),
                            static_cast<float>(pixel[2] * 256 + pixel[3])});
        }
    }
    return rows;
}

std::vector<TableRow> tabulate(const Settings& settings, const ShapeFiles& files) {
    const Real least = settings.number(threshold);
    const Result<Image> image = files.image(settings.text(file));
    if (!least.is_constant()) {
        settings.fail(threshold, "'threshold' must be a constant");
    } else if (!image) {
        settings.fail(file, image.error().message);
    } else if (auto rows = opaque_cells(*image, least.constant()); rows.size() > 1) {
        return rows;
    } else {
        settings.fail(
            file,
            fmt::format("the image has no pixel with an alpha of {} or more; lower the 'threshold'",
                        least.constant()));
    }
    return {};
}

ShapePoint sample(const Settings& settings) {
    const Real cell = settings.row(0.0F)[0];
    const Real picked = floor(settings.draw(0) * static_cast<float>(settings.rows() - 1));
    const auto [x, y, red_green, blue_alpha] = settings.row(picked + 1.0F);
    const Vector inside{settings.draw(1) - 0.5F, settings.draw(2) - 0.5F, 0.0F};
    const Vector place = multiply_add(inside, cell, {x, y, 0.0F});
    ShapePoint point{place * settings.number(size), direction_or(place, {0.0F, 1.0F, 0.0F})};
    if (!settings.flag(color)) return point;
    const Real red = floor(red_green / 256.0F);
    const Real blue = floor(blue_alpha / 256.0F);
    point.tint = {red, red_green - red * 256.0F, blue, blue_alpha - blue * 256.0F};
    for (Real& part : point.tint) part = part / 255.0F;
    return point;
}

} // namespace

extern const ShapeType type{{"image",
                             "The opaque pixels of an image that stands in the x–y plane, "
                             "with its middle at the origin. Outward is from there.",
                             table},
                            sample,
                            tabulate};

} // namespace motes::detail::image_shape
