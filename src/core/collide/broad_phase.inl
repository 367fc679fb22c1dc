// Telling quickly which paths can meet nothing.

/// A vector of balls on straight paths.
struct Ways {
    Vector from;
    Vector to;
    Real radius;
};

template <bool hollow>
MOTES_INLINE Mask keeps_clear(std::span<const BoundingSlabs::Slab> slabs, const Ways& ways) {
    const Real reach =
        ways.radius + (max(magnitude(ways.from), magnitude(ways.to)) + ways.radius) * slab_share;
    Mask clear = mask_of(hollow ? every_lane : 0);
    for (const BoundingSlabs::Slab& slab : slabs) {
        const Real first = dot(ways.from, spread(slab.normal));
        const Real last = dot(ways.to, spread(slab.normal));
        const Real low = min(first, last) - reach;
        const Real high = max(first, last) + reach;
        if constexpr (hollow) clear = clear && low > slab.low && high < slab.high;
        if constexpr (!hollow) clear = clear || low > slab.high || high < slab.low;
    }
    return clear;
}

/// Those of a batch's first `count` that may meet the slabs' body, and perhaps some after them.
/// `ways_at(i)` gives a vector of them.
template <class WaysAt>
MOTES_INLINE Chosen near_slabs(const BoundingSlabs& bounds, std::size_t count, WaysAt ways_at) {
    const std::span slabs = std::span(bounds.slabs).first(bounds.count);
    Chosen clear = 0;
    for (std::size_t i = 0; i < count; i += lanes) {
        clear |= bounds.hollow ? chosen_at(keeps_clear<true>(slabs, ways_at(i)), i)
                               : chosen_at(keeps_clear<false>(slabs, ways_at(i)), i);
    }
    return ~clear;
}

/// Likewise those that may be near an item of the BVH.
template <class WaysAt>
MOTES_INLINE Chosen near_occupied(const OccupancyGrid::Cells& grid, std::size_t count,
                                  WaysAt ways_at) {
    const Vector origin = spread(grid.origin) * 2.0F;
    const Vector scale = spread(grid.cells_per_unit) * 0.5F;
    const Vector last = spread(grid.last_cell);
    const Vector stride = spread(grid.stride);
    const Real dilation = grid.dilation;
    std::array<std::uint32_t, batch_size> cells;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Ways ways = ways_at(i);
        const Vector twice = (ways.from + ways.to) - origin;
        const Real x = floor(min(max(twice.x * scale.x, 0.0F), last.x));
        const Real y = floor(min(max(twice.y * scale.y, 0.0F), last.y));
        const Real z = floor(min(max(twice.z * scale.z, 0.0F), last.z));
        // Adding 2^23 leaves the index in the lowest bits.
        const Real cell = (x + 0x1p23F) + (y * stride.y + z * stride.z);
        const Mask is_long = magnitude(ways.to - ways.from) + ways.radius * 2.0F > dilation;
        const Real index = select(is_long, OccupancyGrid::full_cell + 0x1p23F, cell);
        store_bits(from_bits(to_bits(index) & 0x7fffffU), &cells[i]);
    }
    // This is one chain on purpose: compilers make slow vector code of independent look-ups.
    Chosen near = 0;
    for (std::size_t i = count; i-- > 0;)
        near = near * 2 + (grid.bits[cells[i] / 64] >> cells[i] % 64 & 1U);
    return near;
}
