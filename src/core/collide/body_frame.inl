// Between the world and a moving body's frame: a ball's path there, and its touch back here.

/// A part of a path, from one share of it to another.
struct Piece {
    Real first;
    Real last;
};

/// The share of the scene's span at which the balls are this far along their paths.
MOTES_INLINE Real time_along(const Sweeps& sweeps, std::size_t i, Real share) {
    const Real start = get(sweeps.start, i);
    return start + (get(sweeps.end, i) - start) * share;
}

/// Whether the balls come within reach of the pivot. No broad phase rules out more than this, so
/// none changes a result.
MOTES_INLINE Mask is_in_reach(const Sweeps& sweeps, std::size_t i, const Mover& body, Mask flat) {
    const Vector pivot = body.position - body.arm;
    Vector from = (get(sweeps.from, i) - pivot) - body.back * (1.0F - get(sweeps.start, i));
    Vector way = ((get(sweeps.to, i) - pivot) - body.back * (1.0F - get(sweeps.end, i))) - from;
    from.z = select(flat, 0.0F, from.z);
    way.z = select(flat, 0.0F, way.z);
    const Real share = clamp(0.0F - dot(from, way) * inverse_or_zero(dot(way, way)), 0.0F, 1.0F);
    const Real rounding = magnitude(get(sweeps.from, i)) * (settling_skins * skin_share);
    return length(from + way * share) <=
           body.reach + (get(sweeps.radius, i) + get(sweeps.sag, i) + rounding);
}

// In a turning frame a path is a curve, and is swept as this many chords. They stray from it by
// less than a 500th of its length and an 8,000th of the distance to the pivot. The number does not
// depend on a body's size, so the parts of a rigid whole all see one path, with no gap at a joint.
MOTES_INLINE Real piece_count(const Sweeps& sweeps, std::size_t i, const Mover& body, Mask flat) {
    constexpr float max_pieces = 128;
    const Real bend = max(body.bend - get(sweeps.carried_bend, i), 0.0F) *
                      max(get(sweeps.end, i) - get(sweeps.start, i), 0.0F);
    const Real count = min(floor(max(bend * 32.0F, sqrt(bend) * 12.0F)) + 1.0F, max_pieces);
    return select(is_in_reach(sweeps, i, body, flat), count, 0.0F);
}

MOTES_INLINE Path path_in_body(const Sweeps& sweeps, std::size_t i, const Mover& body,
                               const Piece& piece) {
    Vector from = get(sweeps.from, i);
    Vector to = get(sweeps.to, i);
    Real first = get(sweeps.start, i);
    Real last = get(sweeps.end, i);
    const Real radius = get(sweeps.radius, i);
    if (body.bends) {
        const Vector way = to - from;
        to = select(piece.last < 1.0F, from + way * piece.last, to);
        from = from + way * piece.first;
        last = select(piece.last < 1.0F, time_along(sweeps, i, piece.last), last);
        first = time_along(sweeps, i, piece.first);
    }
    const Instant at_last = instant_at(body, last);
    const Vector start = into_body(body, instant_at(body, first), from);
    const Vector way = into_body(body, at_last, to) - start;
    const Real shrink = body.bends ? body.shrink / at_last.size : body.shrink;
    // This does not depend on the body's size or place, so the seams of tiles do not show.
    const Real skin =
        ((magnitude(from) + radius) + (body.travel + min_extent)) * (shrink * skin_share);
    const Real widening = magnitude(to - from) * (shrink * skin_share);
    // One that rides on a body stands still in its frame, but is rounded anew in the world.
    const Mask moves = widening > 0.0F || magnitude(way) > 0.0F;
    const auto& rule = sweeps.rule;
    // Copied whole, a vector would go through memory in halves, which is slow to read back.
    return {{start.x, start.y, start.z},
            {way.x, way.y, way.z},
            radius * shrink,
            skin,
            widening,
            0.0F - (skin * rule.sunk_skins + radius * shrink * rule.sunk_radii),
            skin * rule.close_skins,
            select(moves, (skin + widening) * rule.wanted_skins, -1e30F)};
}

/// Whether it comes before what the ball has met so far. The order of trials does not matter.
MOTES_INLINE Mask comes_first(const Sweeps& sweeps, std::size_t i, Real order, Real number,
                              Real part) {
    const Real best = get(sweeps.order, i);
    const Real body = get(sweeps.body, i);
    const Mask wins_tie = number < body || (equal(number, body) && part < get(sweeps.part, i));
    return !mask_of(lanes_at(sweeps.hit, i)) || order < best || (equal(order, best) && wins_tie);
}

/// A surface, as it is where the plane of a 2D effect cuts it.
struct Section {
    Vector normal;
    Real stretch; ///< Of distances from it.
    Real slope;   ///< How far it moves along `normal` for each unit that it moves along z.

