// Telling quickly which paths can meet nothing.

/// A vector of balls on straight paths.
struct Ways {
    Vector from;
    Vector to;
    Real radius;
};

MOTES_INLINE Mask keeps_clear(const Fence& fence, const Ways& ways) {
    const Real reach =
        ways.radius + (max(magnitude(ways.from), magnitude(ways.to)) + ways.radius) * fence_share;
    Mask apart = Real(1.0F) < 0.0F; // None yet.
    Mask within = !apart;
    for (const Fence::Slab& slab : std::span(fence.slabs).first(fence.count)) {
        const Real first = dot(ways.from, spread(slab.normal));
        const Real last = dot(ways.to, spread(slab.normal));
        const Real low = min(first, last) - reach;
        const Real high = max(first, last) + reach;
        apart = apart || low > slab.high || high < slab.low;
        within = within && low > slab.low && high < slab.high;
    }
    return fence.hollow ? within : apart;
}

/// Asks a sieve about a batch of paths: first a vector at a time, and then for all their bits.
class Sifting {
public:
    MOTES_INLINE explicit Sifting(const Sieve::Grid& grid) : grid_(grid) {}

    MOTES_INLINE void put_ways(std::size_t i, const Ways& ways) {
        const Vector twice = ways.from + ways.to;
        // Adding 2^23 leaves the index in the lowest bits.
        const Real cell = (cell_along(twice.x, &Vec3::x) + 0x1p23F) +
                          (cell_along(twice.y, &Vec3::y) * grid_.stride.y +
                           cell_along(twice.z, &Vec3::z) * grid_.stride.z);
        const Mask is_long = magnitude(ways.to - ways.from) + ways.radius * 2.0F > grid_.dilation;
        const Real index = select(is_long, Sieve::full_cell + 0x1p23F, cell);
        store_bits(from_bits(to_bits(index) & 0x7fffffU), &cells_[i]);
    }

    /// Those of the first `count` that may be near an item of the tree.
    [[nodiscard]] MOTES_INLINE Chosen near(std::size_t count) const {
        Chosen near = 0;
        for (std::size_t i = 0; i < count; i += lanes) {
            std::uint32_t bits = 0;
            for (std::size_t lane = lanes; lane-- > 0;) {
                const std::uint32_t cell = cells_[i + lane];
                bits =
                    bits * 2 + static_cast<std::uint32_t>(grid_.bits[cell / 64] >> cell % 64 & 1U);
            }
            near |= Chosen{bits} << i;
        }
        return near;
    }

private:
    [[nodiscard]] MOTES_INLINE Real cell_along(Real twice, float Vec3::* axis) const {
        const Real cells = (twice - 2 * grid_.origin.*axis) * (grid_.cells_per_unit.*axis / 2);
        return floor(min(max(cells, 0.0F), grid_.last_cell.*axis));
    }

    Sieve::Grid grid_;
    std::array<std::uint32_t, batch_size> cells_;
};
