#include "core/draw/polylines.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace motes::detail {
namespace {

bool is_within_reach(Vec3 position) {
    const Vec3 size = absolute(position);
    return size.x + size.y + size.z < farthest_point;
}

std::size_t lines_of(const Style& style) {
    return style.type == DrawType::beam ? style.branches + 1 : 1;
}

/// Before they are subdivided.
std::size_t rows_of(const Style& style) {
    if (style.type == DrawType::ribbon) return 1;
    return (style.type == DrawType::beam ? style.segments : style.trail_points) + 1;
}

bool varies_along(const Style& style) {
    constexpr Operand along{Bank::exchange, strip_point::along};
    return lines_of(style) > 1 || std::ranges::count(style.strip.operands, along) != 0 ||
           std::ranges::count(style.strip.results, along) != 0;
}

} // namespace

std::size_t Polylines::max_particles(const Style& style) {
    constexpr std::size_t points = 8192; // Their arrays fit the second-level cache.
    const std::size_t columns = points / (rows_of(style) * style.subdivisions);
    const std::size_t blocks = std::clamp<std::size_t>(columns / block_rows, 1, chunk_blocks);
    return std::max<std::size_t>(blocks * block_rows / lines_of(style), 1);
}

bool Polylines::lay(const Style& style, ExecutionContext& context) {
    controls_.compute(style, sources_, context);
    parts_.clear();
    std::size_t end = 0;
    for (const DrawSource& source : sources_) {
        if (parts_.empty() || parts_.back().source->ordinal != source.ordinal)
            parts_.push_back({&source, {end, end}});
        parts_.back().columns.end = end += source.rows.count * lines_of(style);
    }
    if (style.type == DrawType::ribbon) join_ribbons();
    if (lines_of(style) > 1) repeat_for_branches(lines_of(style));
    if (controls_.count() == 0) return false;
    start_grid(style, rows_of(style));
    if (style.type == DrawType::ribbon) {
        kernels_->lay_ribbons(grid_, ribbon_ends_);
        if (style.extras->frames_value) share_frames(style);
        if (style.measures_ribbons) anchor_ribbons(style);
    } else if (style.type == DrawType::beam) {
        kernels_->lay_beams(grid_, style);
    } else {
        grid_.rows = kernels_->lay_trails(grid_);
        if (grid_.rows == 1) return false;
    }
    if (style.subdivisions > 1) subdivide(style);
    shade(style, context);
    return true;
}

/// A column for each control point.
void Polylines::start_grid(const Style& style, std::size_t rows) {
    const std::size_t columns = controls_.count();
    const std::size_t row_stride = rows == 1 ? 0 : (blocks_for(columns) | 1U) * block_rows;
    const std::size_t margin = std::max(row_stride, block_rows);
    // A spline's last points get pieces too, and so do all the lanes of its last vector.
    const std::size_t stride =
        padded_stride(rows == 1 ? columns + style.subdivisions * block_rows
                                : (rows + style.subdivisions + 1) * row_stride);
    float* const arrays =
        at_least(margin + (point::extras + style.extra_words) * stride, points_, 0.0F);
    grid_ = {.arrays = arrays + margin,
             .stride = stride,
             .columns = columns,
             .rows = rows,
             .row_stride = row_stride,
             .older = rows == 1 ? -1 : static_cast<std::ptrdiff_t>(row_stride),
             .controls = controls_.arrays()};
}

/// Brings the control points of each strand together, and leaves out those that are too far away.
void Polylines::join_ribbons() {
    std::uint32_t* const found = at_least(controls_.count() + block_rows, breaks_);
    std::span<const std::uint32_t> breaks(
        found, kernels_->find_breaks(controls_.arrays(), controls_.count(), found));
    moves_.clear();
    ribbon_ends_.clear();
    for (Part& part : parts_) join_ribbon(part, breaks);
    const bool stay = std::ranges::all_of(moves_, [](const Move& it) { return it.from == it.to; });
    if (!stay || parts_.back().columns.end != controls_.count()) controls_.rearrange(moves_);
}

/// Adds the moves of one instance, and takes its breaks from the front of the list.
void Polylines::join_ribbon(Part& part, std::span<const std::uint32_t>& breaks) {
    float* const* const controls = controls_.arrays();
    runs_.clear();
    for (std::size_t first = part.columns.first, end = 0; first < part.columns.end; first = end) {
        if (!breaks.empty() && breaks.front() == first) breaks = breaks.subspan(1);
        end = breaks.empty() ? part.columns.end
                             : std::min<std::size_t>(breaks.front(), part.columns.end);
        const float* const* const position = controls + control_point::position;
        if (is_within_reach({position[0][first], position[1][first], position[2][first]}))
            runs_.push_back({first, end});
    }
    // Strands are drawn in an order that their particles' ages do not change.
    by_strand_.clear();
    by_strand_.add(runs_.size(), [&](std::size_t i) {
        return ~std::bit_cast<std::uint32_t>(controls[control_point::strand][runs_[i].first]);
    });
    const std::span<const std::uint32_t> order = by_strand_.order();
    std::size_t next = part.columns.first = ribbon_ends_.empty() ? 0 : ribbon_ends_.back();
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Range run = runs_[order[i]];
        moves_.push_back({run.first, std::exchange(next, next + run.size()), run.size()});
        if (i + 1 == order.size() || by_strand_.key(order[i + 1]) != by_strand_.key(order[i]))
            ribbon_ends_.push_back(next);
    }
    part.columns.end = next;
}

