// Trying a different triangle in each lane.

class Triangles {
public:
    std::uint32_t dealt = 0; ///< The lanes that have one.

    MOTES_INLINE explicit Triangles(const Placed& body) : body_(body) {}

    /// One with no area is left out.
    MOTES_INLINE void set(std::size_t lane, std::uint32_t index) {
        const Triangle triangle = body_.solid.surface->triangle(index, body_.origin);
        std::size_t part = 0;
        for (const Vec3& v : {triangle.corners[0], triangle.corners[1], triangle.corners[2],
                              triangle.normal, triangle.sides}) {
            for (const float number : {v.x, v.y, v.z}) parts_[part++][lane] = number;
        }
        parts_[part++][lane] = triangle.offset;
        parts_[part][lane] = static_cast<float>(index);
        dealt |= triangle.normal != Vec3{} ? 1U << lane : 0;
    }

    [[nodiscard]] MOTES_INLINE Facet facet(Real front) const {
        return facet_of(body_, {vector(0), vector(3), vector(6)}, vector(12), vector(9),
                        load(parts_[15].data()), front);
    }

    [[nodiscard]] MOTES_INLINE Real indices() const { return load(parts_[16].data()); }

private:
    [[nodiscard]] MOTES_INLINE Vector vector(std::size_t first) const {
        return {load(parts_[first].data()), load(parts_[first + 1].data()),
                load(parts_[first + 2].data())};
    }

    const Placed& body_;
    std::array<std::array<float, lanes>, 17> parts_{};
};

MOTES_INLINE Bits terrain_cell(const Row& coordinate, float spacing, std::uint32_t samples) {
    const Real cells = max(get(coordinate, 0) * (1 / spacing), 0.0F);
    return to_bits(floor(min(cells, static_cast<float>(samples - 2))) + 0x1p23F) & 0x7fffffU;
}

/// In place of a search of a terrain's BVH, for probes that stand still and are no wider than a
/// cell: of the four cells that each may overlap, those that rise high enough.
inline std::span<const Visit> cells_reached(const Surface& terrain, const Probes& probes,
                                            std::uint32_t chosen, Array<Visit>& found) {
    const Terrain& field = terrain.field();
    std::array<std::array<std::uint32_t, lanes>, 4> cells;
    std::size_t corner = 0;
    for (const Row* z : {&probes.low.z, &probes.high.z}) {
        const Bits row = terrain_cell(*z, field.spacing_z, field.rows) * (field.columns - 1);
        for (const Row* x : {&probes.low.x, &probes.high.x})
            store_bits(from_bits(row + terrain_cell(*x, field.spacing_x, field.columns)),
                       cells[corner++].data());
    }
    if (found.size() < 4 * lanes) found.resize(4 * lanes);
    const float* peaks = terrain.peaks().data();
    Visit* next = found.data();
    for (; chosen != 0; chosen &= chosen - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(chosen));
        const float least = probes.low.y[lane];
        const std::array four{cells[0][lane], cells[1][lane], cells[2][lane], cells[3][lane]};
        if (std::max(std::max(peaks[four[0]], peaks[four[1]]),
                     std::max(peaks[four[2]], peaks[four[3]])) < least)
            continue;
        // Those that differ come in rising order.
        std::uint32_t unseen = 0;
        for (const std::uint32_t cell : four) {
            *next = {lane << Visit::index_bits | cell};
            next += cell >= unseen && peaks[cell] >= least ? 1 : 0;
            unseen = std::max(unseen, cell + 1);
        }
    }
    return {found.data(), next};
}

/// The triangles that a search has found for each lane.
class TriangleCandidates {
public:
    MOTES_INLINE TriangleCandidates(const Surface& surface, std::span<const Visit> items)
        : surface_(surface), items_(items) {
        const std::size_t each = surface.triangles_per_item();
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::uint32_t lane = items[i].probe();
            if ((left_ >> lane & 1U) == 0) next_[lane] = i * each;
            end_[lane] = (i + 1) * each;
            left_ |= 1U << lane;
        }
    }

    [[nodiscard]] std::uint32_t lanes_left() const { return left_; }

    /// Gives each lane its next one. False if none has any left.
    MOTES_INLINE bool deal(Triangles& triangles) {
        const bool in_pairs = surface_.triangles_per_item() == 2;
        const std::uint32_t waiting = left_;
        triangles.dealt = 0;
        for (std::uint32_t bits = waiting; bits != 0; bits &= bits - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
            const std::size_t next = next_[lane]++;
            triangles.set(lane, in_pairs ? items_[next / 2].index() * 2 + (next % 2 != 0 ? 1U : 0U)
                                         : items_[next].index());
            left_ &= ~(next_[lane] == end_[lane] ? 1U << lane : 0);
        }
        return waiting != 0;
    }

private:
    const Surface& surface_;
    std::span<const Visit> items_;
    std::array<std::size_t, lanes> next_{};
    std::array<std::size_t, lanes> end_{};
    std::uint32_t left_ = 0; ///< The lanes that have more.
};
