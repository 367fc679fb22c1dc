// A placed body as the shapes of distance.inl, in its frame.

MOTES_INLINE HalfSpace plane_of(const Placed& body) {
    return {spread(body.solid.half), dot(spread(body.measures.core), spread(body.solid.half))};
}

/// With `flat`, it has no end along z.
MOTES_INLINE Block block_of(const Placed& body, bool flat) {
    const Vec3 low = body.measures.low;
    const Vec3 high = body.measures.high;
    return {{low.x, low.y, flat ? -1e30F : low.z}, {high.x, high.y, flat ? 1e30F : high.z}};
}

MOTES_INLINE RoundedBlock rounded_block_of(const Placed& body, bool flat) {
    const Measures& measures = body.measures;
    const Block box = block_of(body, flat);
    return {{box.low.x, box.low.y, box.low.z},
            {box.high.x, box.high.y, box.high.z},
            {measures.core.x, measures.core.y, flat ? 0 : measures.core.z},
            flat ? measures.flat_excess : measures.excess,
            body.solid.rounding};
}

/// The corners are in the solid's space, and the planes are measured from the frame's origin.
MOTES_INLINE Facet facet_of(const Placed& body, const std::array<Vector, 3>& corners,
                            const Vector& sides, const Vector& normal, Real offset, Real front) {
    const Vec3 coarse = rounded(body.origin);
    const Vec3 fine = rounded(detail::operator-(body.origin, representable(body.origin)));
    return {{(corners[0] - spread(coarse)) - spread(fine),
             (corners[1] - spread(coarse)) - spread(fine),
             (corners[2] - spread(coarse)) - spread(fine)},
            {corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]},
            {sides.x, sides.y, sides.z},
            normal,
            offset,
            front};
}
