// A ball's approach to one convex shape, in the shape's own space.

/// A gap is the distance from the ball to the shape.
struct Path {
    Vector from;
    Vector way;
    Real radius;
    Real skin;     ///< At the start.
    Real widening; ///< Of the skin by the end, as the coordinates may grow.
    Real sunk;     ///< The gap below which it meets the shape, whichever way it moves.
    Real close;    ///< The gap below which it does so if it moves closer.
    Real wanted; ///< The gap that one that starts within a skin must reach, or it meets the shape.
};

/// As in `Sweeps`.
struct Touch {
    Mask hit;
    Real order;
    Real share;
    Real gap;
    Real skin;
    Vector point;
    Vector normal;
};

// Along a straight path the distance to a convex shape is a convex function. So Newton's method
// never steps past the first touch, however thin the shape, and ends at once on a flat face.
template <class Shape>
MOTES_INLINE bool approach(const Shape& shape, const Path& path, Mask live, Touch& touch) {
    constexpr int max_steps = 32;
    Nearest at = nearest_to(shape, path.from);
    const Real sinking = 0.0F - dot(at.normal, path.way);
    const Real gap = at.distance - path.radius;
    const Mask at_once = live && (gap <= path.sunk || (gap < path.close && sinking > 0.0F) ||
                                  (gap < path.skin && gap - sinking < path.wanted));
    // One that starts close must come clearly closer, or rounding would trip one that slides.
    const Real level = path.radius + min(path.skin, gap - path.skin * 0.5F);

    Real closing = sinking + path.widening;
    Real share = 0.0F;
    Mask hit = at_once;
    Mask going = live && !at_once && gap >= path.skin;
    for (Passes passes(max_steps, at.distance, at.normal, closing, share, hit, going);
         passes.next();) {
        const Real left = (at.distance - level) - path.widening * share;
        going = going && closing > 0.0F && left <= closing * (1.0F - share);
        if (passes.end_unless(going)) break;
        share = select(going, share + left / closing, share);
        const Nearest next = nearest_to(shape, path.from + path.way * share);
        const Real next_closing = path.widening - dot(next.normal, path.way);
        const Real widened = path.widening * share;
        const Mask arrived =
            going && next.distance - level <= widened + (path.skin + widened) * 0.25F;
        // At a graze, the last normal that faced the ball is the better one.
        const Mask turns = going && !(arrived && next_closing <= path.widening);
        at = {select(going, next.distance, at.distance), select(turns, next.normal, at.normal)};
        closing = select(turns, next_closing, closing);
        hit = hit || arrived;
        going = going && !arrived;
    }
    hit = hit || going;
    if (!any(hit)) return false;

    const Real last_gap = at.distance - path.radius;
    const Real widened = path.widening * share;
    const Real skin = path.skin + widened;
    const Real back =
        select(at_once, 0.0F, min((skin * resting_skins - last_gap) / closing, share));
    const Real exact = min(max(share + ((at.distance - level) - widened) / closing, 0.0F), 1.0F);
    touch = {hit,
             select(at_once, min(gap - path.skin * settling_skins, 0.0F), exact),
             share - back,
             last_gap + (closing - path.widening) * back,
             skin - path.widening * back,
             (path.from + path.way * share) - at.normal * at.distance,
             at.normal};
    return true;
}
