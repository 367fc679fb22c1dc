// Convex shapes, each known by its distance from a point. The plane across the normal at that
// distance has the whole shape behind it, which is all that a sweep relies on.

MOTES_INLINE Real magnitude(const Vector& v) {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

struct Nearest {
    Real distance; ///< Below 0 inside.
    Vector normal; ///< The way in which that grows fastest.
};

struct HalfSpace {
    Vector normal;
    Real offset;
};

MOTES_INLINE Nearest nearest_to(const HalfSpace& shape, const Vector& point) {
    return {dot(point, shape.normal) - shape.offset, shape.normal};
}

/// The direction of `away`, which is exact along an axis, or `fallback` if it has none.
MOTES_INLINE Nearest along(const Vector& away, const Vector& fallback) {
    const Real size = length(away);
    return {size, select(size > 1e-18F, {away.x / size, away.y / size, away.z / size}, fallback)};
}

struct Block {
    Vector low;
    Vector high;
};

MOTES_INLINE Nearest nearest_to(const Block& shape, const Vector& point) {
    const Vector under = shape.low - point;
    const Vector over = point - shape.high;
    const Vector past{max(under.x, over.x), max(under.y, over.y), max(under.z, over.z)};
    const Real most = max(past.x, max(past.y, past.z));
    const Mask by_y = past.y >= most;
    const Mask by_x = !by_y && past.x >= most;
    const Vector face{select(by_x, 1.0F, 0.0F), select(by_y, 1.0F, 0.0F),
                      select(by_x || by_y, 0.0F, 1.0F)};
    const Nearest outside = along({max(past.x, 0.0F), max(past.y, 0.0F), max(past.z, 0.0F)}, face);
    const Vector& n = outside.normal;
    return {outside.distance + min(most, 0.0F),
            {select(over.x < under.x, 0.0F - n.x, n.x), select(over.y < under.y, 0.0F - n.y, n.y),
             select(over.z < under.z, 0.0F - n.z, n.z)}};
}

/// A sphere or a capsule, with the numbers of its `Measures`.
struct RoundedBlock {
    Vector low;
    Vector high;
    Vector core;
    Real excess;
    Real rounding;
};

// The distance is a difference of squares over a sum, as subtracting a large radius would cancel.
MOTES_INLINE Nearest nearest_to(const RoundedBlock& shape, const Vector& point) {
    const Vector offset = point - shape.core;
    const Vector inner{clamp(offset.x, shape.low.x, shape.high.x),
                       clamp(offset.y, shape.low.y, shape.high.y),
                       clamp(offset.z, shape.low.z, shape.high.z)};
    const Real is_long = select(shape.low.y < shape.high.y, 1.0F, 0.0F);
    const Nearest from_core = along(offset - inner, {is_long, 1.0F - is_long, 0.0F});
    const Vector slid = point - inner;
    return {(dot(slid, slid - shape.core * 2.0F) + shape.excess) /
                (from_core.distance + shape.rounding),
            from_core.normal};
}

/// A triangle. Its planes are given apart from its corners, which may be far away.
struct Facet {
    std::array<Vector, 3> corners;
    std::array<Vector, 3> edges; ///< From each corner to the next.
    std::array<Real, 3> sides;   ///< As in `Triangle`.
    Vector normal;
    Real offset;
    Real front; ///< The height above which a point counts as on its front.
};

// It finds the point's Voronoi region. Comparing distances would let rounding choose a corner
// whose plane cuts the triangle.
MOTES_INLINE Nearest nearest_to(const Facet& shape, const Vector& point) {
    const Vector& normal = shape.normal;
    const Real height = dot(point, normal) - shape.offset;
    const std::array offsets{point - shape.corners[0], point - shape.corners[1],
                             point - shape.corners[2]};
    const std::array past{dot(offsets[1], shape.edges[0]) >= 0.0F,
                          dot(offsets[2], shape.edges[1]) >= 0.0F,
                          dot(offsets[0], shape.edges[2]) >= 0.0F};
    Mask off_face = mask_of(0);
    Vector away{0.0F, 0.0F, 0.0F};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vector& edge = shape.edges[i];
        const Vector inward = cross(normal, edge);
        const Real inside = dot(point, inward) - shape.sides[i];
        const Mask before = dot(offsets[i], edge) <= 0.0F;
        const Mask by_corner = before && past[(i + 2) % 3];
        const Mask by_edge = !before && !past[i] && inside < 0.0F;
        away = select(by_edge, inward * (inside / dot(edge, edge)) + normal * height,
                      select(by_corner, offsets[i], away));
        off_face = off_face || by_corner || by_edge;
    }
    const Real side = select(height < shape.front, -1.0F, 1.0F);
    const Nearest rim = along(away, normal * side);
    return {select(off_face, rim.distance, height * side),
            select(off_face, rim.normal, normal * side)};
}