    MOTES_INLINE explicit Section(const Vector& whole)
        : Section(along({whole.x, whole.y, 0.0F}, whole), whole.z) {}

    MOTES_INLINE Section(const Nearest& level, Real z)
        : normal{level.normal.x, level.normal.y, level.normal.z},
          stretch(1.0F / max(level.distance, 1e-3F)), slope(z * stretch) {}

    [[nodiscard]] MOTES_INLINE Vector moved_by(const Vector& motion) const {
        return Vector{motion.x, motion.y, 0.0F} + normal * (motion.z * slope);
    }
};

/// What is being tried. The numbers are those of `Sweeps`.
struct Trial {
    Piece piece;
    Real body;
    Real part;
    Mask flat;
};

/// Notes where a body that turns or grows takes the touch by the end of the ball's swept path.
MOTES_INLINE void keep_carriage(Sweeps& sweeps, std::size_t i, Mask kept, Mask flat,
                                const Mover& body, const Vector& place, const Vector& offset,
                                const Vector& normal) {
    const Real time = get(sweeps.end, i);
    const Instant end = instant_at(body, time);
    const Vector last = offset_of(body, end, place);
    const Vector last_normal = turned_out(body, end, normal);
    const Vector drift = drift_of(body, end, time, last);
    const Section section(last_normal);
    put_where(kept, sweeps.carried, i,
              select(flat, section.moved_by(last - offset), last - offset));
    put_where(kept, sweeps.last_normal, i, select(flat, section.normal, last_normal));
    put_where(kept, sweeps.last_drift, i, select(flat, section.moved_by(drift), drift));
    put_where(kept, sweeps.travel, i, length(last + body.arm) * body.bend + length(body.back));
    put_where(kept, sweeps.spin, i, select(flat, {0.0F, 0.0F, end.spin.z}, end.spin));
}

/// Makes a touch the ball's hit, if it is the first.
MOTES_INLINE void keep(Sweeps& sweeps, std::size_t i, const Mover& body, const Trial& trial,
                       const Path& path, const Touch& touch) {
    const Real first = trial.piece.first;
    const Real part_of_path = trial.piece.last - first;
    const Real order = select(touch.order < 0.0F && first <= 0.0F, touch.order * body.scale,
                              first + part_of_path * max(touch.order, 0.0F));
    Mask kept = touch.hit && comes_first(sweeps, i, order, trial.body, trial.part);
    if (!any(kept)) return;
    const Real share = first + part_of_path * touch.share;
    const Real time = time_along(sweeps, i, share);
    const Instant at = instant_at(body, time);
    const Vector from = get(sweeps.from, i);
    const Vector offset = offset_of(body, at, touch.point);
    Vector normal = turned_out(body, at, touch.normal);
    Vector point = offset + body.position;
    Vector place = from + (get(sweeps.to, i) - from) * share;
    Vector drift = drift_of(body, at, time, offset);
    Real stretch = 1.0F;
    if (any(trial.flat)) {
        // A face that lies in the plane is not met.
        kept = kept && !(trial.flat && normal.x * normal.x + normal.y * normal.y <= 1e-6F);
    }
    if (body.bends) {
        const Vector centre = path.from + path.way * touch.share;
        const Vector centre_offset = offset_of(body, at, centre);
        place = select(share > 0.0F && body.bend > 0.0F, centre_offset + body.position, place);
        drift = drift_of(body, at, time, centre_offset);
        keep_carriage(sweeps, i, kept, trial.flat, body, centre, centre_offset, touch.normal);
    }
    if (any(trial.flat)) {
        const Section section(normal);
        normal = select(trial.flat, section.normal, normal);
        drift = select(trial.flat, section.moved_by(drift), drift);
        stretch = select(trial.flat, section.stretch, stretch);
        point.z = select(trial.flat, from.z, point.z);
        place.z = select(trial.flat, from.z, place.z);
    }
    const Real scale = body.scale * at.size * stretch;
    sweeps.hit |= chosen_at(kept, i);
    sweeps.cramped = (sweeps.cramped & ~chosen_at(kept, i)) |
                     chosen_at(kept && touch.gap < touch.skin * lifted_skins, i);
    put_where(kept, sweeps.order, i, order);
    put_where(kept, sweeps.body, i, trial.body);
    put_where(kept, sweeps.part, i, trial.part);
    put_where(kept, sweeps.share, i, share);
    put_where(kept, sweeps.gap, i, touch.gap * scale);
    put_where(kept, sweeps.skin, i, touch.skin * scale);
    put_where(kept, sweeps.stretch, i, stretch);
    put_where(kept, sweeps.bend, i, body.bend);
    put_where(kept, sweeps.place, i, place);
    put_where(kept, sweeps.point, i, point);
    put_where(kept, sweeps.normal, i, normal);
    put_where(kept, sweeps.drift, i, drift);
}
