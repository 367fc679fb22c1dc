// Where a body is during its span, and how fast its points go.

/// A `Placed::frame` and its `BodyMotion`.
struct Mover {
    Vector position;
    Vector axis;
    Real w;
    Real scale;
    Real shrink; ///< 1 / `scale`.
    Vector back;
    Vector arm;
    Vector turn;
    Real turn_w;
    Real growth;
    Real bend;
    Real travel;
    Real reach;
    bool turned = true; ///< These two only choose short cuts.
    bool bends = true;
};

MOTES_INLINE Mover mover_of(const Placed& body) {
    const auto& [p, q, scale] = body.frame;
    const auto& [back, arm, turn, growth, bend, travel, reach] = body.motion;
    return {.position = {p.x, p.y, p.z},
            .axis = {q.x, q.y, q.z},
            .w = q.w,
            .scale = scale,
            .shrink = 1 / scale,
            .back = {back.x, back.y, back.z},
            .arm = {arm.x, arm.y, arm.z},
            .turn = {turn.x, turn.y, turn.z},
            .turn_w = turn.w,
            .growth = growth,
            .bend = bend,
            .travel = travel,
            .reach = reach,
            .turned = q != Quat{},
            .bends = bend > 0};
}

/// How the frame differs, at some time, from what it is at the end. Differences are small, and so
/// round finely even if the pivot is far away.
struct Instant {
    Vector offset; ///< Of the origin.
    Vector axis;
    Real w;
    Real size;
    Vector spin; ///< Radians in a span.
};

/// What a rotation adds to a vector.
MOTES_INLINE Vector swing(const Vector& axis, Real w, const Vector& v) {
    const Vector twice = cross(axis, v) * 2.0F;
    return twice * w + cross(axis, twice);
}

MOTES_INLINE Instant instant_at(const Mover& body, Real share) {
    const Real left = 1.0F - share;
    const Vector none{0.0F, 0.0F, 0.0F};
    if (!body.bends) return {body.back * left, none, 1.0F, 1.0F, none};
    const Vector part = body.turn * left;
    const Real part_w = 1.0F + (body.turn_w - 1.0F) * left;
    const Real unit = 1.0F / sqrt(dot(part, part) + part_w * part_w);
    const Vector axis = part * unit;
    const Real w = part_w * unit;
    const Real grown = body.growth * left;
    const Real size = max(1.0F + grown, 1e-6F);
    return {body.back * left + (swing(axis, w, body.arm) * size + body.arm * grown), axis, w, size,
            body.turn * (unit * unit * -2.0F)};
}

/// A direction that turns with the body: from an instant to the span's end, and back.
MOTES_INLINE Vector turned_from(const Instant& at, const Vector& v) {
    return v + swing(at.axis, 0.0F - at.w, v);
}

MOTES_INLINE Vector turned_to(const Instant& at, const Vector& v) {
    return v + swing(at.axis, at.w, v);
}

/// A direction of the body's, in the world's axes.
MOTES_INLINE Vector turned_out(const Mover& body, const Instant& at, const Vector& v) {
    Vector turned{v.x, v.y, v.z};
    if (body.turned) turned = turned + swing(body.axis, body.w, turned);
    if (body.bends) turned = turned_to(at, turned);
    return turned;
}

/// From `Mover::position` to a point of the body.
MOTES_INLINE Vector offset_of(const Mover& body, const Instant& at, const Vector& point) {
    return turned_out(body, at, point) * (body.scale * at.size) + at.offset;
}

MOTES_INLINE Vector into_body(const Mover& body, const Instant& at, const Vector& point) {
    Vector v = (point - body.position) - at.offset;
    if (body.bends) v = turned_from(at, v) * (1.0F / at.size);
    if (body.turned) v = v + swing(body.axis, 0.0F - body.w, v);
    return v * body.shrink;
}

/// The velocity, in units a span, of the point that has this `offset_of`.
MOTES_INLINE Vector drift_of(const Mover& body, const Instant& at, Real share,
                             const Vector& offset) {
    if (!body.bends) return Vector{0.0F, 0.0F, 0.0F} - body.back;
    const Vector from_pivot = (offset - body.back * (1.0F - share)) + body.arm;
    return (cross(at.spin, from_pivot) - from_pivot * (body.growth / at.size)) - body.back;
}
