// Convex shapes, each known by its distance from a point.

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

struct Block {
    Vector half;
    Real rounding;
};

/// The direction of `away`, which is exact along an axis, or `fallback` if it has none.
MOTES_INLINE Nearest along(const Vector& away, const Vector& fallback) {
    const Real size = length(away);
    return {size, select(size > 1e-18F, {away.x / size, away.y / size, away.z / size}, fallback)};
}

MOTES_INLINE Nearest nearest_to(const Block& shape, const Vector& point) {
    const Vector past = Vector{abs(point.x), abs(point.y), abs(point.z)} - shape.half;
    const Real most = max(past.x, max(past.y, past.z));
    const Mask by_y = past.y >= most;
    const Mask by_x = !by_y && past.x >= most;
    const Vector face{select(by_x, 1.0F, 0.0F), select(by_y, 1.0F, 0.0F),
                      select(by_x || by_y, 0.0F, 1.0F)};
    const Nearest outside = along({max(past.x, 0.0F), max(past.y, 0.0F), max(past.z, 0.0F)}, face);
    const Vector& n = outside.normal;
    return {(outside.distance + min(most, 0.0F)) - shape.rounding,
            {select(point.x < 0.0F, 0.0F - n.x, n.x), select(point.y < 0.0F, 0.0F - n.y, n.y),
             select(point.z < 0.0F, 0.0F - n.z, n.z)}};
}

struct Facet {
    std::array<Vector, 3> corners;
    Vector normal;
    Real front; ///< The height above which a point counts as on its front.
};

MOTES_INLINE Nearest nearest_to(const Facet& shape, const Vector& point) {
    const std::array<Vector, 3>& corners = shape.corners;
    const Vector& normal = shape.normal;
    Mask over_face = mask_of(every_lane);
    Vector away = point - corners[0];
    const Real height = dot(away, normal);
    for (std::size_t i = 0; i < 3; ++i) {
        const Vector offset = point - corners[i];
        const Vector edge = corners[(i + 1) % 3] - corners[i];
        over_face = over_face && dot(offset, cross(normal, edge)) >= 0.0F;
        const Vector from_edge =
            offset - edge * min(max(dot(offset, edge) / dot(edge, edge), 0.0F), 1.0F);
        away = select(dot(from_edge, from_edge) < dot(away, away), from_edge, away);
    }
    const Real side = select(height < shape.front, -1.0F, 1.0F);
    const Nearest rim = along(away, normal * side);
    return {select(over_face, height * side, rim.distance),
            select(over_face, normal * side, rim.normal)};
}
