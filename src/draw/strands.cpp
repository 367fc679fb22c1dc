#include "draw/strands.hpp"

#include <bit>
#include <cmath>
#include <new>
#include <utility>

namespace motes::detail {

void Strands::start(const Present& present, std::size_t points) {
    const Kernels* kernels = &present.machine().interpreter().kernels();
    if (std::exchange(chosen_for_, kernels) != kernels) kernels_ = &band_kernels(kernels->name);
    // An odd count of cache lines keeps the arrays from sharing sets.
    const std::size_t stride = ((points / max_lanes + 3) | 1U) * max_lanes;
    const std::size_t floats = stride * point::count;
    if (floats > arrays_.size() && !arrays_.reserve(floats + floats / 8)) throw std::bad_alloc();
    points_ = {arrays_.data(), stride};
    runs_.clear();
    strands_.clear();
}

void Strands::keep_knots(const Present& present, std::size_t count) {
    const auto results = present.results<knot::strand + 1>();
    const std::size_t first = by_strand_.size();
    for (std::size_t array = 0; array < kept_.size(); ++array) {
        if (kept_[array].size() < first + count) kept_[array].resize((first + count) * 9 / 8);
        std::copy_n(results[array], count, &kept_[array][first]);
    }
    by_strand_.add(count, [strands = results[knot::strand]](std::size_t i) {
        return std::bit_cast<std::uint32_t>(strands[i]);
    });
}

bool Strands::follow_trails(const Present& present, std::size_t count, const Style& style) {
    const std::size_t places = style.trail_points;
    std::array<const float*, knot::places + 3 * limits::trail_points> knots{};
    for (std::size_t i = 0; i < knot::places + 3 * places; ++i)
        knots[i] = present.machine().interpreter().results(i);
    start(present, count * (places + 1));
    runs_.resize(count);
    runs_.resize(kernels_->follow(knots.data(), count, places, points_, runs_.data()));
    std::size_t head = 0;
    for (const KnotRun& run : runs_)
        strands_.push_back({std::exchange(head, run.end), run.end - 1});
    return paint_points(knots.data(), style, present.machine());
}

bool Strands::join_knots(const Present& present, const Style& style) {
    std::array<const float*, knot::strand> knots{};
    std::ranges::transform(kept_, knots.begin(), [](const auto& array) { return array.data(); });
    const std::span<const std::uint32_t> order = by_strand_.order();
    start(present, order.size());
    std::size_t head = 0;
    for (std::size_t i = order.size(); i-- > 0;) {
        const std::uint32_t at = order[i];
        const Vec3 position{knots[knot::position][at], knots[knot::position + 1][at],
                            knots[knot::position + 2][at]};
        const Vec3 size = absolute(position);
        if (size.x + size.y + size.z < farthest_point) {
            points_.set(point::position, points_.count++, position);
            runs_.push_back({at, static_cast<std::uint32_t>(points_.count)});
        }
        if (i != 0 && by_strand_.key(order[i - 1]) == by_strand_.key(at)) continue;
        end_ribbon(head);
        head = points_.count;
    }
    return paint_points(knots.data(), style, present.machine());
}

/// Measures the points from `head` on, and leaves them out if they have no length.
void Strands::end_ribbon(std::size_t head) {
    const Points points = points_;
    float length = 0;
    points[point::distance][head] = 0;
    for (std::size_t i = head + 1; i < points.count; ++i) {
        const Vec3 way = points.get(point::position, i) - points.get(point::position, i - 1);
        points[point::distance][i] = length += std::sqrt(dot(way, way));
    }
    if (length == 0) return runs_.resize(points_.count = head);
    for (std::size_t i = head; i < points.count; ++i)
        points[paint::along][i] = points[point::distance][i] / length;
    strands_.push_back({head, points.count - 1});
}

bool Strands::paint_points(const float* const* knots, const Style& style, Machine& machine) {
    if (strands_.empty()) return false;
    Interpreter& interpreter = machine.interpreter();
    const auto spread = [&](std::size_t from, std::size_t to, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i)
            kernels_->spread(runs_, knots[from + i], points_[to + i]);
    };
    spread(knot::paint, 0, paint::along);
    spread(knot::frame, point::frame, 4);
    if (style.facing > Facing::camera) spread(knot::axis, point::axis, 3);

    machine.begin(style.band);
    for (std::size_t first = 0; first < points_.count; first += chunk_size) {
        const std::size_t count = std::min(chunk_size, points_.count - first);
        interpreter.memory().bind(Bank::exchange, points_[0] + first, points_.stride);
        interpreter.run(count);
        for (std::size_t result = 0; result < 4; ++result) {
            float* to = points_[point::width + result] + first;
            if (varies(style.band.results[result].bank)) {
                std::copy_n(interpreter.results(result), count, to);
            } else {
                std::fill_n(to, count, interpreter.result(result));
            }
        }
        for (float& width : std::span(points_[point::width] + first, count))
            width = width < 1e18F ? width : 0;
    }
    return true;
}

} // namespace motes::detail
