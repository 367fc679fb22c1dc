// Finding the balls that overlap.

/// The radius, or -1 for a ball that touches nothing.
MOTES_INLINE Real sound_radius(const Balls& balls, std::size_t i) {
    const Real radius = load(balls.radius + i);
    Real taint = load(balls.position[0] + i) * 0.0F + load(balls.position[1] + i) * 0.0F;
    if (balls.position[2] != nullptr) taint = taint + load(balls.position[2] + i) * 0.0F;
    return select(radius >= taint && mask_of(first_lanes(balls.count - i)), radius, -1.0F);
}

inline float largest_radius(const Balls& balls, float bound) {
    Real largest = -1.0F;
    for (std::size_t i = 0; i < balls.count; i += lanes) {
        const Real radius = sound_radius(balls, i);
        largest = max(largest, select(radius <= bound, radius, -1.0F));
    }
    std::array<float, lanes> each{};
    store(largest, each.data());
    return *std::ranges::max_element(each);
}

/// Counts cells from an origin that does not matter.
MOTES_INLINE Bits cell_along(const float* coordinates, float cells_per_unit) {
    const Real cells = min(max(load(coordinates) * cells_per_unit, -0x1p21F), 0x1p21F);
    return to_bits(floor(cells) + 0x1.8p23F);
}

inline void find_bins(const Balls& balls, const Lattice& lattice, bool by_size,
                      std::uint32_t* bins) {
    const auto [x, y, z] = balls.position;
    const Lattice grid = lattice;
    for (std::size_t i = 0; i < balls.count; i += lanes) {
        Bits sum = cell_along(x + i, grid.cells_per_unit) +
                   cell_along(y + i, grid.cells_per_unit) * grid.stride_y;
        if (z != nullptr) sum = sum + cell_along(z + i, grid.cells_per_unit) * grid.stride_z;
        Real bin = from_bits(sum & grid.mask);
        if (by_size) {
            const Real radius = sound_radius(balls, i);
            bin = select(radius > grid.smallest, bin, from_bits(grid.small_bin()));
            bin =
                select(radius >= 0.0F && radius <= grid.largest, bin, from_bits(grid.spare_bin()));
        }
        store_bits(bin, bins + i);
    }
}

template <bool flat>
struct Seeker {
    Vector centre;
    Real radius;
    std::uint32_t index;

    /// A bit for each of a vector of members from `begin` that it overlaps.
    [[nodiscard]] MOTES_INLINE std::uint32_t glance(const Balls& members, std::size_t begin) const {
        const Real dx = load(members.position[0] + begin) - centre.x;
        const Real dy = load(members.position[1] + begin) - centre.y;
        Real square = dx * dx + dy * dy;
        if constexpr (!flat) {
            const Real dz = load(members.position[2] + begin) - centre.z;
            square = square + dz * dz;
        }
        const Real reach = load(members.radius + begin) + radius;
        return bits_of(square < reach * reach);
    }

    /// Lists those that it overlaps in a row of any length. `first` is where its own list starts.
    MOTES_INLINE Touching* look(const Balls& members, std::uint32_t begin, std::uint32_t end,
                                const Touching* first, Touching* out) const {
        end = std::min(end, begin + most_candidates);
        for (std::size_t contacts = 0; begin < end; begin += lanes) {
            for (; first != out; ++first) contacts += std::popcount(first->bits);
            if (contacts >= limits::contacts) break;
            const std::uint32_t bits = glance(members, begin) & first_lanes(end - begin);
            if (bits != 0) *out++ = {index, begin, bits};
        }
        return out;
    }
};

template <bool flat>
MOTES_INLINE Seeker<flat> seeker_at(const Balls& balls, std::uint32_t i) {
    return {{balls.position[0][i], balls.position[1][i], flat ? 0.0F : balls.position[2][i]},
            balls.radius[i],
            i};
}

/// The first vector of each row in which a few seekers look. Glancing and listing are two loops, so
/// that no glance waits to learn where the list ends.
template <bool flat, bool among_themselves>
class Glances {
    static constexpr std::size_t other_rows = row_count(flat, among_themselves);
    static constexpr std::size_t rows = other_rows + (among_themselves ? 1 : 0);

public:
    static constexpr std::size_t most_seekers = 64 / rows;