void Polylines::repeat_for_branches(std::size_t lines) {
    moves_.clear();
    for (std::size_t i = 0; i < controls_.count() * lines; ++i) moves_.push_back({i / lines, i, 1});
    controls_.rearrange(moves_);
}

/// A ribbon shows the frame of its head all along.
void Polylines::share_frames(const Style& style) const {
    const auto share = [&](std::size_t first, std::size_t count) {
        for (float* const values : std::span(grid_.controls + first, count)) {
            for_each_line([&](const Polyline& line) {
                std::fill(values + line.tail, values + line.head, values[line.head]);
            });
        }
    };
    share(control_point::frame, 4);
    share(style.control_values() + *style.extras->frames_value, frame_values);
}

/// Moves each point's texture from its distance behind the head to its place on the ground. The
/// newest have no such place yet, and get one by their distances.
void Polylines::anchor_ribbons(const Style& style) {
    const float* const distance = grid_[point::distance];
    for_each_line([&](const Polyline& line) {
        float travelled = 0;
        float whole_tiles = 0; // Left out, to keep the coordinates small.
        for (std::size_t i = line.tail; i <= line.head; ++i) {
            const float stored = grid_.controls[control_point::travelled][i];
            travelled = stored >= 0      ? stored
                        : i == line.tail ? 0
                                         : travelled + distance[i - 1] - distance[i];
            const float tiles = grid_.controls[control_point::frame + 2][i] / style.tile_length;
            if (i == line.tail) whole_tiles = 2 * std::floor(travelled * tiles / 2);
            grid_.controls[control_point::frame][i] -=
                (travelled * tiles - whole_tiles) + distance[i] * tiles;
        }
    });
}

void Polylines::subdivide(const Style& style) {
    const std::size_t pieces = style.subdivisions;
    const PointGrid coarse = grid_;
    interpolated_.clear();
    if (coarse.rows == 1) { // Each new point of a ribbon is a column.
        const std::span<const ArrayCopy> controls =
            controls_.renew(coarse.columns * pieces, pieces * block_rows);
        interpolated_.assign(controls.begin(), controls.end());
        for (std::size_t& end : ribbon_ends_) end *= pieces;
        for (Part& part : parts_)
            part.columns = {part.columns.first * pieces, part.columns.end * pieces};
    }
    points_.swap(coarse_points_);
    start_grid(style, (coarse.rows - 1) * pieces + 1);
    for (const std::size_t array : {point::distance, point::along})
        interpolated_.push_back({coarse[array], grid_[array]});
    if (lines_of(style) > 1)
        interpolated_.push_back({coarse[point::tapered_width], grid_[point::tapered_width]});
    kernels_->subdivide(coarse, pieces, interpolated_, grid_);
}

/// Runs `Style::strip` over each row, or over one if all would give the same.
void Polylines::shade(const Style& style, ExecutionContext& context) {
    const bool varies = varies_along(style);
    grid_.shaded_row_stride = varies ? grid_.row_stride : 0;
    shaded_.clear();
    for (const auto& [source, columns] : parts_) {
        if (columns.size() != 0)
            shaded_.add_dense(*source->instance, *source->emitter, columns.size());
    }
    const auto shade_rows = [&](Chunk chunk) {
        context.interpreter().memory().bind_dense(Bank::exchange,
                                                  controls_.exchange(0) + chunk.first,
                                                  controls_.stride(), blocks_for(chunk.rows));
        for (std::size_t row = 0; row < (varies ? grid_.rows : 1); ++row) {
            const std::size_t first = row * grid_.row_stride + chunk.first;
            const auto give = [&](std::size_t array, std::size_t operand) {
                std::copy_n(grid_[array] + first, chunk.rows,
                            controls_.exchange(operand) + chunk.first);
            };
            if (varies) give(point::along, strip_point::along);
            if (lines_of(style) > 1) give(point::tapered_width, strip_point::width);
            context.run(style.strip, chunk);
            chunk.is_first = false;
            for (std::size_t result = 0; result < style.strip.results.size(); ++result) {
                if (result == 1 && style.layout == Layout::ribbon_points) continue; // No erosion.
                const Values values = context.result(result);
                float* const to = grid_[point::shaded + result] + first;
                values.mask != 0 ? std::copy_n(values.data, chunk.rows, to)
                                 : std::fill_n(to, chunk.rows, values[0]);
            }
        }
    };
    shaded_.for_each_chunk(WorkList::Order::forward, shade_rows, context.scratch_blocks(1));
}

} // namespace motes::detail
