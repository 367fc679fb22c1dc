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

    /// Lists those that it overlaps among a vector of members from `begin`, up to `end`.
    MOTES_INLINE Touching* glance(const Balls& members, std::uint32_t begin, std::uint32_t end,
                                  Touching* out) const {
        const Real dx = load(members.position[0] + begin) - centre.x;
        const Real dy = load(members.position[1] + begin) - centre.y;
        Real square = dx * dx + dy * dy;
        if constexpr (!flat) {
            const Real dz = load(members.position[2] + begin) - centre.z;
            square = square + dz * dz;
        }
        const Real reach = load(members.radius + begin) + radius;
        const std::uint32_t bits = bits_of(square < reach * reach) & first_lanes(end - begin);
        *out = {index, begin, bits};
        return out + (bits != 0 ? 1 : 0);
    }

    /// Likewise for a whole row. `first` is where its own list starts.
    MOTES_INLINE Touching* look(const Balls& members, std::uint32_t begin, std::uint32_t end,
                                const Touching* first, Touching* out) const {
        if (end - begin <= lanes) [[likely]]
            return glance(members, begin, end, out);
        end = std::min(end, begin + most_candidates);
        for (std::size_t contacts = 0; begin < end; begin += lanes) {
            for (; first != out; ++first) contacts += std::popcount(first->bits);
            if (contacts >= limits::contacts) break;
            out = glance(members, begin, end, out);
        }
        return out;
    }
};

template <bool flat, bool among_themselves>
std::size_t scan_in(const Scan& scan, std::size_t& next, std::span<Touching> found) {
    const Balls members = scan.members;
    const Balls seekers = among_themselves ? members : scan.seekers;
    const std::uint32_t* const cells = scan.cells;
    const std::uint32_t* const starts = scan.starts;
    const std::uint32_t mask = scan.mask;
    std::array<std::uint32_t, row_count(flat, among_themselves)> rows;
    std::copy_n(scan.rows.begin(), rows.size(), rows.begin());

    Touching* out = found.data();
    const Touching* const full = &found[found.size() - most_touchings];
    auto i = static_cast<std::uint32_t>(next);
    for (const std::size_t end = scan.seekers.count; i < end && out < full; ++i) {
        const Seeker<flat> seeker{
            {seekers.position[0][i], seekers.position[1][i], flat ? 0.0F : seekers.position[2][i]},
            seekers.radius[i],
            i};
        const std::uint32_t cell = cells[i];
        const Touching* const first = out;
        if (among_themselves) out = seeker.look(members, i + 1, starts[cell + 2], first, out);
        for (const std::uint32_t row : rows) {
            const std::uint32_t* three = starts + ((cell + row) & mask);
            out = seeker.look(members, three[0], three[3], first, out);
        }
    }
    next = i;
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
