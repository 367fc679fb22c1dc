// Keeping a displacement or a velocity out of the surfaces that a particle touches.

/// A plane that motion may not pass. `shift` is the plane's own displacement or velocity.
struct Hold {
    Mask holds;
    Vector normal;
    Vector shift;
};

/// The latest is first, and always holds. The last holds only if the second does.
using Holds = std::array<Hold, 3>;

/// What is left of motion along a surface, once friction has taken up to `loss` of it.
MOTES_INLINE Vector rubbed(const Vector& tangent, Real loss) {
    const Real size = length(tangent);
    return tangent * select(loss < size, 1.0F - loss / size, 0.0F);
}

/// How far the motion goes into the plane.
MOTES_INLINE Real depth_in(const Hold& hold, const Vector& motion) {
    return select(hold.holds, dot(hold.shift - motion, hold.normal), 0.0F);
}

MOTES_INLINE Vector pressed(const Vector& motion, const Hold& hold, Real friction) {
    const Real depth = depth_in(hold, motion);
    const Vector along_plane = (motion - hold.shift) + hold.normal * depth;
    return select(depth > 0.0F, hold.shift + rubbed(along_plane, friction * depth), motion);
}

/// Takes it out of a plane along `free`, which is what other planes leave of this one's normal.
MOTES_INLINE Vector slid_out(const Vector& motion, const Hold& hold, const Vector& free) {
    const Real depth = depth_in(hold, motion);
    const Real square = dot(free, free);
    return select(depth > 0.0F && square > 1e-7F, motion + free * (depth / square), motion);
}

/// The nearest to `motion` that is clear of the older planes, and as far from the latest: along a
/// crease, or in the corner of all three.
MOTES_INLINE Vector cornered(const Vector& motion, const Holds& holds) {
    const Vector& normal = holds[0].normal;
    const Vector crease = cross(normal, holds[1].normal);
    const Vector by_second = slid_out(motion, holds[1], cross(crease, normal));
    if (!any(holds[2].holds)) return {by_second.x, by_second.y, by_second.z};
    const Vector by_third =
        slid_out(motion, holds[2], cross(cross(normal, holds[2].normal), normal));
    const Real along_crease = dot(crease, holds[2].normal) * inverse_or_zero(dot(crease, crease));
    const Vector by_both = slid_out(by_second, holds[2], crease * along_crease);
    const Mask third_will_do =
        depth_in(holds[2], motion) > 0.0F && depth_in(holds[1], by_third) <= 0.0F;
    return select(third_will_do, by_third, by_both);
}

/// Planes that close on each other squeeze a particle out, but only so much faster than they close,
/// and by `spare` more. Past that there is no way out, and the result is not clear of them.
MOTES_INLINE Vector held(const Vector& free, const Holds& holds, Real friction, Real spare) {
    constexpr float max_leverage = 16;
    const Hold& latest = holds[0];
    if (!any(holds[1].holds)) return pressed(free, latest, friction);
    const Vector older = pressed(pressed(free, holds[2], friction), holds[1], friction);
    const Vector motion = cornered(pressed(older, latest, friction), holds);
    const Real closing = length(holds[1].shift - latest.shift) +
                         select(holds[2].holds, length(holds[2].shift - latest.shift), 0.0F);
    const Real most = length(free - latest.shift) + (closing * max_leverage + spare);
    const Real size = length(motion - latest.shift);
    return select(holds[1].holds && size > most,
                  latest.shift + (motion - latest.shift) * (most / size), motion);
}
