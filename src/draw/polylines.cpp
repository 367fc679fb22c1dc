#include "draw/polylines.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace motes::detail {
namespace {

/// Makes room for arrays of so many floats and two vectors more, and returns their stride. An odd
/// count of cache lines keeps them from sharing sets.
std::size_t reserve_arrays(AlignedFloats& floats, std::size_t arrays, std::size_t count) {
    const std::size_t stride = ((count / block_rows + 3) | 1U) * block_rows;
    at_least(stride * arrays, floats);
    return stride;
}

} // namespace

bool Polylines::join(const Style& style, ExecutionContext& context) {
    if (style.type == DrawType::trail) {
        compute_control_points(control_point::places + std::size_t{3} * style.trail_points,
                               context);
        follow_trails(style.trail_points);
    } else {
        compute_control_points(control_point::strand + 1, context);
        join_ribbons();
    }
    if (!lines_.empty()) shade_points(style, context);
    return !lines_.empty();
}

void Polylines::compute_control_points(std::size_t arrays, ExecutionContext& context) {
    const std::size_t stride = reserve_arrays(control_point_arrays_, arrays, control_points_count_);
    for (std::size_t i = 0; i < arrays; ++i)
        control_points_[i] = control_point_arrays_.data() + i * stride;
    const auto keep = [&](const Program& program, const Chunk& chunk) {
        context.run(program, chunk);
        for (std::size_t i = 0; i < arrays; ++i)
            keep_result(context.result(i).data, chunk, control_points_[i]);
    };
    const auto sources = [&, first = std::size_t{0}](auto add) mutable {
        for (const DrawSource& it : sources_) add(it, std::exchange(first, first + it.rows.count));
    };
    lists_.run(sources, keep);
}

void Polylines::start_points(std::size_t count) {
    const std::size_t stride = reserve_arrays(point_arrays_, point::count, count);
    points_ = {point_arrays_.data(), stride};
    runs_.clear();
    lines_.clear();
}

void Polylines::follow_trails(std::size_t places) {
    start_points(control_points_count_ * (places + 1));
    runs_.resize(control_points_count_);
    runs_.resize(kernels_->follow(control_points_.data(), control_points_count_, places, points_,
                                  runs_.data()));
    std::size_t head = 0;
    std::size_t source = 0;
    std::size_t source_end = sources_[0].rows.count;
    for (const ControlPointRun& run : runs_) {
        while (run.control_point >= source_end) source_end += sources_[++source].rows.count;
        lines_.push_back({std::exchange(head, run.end), run.end - 1, source});
    }
}

void Polylines::join_ribbons() {
    start_points(control_points_count_);
    Range control_points;
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        control_points.end += sources_[i].rows.count;
        if (i + 1 < sources_.size() && sources_[i + 1].ordinal == sources_[i].ordinal) continue;
        join_ribbon(control_points, i);
        control_points.first = control_points.end;
    }
}

/// Joins the control points of one instance, a line for each strand.
void Polylines::join_ribbon(Range control_points, std::size_t source) {
    by_strand_.clear();
    by_strand_.add(control_points.size(),
                   [strands = control_points_[control_point::strand] + control_points.first](
                       std::size_t i) { return std::bit_cast<std::uint32_t>(strands[i]); });
    const std::span<const std::uint32_t> order = by_strand_.order();
    std::size_t head = points_.count;
    for (std::size_t i = order.size(); i-- > 0;) {
        const auto at = static_cast<std::uint32_t>(control_points.first + order[i]);
        const Vec3 position{control_points_[control_point::position][at],
                            control_points_[control_point::position + 1][at],
                            control_points_[control_point::position + 2][at]};
        const Vec3 size = absolute(position);
        if (size.x + size.y + size.z < farthest_point) {
            points_.set(point::position, points_.count++, position);
            runs_.push_back({at, static_cast<std::uint32_t>(points_.count)});
        }
        if (i != 0 && by_strand_.key(order[i - 1]) == by_strand_.key(order[i])) continue;
        end_ribbon(head, source);
        head = points_.count;
    }
}

/// Measures the points from `head` on, and leaves them out if they have no length.
void Polylines::end_ribbon(std::size_t head, std::size_t source) {
    const Points points = points_;
    float length = 0;
    points[point::distance][head] = 0;
    for (std::size_t i = head + 1; i < points.count; ++i) {
        const Vec3 way = points.get(point::position, i) - points.get(point::position, i - 1);
        points[point::distance][i] = length += std::sqrt(dot(way, way));
    }
    if (length == 0) return runs_.resize(points_.count = head);
    for (std::size_t i = head; i < points.count; ++i)
        points[strip_point::along][i] = points[point::distance][i] / length;
    lines_.push_back({head, points.count - 1, source});
}

void Polylines::shade_points(const Style& style, ExecutionContext& context) {
    const auto spread = [&](std::size_t from, std::size_t to, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i)
            kernels_->spread(runs_, control_points_[from + i], points_[to + i]);
    };
    spread(control_point::shading, 0, strip_point::along);
    spread(control_point::frame, point::frame, 4);
    if (style.facing > Facing::camera) spread(control_point::axis, point::axis, 3);

    point_list_.clear();
    for (auto first = lines_.begin(), end = first; first != lines_.end(); first = end) {
        while (end != lines_.end() && ordinal_of(*end) == ordinal_of(*first)) ++end;
        const DrawSource& source = sources_[first->source];
        point_list_.add_dense(*source.instance, *source.emitter, end[-1].tail + 1 - first->head);
    }
    const auto shade = [&](const Chunk& chunk) {
        context.interpreter().memory().bind_dense(Bank::exchange, points_[0] + chunk.first,
                                                  points_.stride, blocks_for(chunk.rows));
        context.run(style.strip, chunk);
        for (std::size_t result = 0; result < 4; ++result) {
            const Values values = context.result(result);
            float* to = points_[point::width + result] + chunk.first;
            values.mask != 0 ? std::copy_n(values.data, chunk.rows, to)
                             : std::fill_n(to, chunk.rows, values[0]);
        }
        for (float& width : std::span(points_[point::width] + chunk.first, chunk.rows))
            width = width < 1e18F ? width : 0;
    };
    point_list_.for_each_chunk(WorkList::Order::forward, shade, context.scratch_blocks(1));
}

} // namespace motes::detail
