#include "draw/strands.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace motes::detail {

/// Replaces the strands with those that it is led along.
class Strands::Pen {
public:
    Pen(Strands& strands, std::size_t knots, std::size_t points_a_knot) : strands_(strands) {
        // An odd count of cache lines keeps the arrays from sharing sets.
        const std::size_t stride = ((knots * points_a_knot / max_lanes + 3) | 1U) * max_lanes;
        std::vector<float>& arrays = strands.arrays_;
        if (arrays.size() < stride * point::count + max_lanes)
            arrays.resize(stride * point::count * 9 / 8 + max_lanes);
        constexpr std::size_t line = max_lanes * sizeof(float);
        const std::size_t past = reinterpret_cast<std::uintptr_t>(arrays.data()) % line;
        points_ = {arrays.data() + (line - past) / sizeof(float), stride};
        strands.runs_.clear();
        strands.strands_.clear();
    }

    void add_point(Vec3 position) {
        // Within this, the squares of distances are finite too.
        constexpr float farthest = 1e18F;
        const Vec3 size = absolute(position);
        if (!(size.x + size.y + size.z < farthest)) return;
        const Vec3 way = position - last_;
        length_ = points_.count == head_ ? 0 : length_ + std::sqrt(dot(way, way));
        last_ = position;
        points_.set(point::position, points_.count, position);
        points_[point::distance][points_.count++] = length_;
    }

    /// The points since the last call are this knot's.
    void end_run(std::size_t knot) {
        strands_.runs_.push_back(
            {static_cast<std::uint32_t>(knot), static_cast<std::uint32_t>(points_.count)});
    }

    /// One with no length is left out.
    void end_strand() {
        if (length_ == 0) {
            points_.count = head_;
            strands_.runs_.resize(first_run_);
            return;
        }
        for (std::size_t i = head_; i < points_.count; ++i)
            points_[paint::along][i] = points_[point::distance][i] / length_;
        strands_.strands_.push_back({head_, points_.count - 1});
        head_ = points_.count;
        first_run_ = strands_.runs_.size();
        length_ = 0;
    }

    [[nodiscard]] const Points& points() const { return points_; }

private:
    Strands& strands_;
    Points points_;
    std::size_t head_ = 0;
    std::size_t first_run_ = 0;
    Vec3 last_{};
    float length_ = 0;
};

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

// The last place is pulled in to where the particle was exactly as long ago as its trail reaches,
// so that the tail moves smoothly.
bool Strands::follow_trails(const Present& present, std::size_t count, const Style& style) {
    const std::size_t places = style.trail_points;
    const auto given = present.results<knot::places>();
    std::array<const float*, 3 * limits::trail_points> parts{};
    for (std::size_t i = 0; i < 3 * places; ++i)
        parts[i] = present.machine().interpreter().results(knot::places + i);
    Pen pen(*this, count, places + 1);
    for (std::size_t i = 0; i < count; ++i) {
        const float width = given[knot::paint + paint::width][i];
        if (!(width > 0 && std::isfinite(width))) continue;
        Vec3 newer{given[knot::position][i], given[knot::position + 1][i],
                   given[knot::position + 2][i]};
        float newer_age = given[knot::age][i];
        const float tail_age = std::max(newer_age - given[knot::reach][i], 0.0F);
        const float latest = given[knot::latest][i];
        const float period = given[knot::period][i];
        pen.add_point(newer);
        for (int k = 0; k < static_cast<int>(places) && newer_age > tail_age; ++k) {
            const float age = std::max(latest - static_cast<float>(k) * period, 0.0F);
            const float* const* part = &parts[3 * static_cast<std::size_t>(k)];
            Vec3 place{part[0][i], part[1][i], part[2][i]};
            if (age < tail_age)
                place = newer + (place - newer) * ((newer_age - tail_age) / (newer_age - age));
            pen.add_point(place);
            newer = place;
            newer_age = age;
        }
        pen.end_run(i);
        pen.end_strand();
    }
    points_ = pen.points();
    return paint_points(present.results<knot::strand>(), style, present.machine());
}

bool Strands::join_knots(const Present& present, const Style& style) {
    Knots knots{};
    std::ranges::transform(kept_, knots.begin(), [](const auto& array) { return array.data(); });
    const std::span<const std::uint32_t> order = by_strand_.order();
    Pen pen(*this, order.size(), 1);
    for (std::size_t i = order.size(); i-- > 0;) {
        const std::uint32_t at = order[i];
        pen.add_point({knots[knot::position][at], knots[knot::position + 1][at],
                       knots[knot::position + 2][at]});
        pen.end_run(at);
        if (i == 0 || by_strand_.key(order[i - 1]) != by_strand_.key(at)) pen.end_strand();
    }
    points_ = pen.points();
    return paint_points(knots, style, present.machine());
}

bool Strands::paint_points(const Knots& knots, const Style& style, Machine& machine) {
    if (strands_.empty()) return false;
    Interpreter& interpreter = machine.interpreter();
    if (std::exchange(chosen_for_, &interpreter.kernels()) != &interpreter.kernels())
        kernels_ = &band_kernels(chosen_for_->name);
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
