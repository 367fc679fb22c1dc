#include "core/draw/strip_builder.hpp"

#include <bit>
#include <cstring>

namespace motes::detail {
namespace {

/// As `strip_reach`. One that lies along its axis has no mitres.
float reach_of(const Style& style) {
    return style.facing == Facing::axis ? 0.5F : strip_reach;
}

/// With a strip's first and last vertices doubled, strips can follow each other in any order.
void double_ends(std::span<float> strip, std::size_t words) {
    float* const last = strip.data() + strip.size() - words;
    for (std::size_t word = 0; word < words; word += record_words) {
        std::memcpy(&strip[word], &strip[words + word], sizeof(RibbonVertex));
        std::memcpy(last + word, last - words + word, sizeof(RibbonVertex));
    }
}

/// Gives a piece's bounds its next records.
void enclose(DrawPiece& piece, std::span<const float> records, const StripKernels& kernels) {
    const Style& style = *piece.task->style;
    const auto [least, most] = kernels.extremes(records, style.words());
    const Bounds box{{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
    piece.box = piece.words == 0 ? box : joined(piece.box, box);
    if (style.layout != Layout::ribbon_points) return;
    // The scale is the upper half of a word, and so is in the order of that as a float.
    constexpr std::size_t word = offsetof(RibbonPoint, scale) / sizeof(float);
    const auto bits = std::bit_cast<std::uint32_t>(std::max(most[word], -least[word]));
    piece.radius = std::max(piece.radius,
                            unpack_half(static_cast<std::uint16_t>(bits >> 16U)) * reach_of(style));
}

} // namespace

void StripBuilder::build(DrawTask& task, const Frustum& frustum, Worker& worker) {
    const std::size_t& words = records_[task.is_sorted() ? 1 : 0].second;
    task.strip_worker = worker.index;
    task.strip_words.first = words;
    task.sorted_strips.first = sorted_strips_.size();
    polylines_.build(task, worker.context, [&] { add_strips(task, frustum); });
    task.strip_words.end = words;
    task.sorted_strips.end = sorted_strips_.size();
}

/// Adds those of the grid.
void StripBuilder::add_strips(DrawTask& task, const Frustum& frustum) {
    const Style& style = *task.style;
    const PointGrid& grid = polylines_.grid();
    auto& [array, used] = records_[task.is_sorted() ? 1 : 0];
    // A square joint is two points, and the lanes that have none write past the end.
    const std::size_t most = 2 * (grid.columns * grid.rows + 1) *
                             (style.layout == Layout::ribbon ? 2 : 1) * style.words();
    float* const records = at_least(used + most, array) + used;
    std::size_t* const starts = at_least(grid.columns + block_rows + 1, starts_);
    starts[0] = 0;
    if (style.facing != Facing::axis)
        kernels_->find_sides(grid, style.facing == Facing::flat, frustum.eye().vector,
                             frustum.eye().w);
    kernels_->write(grid, style, at_least(4 * block_rows * (grid.rows + 1), scratch_), records,
                    starts + 1);

    const auto records_of = [&](Range columns) {
        return std::span(records + starts[columns.first], records + starts[columns.end]);
    };
    if (style.layout == Layout::ribbon || task.is_sorted()) {
        polylines_.for_each_line([&, written = used](const Polyline& line) {
            const std::span strip = records_of(line.columns);
            if (strip.empty()) return;
            if (style.layout == Layout::ribbon) double_ends(strip, style.words());
            if (!task.is_sorted()) return;
            const Vec3 middle = (grid.position(line.head) + grid.position(line.tail)) * 0.5F;
            const std::size_t first = written + starts[line.columns.first];
            sorted_strips_.push_back({{first, first + strip.size()}, frustum.nearness(middle)});
        });
    }
    for (const auto& [source, columns] : polylines_.parts()) {
        const std::span strips = records_of(columns);
        if (task.pieces.empty() || strips.empty()) continue;
        DrawPiece& piece = task.pieces[source->ordinal];
        if (task.is_interleaved) enclose(piece, strips, *kernels_);
        piece.words += strips.size();
    }
    used += starts[grid.columns];
}

void StripBuilder::measure(const DrawTask& task, std::span<Bounds> boxes, Worker& worker) {
    polylines_.build(task, worker.context, [&] {
        for (const auto& [source, columns] : polylines_.parts())
            kernels_->enclose(polylines_.grid(), columns, boxes[source->ordinal]);
    });
}

} // namespace motes::detail
