#include "graphics/bake/grid.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace motes::bake {
namespace {

constexpr auto longest_sheet_side = static_cast<std::int64_t>(limits::image_side);
constexpr std::int64_t modest_side = 4096; // Any device has textures of this size.
constexpr double max_oblong = 4;

std::int64_t groups_of(std::int64_t size, std::int64_t count) {
    return (count + size - 1) / size;
}

std::int64_t power_of_two_from(std::int64_t number) {
    return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(number)));
}

bool fills_a_fair_grid(int frames) {
    int rows = static_cast<int>(std::sqrt(frames));
    while (frames % rows != 0) --rows;
    return frames < 4 || frames / rows <= 2 * rows;
}

/// The columns of the most nearly square grid that the frames fill, unless that is a long strip.
std::optional<std::int64_t> full_columns(const SheetLayout& layout, int frames) {
    std::optional<std::int64_t> best;
    double least = HUGE_VAL;
    for (std::int64_t columns = frames; columns > 0; --columns) {
        const auto [shorter, longer] =
            std::minmax({columns * layout.cell_width(), frames / columns * layout.cell_height()});
        const double oblong = static_cast<double>(longer) / static_cast<double>(shorter);
        const bool fits = longer <= (oblong <= max_oblong ? longest_sheet_side : modest_side);
        if (frames % columns != 0 || !fits || oblong >= least) continue;
        least = oblong;
        best = columns;
    }
    return best;
}

/// Nearly square, and within the limit if any grid is.
std::int64_t square_columns(const SheetLayout& layout, int frames) {
    const double square = std::sqrt(static_cast<double>(frames * layout.cell_height()) /
                                    static_cast<double>(layout.cell_width()));
    const auto columns = std::clamp<std::int64_t>(std::llround(std::ceil(square)), 1, frames);
    const std::int64_t max_columns = longest_sheet_side / layout.cell_width();
    const std::int64_t most_rows = longest_sheet_side / layout.cell_height();
    if (max_columns * most_rows < frames) return columns;
    return std::clamp(columns, groups_of(most_rows, frames), max_columns);
}

} // namespace

int frames_to_fill_sheet(int wanted, const Options& options, bool grow) {
    if (options.columns) {
        const int rows = (wanted + (grow ? *options.columns / 2 : 0)) / *options.columns;
        return rows > 0 || grow ? std::max(rows, 1) * *options.columns : wanted;
    }
    if (options.power_of_two) return grow ? 1 << std::lround(std::log2(wanted)) : wanted;
    for (int by = 0;; ++by) {
        if (grow && wanted + by <= most_frames && fills_a_fair_grid(wanted + by))
            return wanted + by;
        if (fills_a_fair_grid(wanted - by)) return wanted - by;
    }
}

Options with_frame_size(Options options, Format format) {
    if (!options.power_of_two) return options;
    for (int* side : {&options.shot.size.width, &options.shot.size.height}) {
        if (*side < 1 || *side > longest_sheet_side) continue; // The job is refused.
        const std::int64_t padding =
            format == Format::sheet
                ? std::clamp<std::int64_t>(options.padding, 0, longest_sheet_side)
                : 0;
        *side = static_cast<int>(power_of_two_from(std::max<std::int64_t>(*side, 4 * padding)) -
                                 2 * padding);
    }
    return options;
}

SheetLayout lay_out_sheet(const Options& options, int frames) {
    frames = std::max(frames, 1);
    const Viewport size = with_frame_size(options, Format::sheet).shot.size;
    SheetLayout layout{{std::max(size.width, 1), std::max(size.height, 1)},
                       std::max(options.padding, 0)};
    layout.columns = options.power_of_two
                         ? power_of_two_from(square_columns(layout, frames))
                         : full_columns(layout, frames).value_or(square_columns(layout, frames));
    if (options.columns > 0) layout.columns = *options.columns;
    layout.rows = groups_of(layout.columns, frames);
    layout.width = layout.columns * layout.cell_width();
    layout.height = layout.rows * layout.cell_height();
    if (!options.power_of_two) return layout;
    layout.width = power_of_two_from(layout.width);
    layout.height = power_of_two_from(layout.height);
    return layout;
}

} // namespace motes::bake
