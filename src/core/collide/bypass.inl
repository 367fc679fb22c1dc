// Paths that meet nothing.

/// A vector input of the paths, with its addresses at hand.
class VectorInput {
public:
    MOTES_INLINE VectorInput(const SweptPaths& paths, std::size_t input)
        : x_(paths.in[input]), y_(paths.in[input + 1]), z_(paths.in[input + 2]) {}

    [[nodiscard]] MOTES_INLINE Vector at(std::size_t i) const {
        return {number_at(x_, i), number_at(y_, i), number_at(z_, i)};
    }

private:
    Numbers x_;
    Numbers y_;
    Numbers z_;
};

inline void broad_phase(const SweptPaths& paths, const Scene& scene, Chosen* near) {
    const VectorInput from(paths, swept_path::from);
    const VectorInput to(paths, swept_path::to);
    const Numbers radius = paths.in[swept_path::reach];
    for (std::size_t first = 0; first < paths.count; first += batch_size) {
        const std::size_t size = std::min(batch_size, paths.count - first);
        const auto ways = [&](std::size_t i) {
            return Ways{from.at(first + i), to.at(first + i), number_at(radius, first + i)};
        };
        Chosen met = scene.occupancy != nullptr ? near_occupied(*scene.occupancy, size, ways) : 0;
        for (const BoundingSlabs& bounds : scene.bounding_slabs)
            met |= near_slabs(bounds, size, ways);
        *near++ = met & paths.rows[first / batch_size];
    }
}

// Most often a path ends in the very arrays that it has been moved in.
inline void bypass(const SweptPaths& paths, std::size_t first, std::size_t end) {
    const VectorInput to(paths, swept_path::to);
    const VectorInput velocity(paths, swept_path::to_velocity);
    const Numbers steps = paths.in[swept_path::steps];
    const Memory::Varying touched = paths.out[path_end::touched];
    const Memory::Varying steps_taken = paths.out[path_end::steps];
    const bool stays = std::ranges::equal(std::span(paths.in).subspan(swept_path::to, 6),
                                          std::span(paths.out).first(6), {}, &Numbers::each);
    for (std::size_t i = first; i < end; i += lanes) {
        const std::uint32_t rows = lanes_at(paths.rows[i / batch_size], i % batch_size);
        if (stays) {
            store_lanes(rows, number_at(steps, i), steps_taken.row(i));
            store_lanes(rows, 0.0F, touched.row(i));
        } else {
            put_path_end(paths.out, i, rows, {to.at(i), velocity.at(i), 0.0F, number_at(steps, i)});
        }
    }
}
