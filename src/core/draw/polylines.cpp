#include "core/draw/polylines.hpp"

#include "core/draw/splines.hpp"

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

bool is_within_reach(Vec3 position) {
    const Vec3 size = absolute(position);
    return size.x + size.y + size.z < farthest_point;
}

} // namespace

bool Polylines::join(const Style& style, ExecutionContext& context) {
    arrays_ = point::count + style.extras->values + style.extra_words;
    compute_control_points(style.control_values() + style.extras->values, context);
    if (style.type == DrawType::trail) follow_trails(style.trail_points);
    if (style.type == DrawType::ribbon) join_ribbons();
    if (style.type == DrawType::beam) lay_beams(style);
    if (lines_.empty()) return false;
    spread_control_points(style);
    taper_branches();
    if (style.type == DrawType::ribbon && style.extras->frames_value) share_frames(style);
    if (style.measures_ribbons) anchor_ribbons(style);
    if (style.subdivisions > 1) subdivide(style);
    shade_points(style, context);
    return true;
}

void Polylines::compute_control_points(std::size_t arrays, ExecutionContext& context) {
    const std::size_t stride = reserve_arrays(control_point_arrays_, arrays, control_points_count_);
    at_least(arrays, control_points_);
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
    const std::size_t stride = reserve_arrays(point_arrays_, arrays_, count);
    points_ = {point_arrays_.data(), stride};
    runs_.clear();
    lines_.clear();
    branches_.clear();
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
        if (is_within_reach(position)) {
            points_.set(point::position, points_.count++, position);
            runs_.push_back({at, static_cast<std::uint32_t>(points_.count)});
        }
        if (i != 0 && by_strand_.key(order[i - 1]) == by_strand_.key(order[i])) continue;
        if (!end_line(head, source)) runs_.resize(head);
        head = points_.count;
    }
}

/// Measures the points from `head` on, or leaves them out and returns false if they have no length.
bool Polylines::end_line(std::size_t head, std::size_t source) {
    const Points points = points_;
    float length = 0;
    points[point::distance][head] = 0;
    for (std::size_t i = head + 1; i < points.count; ++i) {
        const Vec3 way = points.get(point::position, i) - points.get(point::position, i - 1);
        points[point::distance][i] = length += std::sqrt(dot(way, way));
    }
    if (length == 0) {
        points_.count = head;
        return false;
    }
    for (std::size_t i = head; i < points.count; ++i)
        points[strip_point::along][i] = points[point::distance][i] / length;
    lines_.push_back({head, points.count - 1, source});
    return true;
}

void Polylines::lay_beams(const Style& style) {
    start_points(control_points_count_ * (style.branches + 1) * (style.segments + 1));
    std::uint32_t beam = 0;
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        for (const std::size_t end = beam + sources_[source].rows.count; beam < end; ++beam) {
            if (!(control_points_[control_point::shading + strip_point::width][beam] > 0)) continue;
            const BeamShape shape(style, control_points_.data(), beam);
            if (!lay_beam_line(shape, shape.trunk(), beam, source)) continue;
            for (std::uint32_t i = 0; i < style.branches; ++i) {
                const BeamLine branch = shape.branch(i);
                if (lay_beam_line(shape, branch, beam, source))
                    branches_.push_back({lines_.size() - 1, branch.root, shape.branch_width()});
            }
        }
    }
}

bool Polylines::lay_beam_line(const BeamShape& shape, const BeamLine& line,
                              std::uint32_t control_point, std::size_t source) {
    const std::size_t head = points_.count;
    for (std::uint32_t i = 0; i <= line.segments; ++i) {
        const Vec3 position = shape.point(line, i);
        if (!is_within_reach(position)) return false;
        points_.set(point::position, head + i, position);
    }
    points_.count += line.segments + 1;
    if (!end_line(head, source)) return false;
    runs_.push_back({control_point, static_cast<std::uint32_t>(points_.count)});
    return true;
}

void Polylines::spread_control_points(const Style& style) {
    spread_arrays_.assign({strip_point::along, point::distance});
    const auto spread = [&](std::size_t from, std::size_t to, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            kernels_->spread(runs_, control_points_[from + i], points_[to + i]);
            spread_arrays_.push_back(to + i);
        }
    };
    spread(control_point::shading, 0, strip_point::along);
    spread(control_point::frame, point::frame, 4);
    if (style.facing > Facing::camera) spread(control_point::axis, point::axis, 3);
    spread(style.control_values(), strip_point::extras, style.extras->values);
}

/// A branch goes on along the curves of its beam from where it leaves that.
void Polylines::taper_branches() {
    for (const auto& [line, root, width] : branches_) {
        for (std::size_t i = lines_[line].head; i <= lines_[line].tail; ++i) {
            float& along = points_[strip_point::along][i];
            points_[strip_point::width][i] *= width < farthest_point ? width * (1 - along) : 0;
            along = root + (1 - root) * along;
        }
    }
}

/// A ribbon shows the frame of its head all along.
void Polylines::share_frames(const Style& style) {
    const auto share = [&](std::size_t first, std::size_t count) {
        for (std::size_t array = first; array < first + count; ++array) {
            float* const values = points_[array];
            for (const Polyline& line : lines_)
                std::fill(values + line.head + 1, values + line.tail + 1, values[line.head]);
        }
    };
    share(point::frame, 4);
    share(strip_point::extras + *style.extras->frames_value, frame_values);
}

/// Moves each point's texture from its distance behind the head to its place on the ground. The
/// newest have no such place yet, and get one by their distances.
void Polylines::anchor_ribbons(const Style& style) {
    const float* const distance = points_[point::distance];
    for (const auto& [head, tail, source] : lines_) {
        float travelled = 0;
        float whole_tiles = 0; // Left out, to keep the coordinates small.
        for (std::size_t i = tail + 1; i-- > head;) {
            const float stored = control_points_[control_point::travelled][runs_[i].control_point];
            travelled = stored >= 0 ? stored
                        : i == tail ? 0
                                    : travelled + distance[i + 1] - distance[i];
            const float tiles = points_[point::frame + 2][i] / style.tile_length;
            if (i == tail) whole_tiles = 2 * std::floor(travelled * tiles / 2);
            points_[point::frame][i] -= (travelled * tiles - whole_tiles) + distance[i] * tiles;
        }
    }
}

void Polylines::subdivide(const Style& style) {
    const Points coarse = points_;
    point_arrays_.swap(coarse_arrays_);
    const std::size_t stride =
        reserve_arrays(point_arrays_, arrays_, coarse.count * style.subdivisions);
    points_ = {point_arrays_.data(), stride};
    for (Polyline& line : lines_) {
        const std::size_t head = points_.count;
        add_spline(coarse, line.head, line.tail, style.subdivisions, spread_arrays_, points_);
        line = {head, points_.count - 1, line.source};
    }
}

void Polylines::shade_points(const Style& style, ExecutionContext& context) {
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
        for (std::size_t result = 0; result < 4 + style.extra_words; ++result) {
            const Values values = context.result(result);
            const std::size_t array =
                result < 4 ? point::width + result : arrays_ - style.extra_words + result - 4;
            float* to = points_[array] + chunk.first;
            values.mask != 0 ? std::copy_n(values.data, chunk.rows, to)
                             : std::fill_n(to, chunk.rows, values[0]);
        }
        for (float& width : std::span(points_[point::width] + chunk.first, chunk.rows))
            width = width < 1e18F ? width : 0;
    };
    point_list_.for_each_chunk(WorkList::Order::forward, shade, context.scratch_blocks(1));
}

} // namespace motes::detail
