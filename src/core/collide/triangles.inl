// Trying a different triangle in each lane.

class Triangles {
public:
    std::uint32_t dealt = 0; ///< The lanes that have one.

    MOTES_INLINE explicit Triangles(const Placed& body) : body_(body) {}

    MOTES_INLINE void set(std::size_t lane, std::uint32_t index) {
        const std::array<Vec3, 3> corners = body_.solid.surface->corners(index);
        for (std::size_t i = 0; i < 3; ++i) corners_[i].set(lane, corners[i]);
        indices_[lane] = static_cast<float>(index);
        dealt |= 1U << lane;
    }

    /// Those that have no area are no longer dealt after this.
    [[nodiscard]] MOTES_INLINE Facet facet(Real front) {
        find_planes();
        const Vector normal = normals_.all();
        dealt &= bits_of(magnitude(normal) > 0.0F);
        return facet_of(body_, {corners_[0].all(), corners_[1].all(), corners_[2].all()},
                        sides_.all(), normal, get(offsets_, 0), front);
    }

    [[nodiscard]] MOTES_INLINE Real indices() const { return get(indices_, 0); }

private:
    using Lanes = std::array<float, lanes>;

    struct Points {
        Lanes x{};
        Lanes y{};
        Lanes z{};

        [[nodiscard]] MOTES_INLINE Vector all() const { return {get(x, 0), get(y, 0), get(z, 0)}; }
        [[nodiscard]] MOTES_INLINE Vec3 at(std::size_t i) const { return {x[i], y[i], z[i]}; }

        MOTES_INLINE void set(std::size_t i, Vec3 point) {
            x[i] = point.x;
            y[i] = point.y;
            z[i] = point.z;
        }
    };

    HWY_NOINLINE void find_planes() {
        const Vec3d origin = body_.origin;
        for (std::size_t i = 0; i < lanes; ++i) {
            const Triangle triangle =
                triangle_of({corners_[0].at(i), corners_[1].at(i), corners_[2].at(i)}, origin);
            normals_.set(i, triangle.normal);
            sides_.set(i, triangle.sides);
            offsets_[i] = triangle.offset;
        }
    }

    std::array<Points, 3> corners_{};
    Points normals_{};
    Points sides_{};
    Lanes offsets_{};
    Lanes indices_{};
    const Placed& body_;
};

MOTES_INLINE auto terrain_cells(Real coordinate, float spacing, std::uint32_t samples) {
    const Real cell =
        floor(min(max(coordinate * (1 / spacing), 0.0F), static_cast<float>(samples - 2)));
    std::array<std::uint32_t, lanes> each;
    store_bits(from_bits(to_bits(cell + 0x1p23F) & 0x7fffffU), each.data());
    return each;
}

/// A ball that reaches over more than so many cells finds them sooner by the BVH.
inline constexpr float max_cells_in_reach = 8;

/// In place of a search of a terrain's BVH, for probes that stand still: the cells whose columns,
/// up to their peaks, are within reach.
inline std::span<const Visit> cells_reached(const Surface& terrain, const Probes& probes,
                                            std::uint32_t chosen, Array<Visit>& found) {
    const Terrain& field = terrain.field();
    const float across = field.spacing_x;
    const float along = field.spacing_z;
    const Real reach = get(probes.reach, 0);
    const auto first_x = terrain_cells(get(probes.low.x, 0) - reach, across, field.columns);
    const auto last_x = terrain_cells(get(probes.high.x, 0) + reach, across, field.columns);
    const auto first_z = terrain_cells(get(probes.low.z, 0) - reach, along, field.rows);
    const auto last_z = terrain_cells(get(probes.high.z, 0) + reach, along, field.rows);
    const float* peaks = terrain.peaks().data();
    const std::uint32_t stride = field.columns - 1;
    std::size_t count = 0;
    for (; chosen != 0; chosen &= chosen - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(chosen));
        const Vector low = spread(probes.low.get(lane));
        const Vector high = spread(probes.high.get(lane));
        const Real most = probes.reach[lane] * probes.reach[lane];
        const std::uint32_t end_x = last_x[lane] + 1;
        const std::uint32_t end_z = last_z[lane] + 1;
        Visit* const start = at_least(
            count + std::size_t{end_x - first_x[lane]} * (end_z - first_z[lane]) + block_rows,
            found);
        for (std::uint32_t x = first_x[lane]; x < end_x; x += lanes) {
            const Real column = lane_numbers() + static_cast<float>(x);
            const Real gap_x =
                gap_between(column * across, (column + 1.0F) * across, low.x, high.x);
            const std::uint32_t within = first_lanes(end_x - x);
            for (std::uint32_t z = first_z[lane]; z < end_z; ++z) {
                const Real row = static_cast<float>(z);
                const std::uint32_t cell = z * stride + x;
                const Vector gap{gap_x, max(low.y - load(peaks + cell), 0.0F),
                                 gap_between(row * along, (row + 1.0F) * along, low.z, high.z)};
                const std::uint32_t bits = bits_of(dot(gap, gap) <= most) & within;
                list_bits(bits, lane << Visit::index_bits | cell, start + count);
                count += static_cast<std::size_t>(std::popcount(bits));
            }
        }
    }
    return {found.data(), count};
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
