#include "draw/band.hpp"

#include <cmath>
#include <optional>

namespace motes::detail {
namespace {

using Point = Strands::Point;

/// The band between two points.
struct Stretch {
    Vec3 side{}; ///< The unit vector across it.
    float length = 0;
};

class StripWriter {
public:
    StripWriter(const Strands& strands, const Style& style, const Sight& sight, RibbonVertex* to)
        : strands_(strands), style_(style), sight_(sight), first_(to), next_(to + 1) {}

    /// Nothing where it has no length, or is seen end on.
    [[nodiscard]] std::optional<Stretch> between(const Point& older, const Point& newer) const {
        const float length = older.distance - newer.distance;
        const Vec3 axis = strands_.knot_of(newer).axis;
        if (style_.facing == Facing::axis) return Stretch{axis, length};
        const Vec3 normal =
            style_.facing == Facing::flat ? axis : sight_.toward_eye(newer.position);
        const Vec3 side = cross(normal, newer.position - older.position);
        const float squared = dot(side, side);
        if (!std::isnormal(squared)) return std::nullopt;
        return Stretch{side * (1 / std::sqrt(squared)), length};
    }

    // A mitre keeps the band's width. Where it would be too long, each stretch ends square instead,
    // so that neither narrows or twists.
    void join(const Point& point, const Stretch& from, const Stretch& to) {
        if (style_.facing == Facing::axis) return cross_at(point, strands_.knot_of(point).axis);
        const float cosine = dot(from.side, to.side);
        const auto fits = [&] {
            const float inset = point.width / 2 * std::sqrt((1 - cosine) / (1 + cosine));
            return inset <= std::min(from.length, to.length);
        };
        if (cosine > 0.5F || (cosine > -0.5F && fits()))
            return cross_at(point, (from.side + to.side) * (1 / (1 + cosine)));
        cross_at(point, from.side);
        cross_at(point, to.side);
    }

    void cross_at(const Point& point, Vec3 side) {
        const Strands::Knot& knot = strands_.knot_of(point);
        const float tiles =
            style_.tile_length > 0 ? point.distance / style_.tile_length : point.along;
        const float u = knot.frame.x + knot.frame.width * tiles;
        const Vec3 half = side * (point.width / 2);
        const auto [erosion, width, r, g, b, a] = point.halves;
        RibbonVertex vertex{point.position - half,
                            std::isfinite(u) ? u : 0,
                            knot.frame.y + knot.frame.height,
                            erosion,
                            width,
                            {r, g, b, a}};
        *next_++ = vertex;
        vertex.position = point.position + half;
        vertex.v = knot.frame.y;
        *next_++ = vertex;
    }

    /// Doubles both ends, and returns how many vertices there are.
    std::size_t finish() {
        first_[0] = first_[1];
        next_[0] = next_[-1];
        return static_cast<std::size_t>(next_ + 1 - first_);
    }

private:
    const Strands& strands_;
    const Style& style_;
    const Sight& sight_;
    RibbonVertex* first_;
    RibbonVertex* next_;
};

} // namespace

bool add_band(const Strands& strands, std::size_t strand, const Style& style, const Sight& sight,
              Records& records) {
    const std::span<const Point> points = strands.strand(strand);
    if (!records.make_room(4 * points.size(), record_words)) return false;
    StripWriter writer(strands, style, sight, reinterpret_cast<RibbonVertex*>(records.end()));
    std::optional<Stretch> last;
    // A stretch with no direction of its own has that of the one before.
    for (std::size_t i = points.size() - 1; i > 0; --i) {
        const std::optional<Stretch> next = writer.between(points[i], points[i - 1]);
        if (!last && !next) continue;
        if (last) {
            writer.join(points[i], *last, next.value_or(*last));
        } else {
            writer.cross_at(points[i], style.facing == Facing::axis
                                           ? strands.knot_of(points[i]).axis
                                           : next->side);
        }
        if (next) last = next;
    }
    if (!last) return false;
    writer.cross_at(points.front(), last->side);
    records.extend(writer.finish() * record_words);
    return true;
}

} // namespace motes::detail
