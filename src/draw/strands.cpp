#include "draw/strands.hpp"

#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

float finite_or_zero(float value) {
    return std::isfinite(value) ? value : 0;
}

} // namespace

void Strands::clear() {
    knots_.clear();
    points_.clear();
    ends_.clear();
    by_strand_.clear();
}

void Strands::read_strands(const Present& present, std::size_t count) {
    const float* strands = present.machine().interpreter().results(knot::strand);
    by_strand_.add(count, [&](std::size_t i) { return std::bit_cast<std::uint32_t>(strands[i]); });
}

void Strands::read_knots(const Present& present, std::size_t count) {
    const auto arrays = present.results<knot::strand>();
    for (std::size_t i = 0; i < count; ++i) {
        const auto at = [&](std::size_t result) { return finite_or_zero(arrays[result][i]); };
        Knot& made = knots_.emplace_back();
        made.position = {arrays[knot::position][i], arrays[knot::position + 1][i],
                         arrays[knot::position + 2][i]};
        made.axis = {at(knot::axis), at(knot::axis + 1), at(knot::axis + 2)};
        made.frame = {at(knot::frame), at(knot::frame + 1), at(knot::frame + 2),
                      at(knot::frame + 3)};
        for (std::size_t part = 0; part < made.paint.size(); ++part)
            made.paint[part] = at(knot::paint + part);
    }
}

// The last place is pulled in to where the particle was exactly as long ago as its trail reaches,
// so that the tail moves smoothly.
void Strands::follow_trails(const Present& present, std::size_t count, std::size_t places) {
    const auto times = present.results<knot::places>();
    std::array<const float*, 3 * limits::trail_points> parts{};
    for (std::size_t i = 0; i < 3 * places; ++i)
        parts[i] = present.machine().interpreter().results(knot::places + i);
    for (std::size_t i = 0; i < count; ++i) {
        if (knots_[i].paint[paint::width] <= 0) continue;
        Vec3 newer = knots_[i].position;
        float newer_age = times[knot::age][i];
        const float tail_age = std::max(newer_age - times[knot::reach][i], 0.0F);
        add_point(newer, i);
        for (std::size_t k = 0; k < places && newer_age > tail_age; ++k) {
            const float age = std::max(
                times[knot::latest][i] - static_cast<float>(k) * times[knot::period][i], 0.0F);
            Vec3 place{parts[3 * k][i], parts[3 * k + 1][i], parts[3 * k + 2][i]};
            if (age < tail_age)
                place = newer + (place - newer) * ((newer_age - tail_age) / (newer_age - age));
            add_point(place, i);
            newer = place;
            newer_age = age;
        }
        end_strand();
    }
}

void Strands::join_knots() {
    const std::span<const std::uint32_t> order = by_strand_.order();
    for (std::size_t i = order.size(); i-- > 0;) {
        add_point(knots_[order[i]].position, order[i]);
        if (i == 0 || by_strand_.key(order[i - 1]) != by_strand_.key(order[i])) end_strand();
    }
}

void Strands::add_point(Vec3 position, std::size_t knot) {
    // Within this, the squares of distances are finite too.
    constexpr float farthest = 1e18F;
    const Vec3 size = absolute(position);
    if (size.x + size.y + size.z < farthest)
        points_.push_back({position, static_cast<std::uint32_t>(knot)});
}

void Strands::end_strand() {
    const std::size_t first = ends_.empty() ? 0 : ends_.back();
    float length = 0;
    for (std::size_t i = first + 1; i < points_.size(); ++i) {
        const Vec3 way = points_[i].position - points_[i - 1].position;
        length += std::sqrt(dot(way, way));
        points_[i].distance = length;
    }
    if (length == 0) return points_.resize(first);
    for (Point& point : std::span(points_).subspan(first)) point.along = point.distance / length;
    ends_.push_back(points_.size());
}

bool Strands::paint_points(const Program& program, Machine& machine) {
    if (points_.empty()) return false;
    constexpr std::size_t stride = Interpreter::chunk_stride;
    arrays_.resize(paint::count * stride);
    Interpreter& interpreter = machine.interpreter();
    interpreter.memory().bind(Bank::exchange, arrays_.data(), stride);
    machine.begin(program);
    for (std::span<Point> rest = points_; !rest.empty();) {
        const std::span<Point> chunk = rest.first(std::min(rest.size(), chunk_size));
        rest = rest.subspan(chunk.size());
        for (std::size_t i = 0; i < chunk.size(); ++i) {
            const auto& given = knot_of(chunk[i]).paint;
            for (std::size_t part = 0; part < given.size(); ++part)
                arrays_[part * stride + i] = given[part];
            arrays_[paint::along * stride + i] = chunk[i].along;
        }
        interpreter.run(chunk.size());
        for (std::size_t i = 0; i < chunk.size(); ++i) {
            const float width = interpreter.result(0, i);
            chunk[i].width = width < 1e18F ? width : 0;
            chunk[i].halves = std::bit_cast<decltype(Point::halves)>(std::array{
                interpreter.result(1, i), interpreter.result(2, i), interpreter.result(3, i)});
        }
    }
    return true;
}

} // namespace motes::detail
