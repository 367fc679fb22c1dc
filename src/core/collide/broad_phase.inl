// Telling quickly which paths can meet nothing.

/// A vector of balls on straight paths, and the boxes round them.
struct Ways {
    Vector from;
    Vector to;
    Real radius;
    Vector low;
    Vector high;
    Real reach; ///< The radius, with a margin for rounding. The boxes have it too.

    MOTES_INLINE Ways(const Vector& start, const Vector& end, Real ball)
        : from{start.x, start.y, start.z}, to{end.x, end.y, end.z}, radius(ball),
          low(least(start, end)), high(greatest(start, end)), reach(ball) {
        const Real extent =
            max(max(high.x, max(high.y, high.z)), 0.0F - min(low.x, min(low.y, low.z)));
        reach = radius + (extent + radius) * slab_share;
        low = low - Vector{reach, reach, reach};
        high = high + Vector{reach, reach, reach};
    }
};

/// Those that may meet the slabs' body.
MOTES_INLINE Mask is_near(const BoundingSlabs& bounds, const Ways& ways, bool flat) {
    const auto& [x, y, z] = bounds.slabs;
    if (bounds.count == 1) {
        const Vector normal = spread(x.normal);
        return min(dot(ways.from, normal), dot(ways.to, normal)) - ways.reach <= x.high;
    }
    if (bounds.is_box && !bounds.hollow) {
        const Vector gap{gap_between(x.low, x.high, ways.low.x, ways.high.x),
                         gap_between(y.low, y.high, ways.low.y, ways.high.y),
                         flat ? Real(0.0F) : gap_between(z.low, z.high, ways.low.z, ways.high.z)};
        return dot(gap, gap) <= bounds.rounding * bounds.rounding;
    }
    Mask overlaps = mask_of(every_lane);
    Mask is_within = overlaps;
    for (std::size_t i = 0; i < std::min<std::size_t>(bounds.count, flat ? 2 : 3); ++i) {
        const BoundingSlabs::Slab& slab = bounds.slabs[i];
        const Real first = dot(ways.from, spread(slab.normal));
        const Real last = dot(ways.to, spread(slab.normal));
        const Real low = min(first, last) - ways.reach;
        const Real high = max(first, last) + ways.reach;
        overlaps = overlaps && low <= slab.high && high >= slab.low;
        is_within = is_within && low > slab.low && high < slab.high;
    }
    return bounds.hollow ? !is_within : overlaps;
}

/// Those of a batch's first `count` that may be near an item of the BVH. `ways_at(i)` gives a
/// vector of them.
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

/// The paths of a chunk, a vector at a time.
class ChunkWays {
public:
    MOTES_INLINE explicit ChunkWays(const PathOperands& operands)
        : from_(operands, swept_path::from), to_(operands, swept_path::to),
          radius_(operands.in[swept_path::reach]) {}

    [[nodiscard]] MOTES_INLINE Ways at(std::size_t i) const {
        return {from_.at(i), to_.at(i), load(vector_at(radius_, i))};
    }

private:
    VectorInput from_;
    VectorInput to_;
    Memory::Varying radius_;
};

MOTES_INLINE std::uint32_t lanes_at(const RowSet& rows, std::size_t i) {
    return lanes_at(rows.words[i / batch_size], i % batch_size);
}

inline Bounds path_bounds(const PathOperands& operands, const RowSet& rows) {
    constexpr float far = std::numeric_limits<float>::infinity();
    const ChunkWays paths(operands);
    Vector low{far, far, far};
    Vector high{-far, -far, -far};
    for (std::size_t i = rows.extent.first / lanes * lanes; i < rows.extent.end; i += lanes) {
        const Ways ways = paths.at(i);
        const Mask is_path = mask_of(lanes_at(rows, i));
        low = select(is_path, least(ways.low, low), low);
        high = select(is_path, greatest(ways.high, high), high);
    }
    low = low * -1.0F;
    return {{-greatest_lane(low.x), -greatest_lane(low.y), -greatest_lane(low.z)},
            {greatest_lane(high.x), greatest_lane(high.y), greatest_lane(high.z)}};
}

inline void keep_occupied(const PathOperands& operands, const OccupancyGrid::Cells& grid,
                          RowSet& rows) {
    const ChunkWays paths(operands);
    for (std::size_t word = rows.extent.first / batch_size; word * batch_size < rows.extent.end;
         ++word) {
        const auto ways = [&](std::size_t i) { return paths.at(word * batch_size + i); };
        rows.words[word] &=
            near_occupied(grid, static_cast<std::size_t>(std::bit_width(rows.words[word])), ways);
    }
}

inline Pick* broad_phase(const PathOperands& operands, const RowSet& rows, const RowSet& taken,
                         std::span<const Obstacle> obstacles, bool flat, Pick* next) {
    const ChunkWays paths(operands);
    std::uint32_t count = next->first;
    for (std::size_t i = rows.extent.first / lanes * lanes; i < rows.extent.end; i += lanes) {
        Mask near = mask_of(0);
        if (!obstacles.empty()) {
            const Ways ways = paths.at(i);
            for (const Obstacle& obstacle : obstacles)
                near = near || is_near(obstacle.body->slabs, ways, flat);
        }
        const std::uint32_t chosen = (bits_of(near) & lanes_at(rows, i)) | lanes_at(taken, i);
        *next = {static_cast<std::uint16_t>(i), static_cast<std::uint16_t>(chosen), count};
        next += chosen != 0 ? 1 : 0;
        count += static_cast<std::uint32_t>(std::popcount(chosen));
    }
    next->first = count;
    return next;
}
