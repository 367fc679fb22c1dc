#include "draw/strips.hpp"

#include <cmath>
#include <cstring>

// Stretch i lies between points i and i + 1.
namespace motes::detail {
namespace {

/// Above this cosine between two stretches, a mitre is always short enough.
constexpr float gentle_bend = 0.5F;

} // namespace

Strips::Strips(const Polylines& polylines, const Style& style, const Frustum& frustum)
    : kernels_(polylines.kernels()), points_(polylines.points()), style_(style) {
    if (style.facing == Facing::axis) return;
    kernels_.turn(points_, style.facing == Facing::flat, frustum.eye().vector, frustum.eye().w);
}

std::size_t Strips::write(Polyline polyline, AlignedFloats& vertices, std::size_t at) const {
    const auto [head, tail, source] = polyline;
    const std::size_t most = (4 * (tail + 1 - head) + block_rows) * record_words;
    float* const first = at_least(at + most, vertices) + at + record_words;
    float* const end =
        style_.facing == Facing::axis
            ? kernels_.write(points_, head, tail, point::axis, style_.tile_length, first)
            : write_joined(polyline, first);
    if (end == first) return 0;
    std::memcpy(first - record_words, first, sizeof(RibbonVertex));
    std::memcpy(end, end - record_words, sizeof(RibbonVertex));
    return static_cast<std::size_t>(end - first) + 2 * record_words;
}

bool Strips::has_side(std::size_t stretch) const {
    return points_.get(point::side, stretch) != Vec3{};
}

/// Joins two stretches at a point by a mitre, which keeps the strip's width. False if that would be
/// too long.
bool Strips::mitre(std::size_t at, std::size_t from, std::size_t to) const {
    const auto length = [distance = points_[point::distance]](std::size_t stretch) {
        return distance[stretch + 1] - distance[stretch];
    };
    const Vec3 older = points_.get(point::side, from);
    const Vec3 newer = points_.get(point::side, to);
    const float cosine = dot(older, newer);
    if (cosine <= -gentle_bend) return false;
    if (cosine <= gentle_bend) {
        const float inset = points_[point::width][at] / 2 * std::sqrt((1 - cosine) / (1 + cosine));
        if (inset > std::min(length(from), length(to))) return false;
    }
    points_.set(point::across, at, (older + newer) * (1 / (1 + cosine)));
    return true;
}

// The kernels have joined all gentle bends. A stretch with no side of its own has that of the one
// before. Where no mitre fits, each stretch ends square, so that neither narrows or twists.
float* Strips::write_joined(Polyline polyline, float* vertices) const {
    auto [head, tail, source] = polyline;
    const auto end_square = [&](std::size_t at, std::size_t stretch) {
        points_.set(point::across, at, points_.get(point::side, stretch));
    };
    while (tail > head && !has_side(tail - 1)) --tail;
    if (tail == head) return vertices;
    std::size_t last = tail - 1;
    end_square(tail, last);
    const float* const cosines = points_[point::cosine];
    for (std::size_t i = tail - 1; i > head; --i) {
        if (cosines[i] > gentle_bend) {
            while (i - 1 > head && cosines[i - 1] > gentle_bend) --i;
            last = i - 1;
            continue;
        }
        const std::size_t next = has_side(i - 1) ? i - 1 : last;
        if (!mitre(i, last, next)) {
            end_square(i, last);
            vertices =
                kernels_.write(points_, i, tail, point::across, style_.tile_length, vertices);
            end_square(i, next);
            tail = i;
        }
        last = next;
    }
    end_square(head, last);
    return kernels_.write(points_, head, tail, point::across, style_.tile_length, vertices);
}

} // namespace motes::detail