    MOTES_INLINE Glances(const Scan& scan, std::uint32_t first, std::uint32_t end)
        : scan_(scan), first_(first) {
        const Balls members = scan.members;
        const Balls seekers = among_themselves ? members : scan.seekers;
        const std::uint32_t* const cells = scan.cells;
        const std::uint32_t* const starts = scan.starts;
        const std::uint32_t mask = scan.mask;
        Chosen worth = 0;
        Glance* next = glances_.data() + (end - first) * rows;
        for (std::uint32_t i = end; i-- > first;) {
            const Seeker<flat> seeker = seeker_at<flat>(seekers, i);
            const std::uint32_t cell = cells[i];
            for (std::size_t row = other_rows; row-- > 0;) {
                const std::uint32_t* three = starts + ((cell + scan.rows[row]) & mask);
                worth = worth * 2 + take(seeker, members, three[0], three[3], *--next);
            }
            if (among_themselves)
                worth = worth * 2 + take(seeker, members, i + 1, starts[cell + 2], *--next);
        }
        worth_ = worth;
    }

    /// Stops before the first seeker that finds `out` past `full`, and then makes that the `end`.
    MOTES_INLINE Touching* list(Touching* out, const Touching* full, std::uint32_t& end) const {
        const Touching* own = out;
        std::uint32_t last = ~0U;
        for (Chosen left = worth_; left != 0; left &= left - 1) {
            const auto at = static_cast<std::size_t>(std::countr_zero(left));
            const auto seeker = static_cast<std::uint32_t>(first_ + at / rows);
            own = seeker == last ? own : out;
            last = seeker;
            if (own >= full) {
                end = seeker;
                break;
            }
            const auto [begin, count, bits] = glances_[at];
            if (count <= lanes) [[likely]] {
                *out++ = {seeker, begin, bits};
            } else {
                out = seeker_at<flat>(scan_.seekers, seeker)
                          .look(scan_.members, begin, begin + count, own, out);
            }
        }
        return out;
    }

private:
    struct Glance {
        std::uint32_t begin;
        std::uint32_t count;
        std::uint32_t bits; ///< Only if the row fits a vector.
    };

    /// 1 if the row may have something to list, or else 0.
    MOTES_INLINE static Chosen take(const Seeker<flat>& seeker, const Balls& members,
                                    std::uint32_t begin, std::uint32_t end, Glance& glance) {
        const std::uint32_t count = end - begin;
        // The bit past the lanes marks a row that is longer.
        const std::uint32_t within = (1U << std::min<std::uint32_t>(count, lanes + 1)) - 1;
        const std::uint32_t bits = (seeker.glance(members, begin) | 1U << lanes) & within;
        glance.begin = begin;
        glance.count = count;
        glance.bits = bits;
        return bits != 0 ? 1 : 0;
    }

    const Scan& scan_;
    std::uint32_t first_;
    Chosen worth_ = 0;
    std::array<Glance, most_seekers * rows> glances_;
};

template <bool flat, bool among_themselves>
std::size_t scan_in(const Scan& scan, std::size_t& next, std::span<Touching> found) {
    using Some = Glances<flat, among_themselves>;
    Touching* out = found.data();
    const Touching* const full = &found[found.size() - most_touchings];
    while (next < scan.seekers.count && out < full) {
        auto end =
            static_cast<std::uint32_t>(std::min(next + Some::most_seekers, scan.seekers.count));
        out = Some(scan, static_cast<std::uint32_t>(next), end).list(out, full, end);
        next = end;
    }
    return static_cast<std::size_t>(out - found.data());
}

inline std::size_t scan(const Scan& what, std::size_t& next, std::span<Touching> found) {
    if (what.members.position[2] == nullptr) {
        return (what.among_themselves ? scan_in<true, true> : scan_in<true, false>)(what, next,
                                                                                    found);
    }
    return (what.among_themselves ? scan_in<false, true> : scan_in<false, false>)(what, next,
                                                                                  found);
}
