// A ball's approach to one convex shape, in the shape's own space.

struct Path {
    Vector from;
    Vector way;
    Real radius;
    Real skin;
    Real sunk;  ///< The gap below which it meets the shape, whichever way it moves.
    Real close; ///< The gap below which it does so if it moves closer.
};

/// As in `Sweeps`.
struct Touch {
    Mask hit;
    Real order;
    Real share;
    Real lift; ///< Along the normal, from the path to a place that is clear.
    Vector point;
    Vector normal;
};

// A gap is the distance from the ball to the shape. A ball meets the shape at a gap of one skin,
// and is left at two. One that is within one and a half is lifted to two.
inline constexpr float resting_skins = 2;
inline constexpr float lifted_skins = 1.5F;
inline constexpr float settling_skins = 3;

// Along a straight path the distance to a convex shape is a convex function. So Newton's method
// never steps past the first touch, however thin the shape, and ends at once on a flat face.
template <class Shape>
MOTES_INLINE bool approach(const Shape& shape, const Path& path, Mask live, Touch& touch) {
    constexpr int most_steps = 32;
    Nearest at = nearest_to(shape, path.from);
    Real closing = 0.0F - dot(at.normal, path.way);
    const Real gap = at.distance - path.radius;
    const Mask at_once = live && (gap <= path.sunk || (gap < path.close && closing > 0.0F));
    // One that starts close must come clearly closer, or rounding would trip one that slides.
    const Real level = path.radius + min(path.skin, gap - path.skin * 0.5F);

    Real share = 0.0F;
    Mask hit = at_once;
    Mask going = live && !at_once;
    for (Passes passes(most_steps, at.distance, at.normal, closing, share, hit, going);
         passes.next();) {
        const Real left = at.distance - level;
        going = going && closing > 0.0F && left <= closing * (1.0F - share);
        if (passes.end_unless(going)) break;
        share = select(going, share + left / closing, share);
        const Nearest next = nearest_to(shape, path.from + path.way * share);
        const Real next_closing = 0.0F - dot(next.normal, path.way);
        const Mask arrived = going && next.distance <= level + path.skin * 0.25F;
        // At a graze, the last normal that faced the ball is the better one.
        const Mask turns = going && !(arrived && next_closing <= 0.0F);
        at = {select(going, next.distance, at.distance), select(turns, next.normal, at.normal)};
        closing = select(turns, next_closing, closing);
        hit = hit || arrived;
        going = going && !arrived;
    }
    hit = hit || going;
    if (!any(hit)) return false;

    const Real last_gap = at.distance - path.radius;
    const Real resting = path.skin * resting_skins;
    const Real back = select(at_once, 0.0F, min((resting - last_gap) / closing, share));
    const Real clear = last_gap + closing * back;
    const Real exact = min(max(share + (at.distance - level) / closing, 0.0F), 1.0F);
    touch = {hit,
             select(at_once, min(gap - path.skin * settling_skins, 0.0F), exact),
             share - back,
             select(clear < path.skin * lifted_skins, resting - clear, 0.0F),
             (path.from + path.way * share) - at.normal * at.distance,
             at.normal};
    return true;
}
