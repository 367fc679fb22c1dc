#include "core/draw/strips.hpp"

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
    const std::size_t words = style_.words();
    const std::size_t most = (4 * (tail + 1 - head) + block_rows) * words;
    float* const first = at_least(at + most, vertices) + at + words;
    float* const end = style_.facing == Facing::axis ? write_points(head, tail, point::axis, first)
                                                     : write_joined(polyline, first);
    if (end == first) return 0;
    for (std::size_t word = 0; word < words; word += record_words) {
        std::memcpy(first - words + word, first + word, sizeof(RibbonVertex));
        std::memcpy(end + word, end - words + word, sizeof(RibbonVertex));
    }
    return static_cast<std::size_t>(end - first) + 2 * words;
}

/// As `StripKernels::write`, with the style's extras.
float* Strips::write_points(std::size_t first, std::size_t last, std::size_t across,
                            float* vertices) const {
    float* const end = kernels_.write(points_, first, last, across, style_.tile_length, vertices);
    if (style_.extra_words == 0) return end;
    add_extras(first, last, vertices);
    return vertices + 2 * (last + 1 - first) * style_.words();
}

/// Moves the vertices apart, from the last, and puts its extras after each.
void Strips::add_extras(std::size_t first, std::size_t last, float* vertices) const {
    const Extras& extras = *style_.extras;
    const std::size_t words = style_.words();
    for (std::size_t vertex = 2 * (last + 1 - first); vertex-- > 0;) {
        float* const to = vertices + vertex * words;
        std::memmove(to, vertices + vertex * record_words, sizeof(RibbonVertex));
        float* const own = to + record_words;
        for (std::size_t word = 0; word < extras.words; ++word)
            own[word] = points_[point::count + extras.values + word][last - vertex / 2];
        if (extras.across_word && vertex % 2 == 0)
            own[*extras.across_word] = 1 - own[*extras.across_word];
        for (std::size_t i = 0; i < 3 && extras.previous_word; ++i)
            own[*extras.previous_word + i] += to[i];
    }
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
            vertices = write_points(i, tail, point::across, vertices);
            end_square(i, next);
            tail = i;
        }
        last = next;
    }
    end_square(head, last);
    return write_points(head, tail, point::across, vertices);
}

} // namespace motes::detail
