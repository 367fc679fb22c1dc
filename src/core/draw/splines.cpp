#include "core/draw/splines.hpp"

#include "core/geometry/pose.hpp"

#include <utility>

namespace motes::detail {
namespace {

/// The slope, by distance, of the parabola through a point and its neighbours. Unlike a uniform
/// spline's, it does not overshoot where the points are unevenly spaced.
Vec3 slope_at(const Points& points, std::size_t i, std::size_t head, std::size_t tail) {
    const float* const distance = points[point::distance];
    const auto chord = [&](std::size_t first) {
        const Vec3 way =
            points.get(point::position, first + 1) - points.get(point::position, first);
        return direction_of(way);
    };
    const auto inner = [&](std::size_t at) {
        const float before = distance[at] - distance[at - 1];
        const float after = distance[at + 1] - distance[at];
        if (before <= 0 || after <= 0) return chord(at - 1) + chord(at);
        return (chord(at - 1) * after + chord(at) * before) * (1 / (before + after));
    };
    if (tail == head + 1) return chord(head);
    if (i == head) return chord(head) * 2 - inner(head + 1);
    return i == tail ? chord(tail - 1) * 2 - inner(tail - 1) : inner(i);
}

} // namespace

void add_spline(const Points& from, std::size_t head, std::size_t tail, std::size_t pieces,
                std::span<const std::size_t> arrays, Points& to) {
    const float step = 1 / static_cast<float>(pieces);
    for (const std::size_t array : arrays) {
        const float* const given = from[array];
        float* next = to[array] + to.count;
        for (std::size_t i = head; i < tail; ++i) {
            for (std::size_t piece = 0; piece < pieces; ++piece) {
                const float t = static_cast<float>(piece) * step;
                *next++ = given[i] * (1 - t) + given[i + 1] * t;
            }
        }
        *next = given[tail];
    }
    Vec3 arriving = slope_at(from, head, head, tail);
    for (std::size_t i = head; i < tail; ++i) {
        const Vec3 start = from.get(point::position, i);
        const Vec3 way = from.get(point::position, i + 1) - start;
        const float length = from[point::distance][i + 1] - from[point::distance][i];
        const Vec3 leaving = std::exchange(arriving, slope_at(from, i + 1, head, tail));
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            const float t = static_cast<float>(piece) * step;
            const Vec3 bend = (leaving * (1 - t) - arriving * t) * (length * t * (1 - t));
            to.set(point::position, to.count++, start + way * (t * t * (3 - 2 * t)) + bend);
        }
    }
    to.set(point::position, to.count++, from.get(point::position, tail));
}

} // namespace motes::detail
