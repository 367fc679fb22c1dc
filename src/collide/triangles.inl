// Trying a different triangle in each lane.

class Triangles {
public:
    std::uint32_t dealt = 0; ///< The lanes that have one.

    /// One with no area is left out.
    MOTES_INLINE void set(std::size_t lane, const Surface& surface, std::uint32_t index) {
        const Triangle triangle = surface.triangle(index);
        std::size_t part = 0;
        for (const Vec3& v :
             {triangle.corners[0], triangle.corners[1], triangle.corners[2], triangle.normal}) {
            for (const float number : {v.x, v.y, v.z}) parts_[part++][lane] = number;
        }
        parts_[part][lane] = static_cast<float>(index);
        dealt |= triangle.normal != Vec3{} ? 1U << lane : 0;
    }

    [[nodiscard]] MOTES_INLINE Facet facet(Real front) const {
        return {{vector(0), vector(3), vector(6)}, vector(9), front};
    }

    [[nodiscard]] MOTES_INLINE Real indices() const { return load(parts_[12].data()); }

private:
    [[nodiscard]] MOTES_INLINE Vector vector(std::size_t first) const {
        return {load(parts_[first].data()), load(parts_[first + 1].data()),
                load(parts_[first + 2].data())};
    }

    std::array<std::array<float, lanes>, 13> parts_{};
};

/// The triangles that a search has found for each lane.
class Candidates {
public:
    MOTES_INLINE Candidates(const Surface& surface, std::span<const Visit> items)
        : surface_(surface), items_(items) {
        const std::size_t each = surface.triangles_per_item();
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::uint32_t lane = items[i].probe();
            if ((left_ >> lane & 1U) == 0) next_[lane] = i * each;
            end_[lane] = (i + 1) * each;
            left_ |= 1U << lane;
        }
    }

    /// Gives each lane its next one. False if none has any left.
    MOTES_INLINE bool deal(Triangles& triangles) {
        const bool in_pairs = surface_.triangles_per_item() == 2;
        const std::uint32_t waiting = left_;
        triangles.dealt = 0;
        for (std::uint32_t bits = waiting; bits != 0; bits &= bits - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
            const std::size_t next = next_[lane]++;
            triangles.set(lane, surface_,
                          in_pairs ? items_[next / 2].index() * 2 + (next % 2 != 0 ? 1U : 0U)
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
