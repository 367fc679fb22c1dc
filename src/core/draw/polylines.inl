// The kernels that lay ribbons and trails in a `PointGrid`. It has no guard, as kernels.inl.

MOTES_INLINE Real finite_or_zero(Real x) {
    return if_less_equal(abs(x), std::numeric_limits<float>::max(), x, 0.0F);
}

/// The first so many lanes.
MOTES_INLINE Mask first_lanes(std::size_t count) {
    return mask_of((1U << std::min(count, lanes)) - 1);
}

MOTES_INLINE Vector load_vector(const float* x, std::size_t stride) {
    return {load(x), load(x + stride), load(x + 2 * stride)};
}

MOTES_INLINE void store_vector(const Vector& value, float* x, std::size_t stride) {
    store(value.x, x);
    store(value.y, x + stride);
    store(value.z, x + 2 * stride);
}

/// The control points of the columns in the lanes.
struct ControlLanes {
    const float* const* arrays;
    std::size_t column;

    [[nodiscard]] MOTES_INLINE Real operator[](std::size_t array) const {
        return load(arrays[array] + column);
    }
    [[nodiscard]] MOTES_INLINE Vector vector(std::size_t array) const {
        return {(*this)[array], (*this)[array + 1], (*this)[array + 2]};
    }
};

MOTES_INLINE Mask is_near(const Vector& place) {
    return abs(place.x) + abs(place.y) + abs(place.z) < farthest_point;
}

/// Copies a vector of each array, whose other lanes stay as they are.
template <bool finite>
MOTES_INLINE void copy_lanes(std::span<const ArrayCopy> arrays, Move move) {
    const auto value = [&](const float* from) {
        return finite ? finite_or_zero(load(from + move.from)) : load(from + move.from);
    };
    if (move.count >= lanes) {
        for (const auto [from, to] : arrays) store(value(from), to + move.to);
        return;
    }
    const Mask moved = first_lanes(move.count);
    for (const auto [from, to] : arrays)
        store(select(moved, value(from), load(to + move.to)), to + move.to);
}

inline void copy_arrays(std::span<const Move> moves, std::span<const ArrayCopy> arrays,
                        std::size_t finite) {
    for (const auto [from, to, count] : moves) {
        for (std::size_t i = 0; i < count; i += lanes) {
            copy_lanes<true>(arrays.first(finite), {from + i, to + i, count - i});
            copy_lanes<false>(arrays.subspan(finite), {from + i, to + i, count - i});
        }
    }
}

inline std::size_t find_breaks(const float* const* controls, std::size_t count,
                               std::uint32_t* breaks) {
    std::size_t found = 0;
    for (std::size_t i = 1; i < count; i += lanes) {
        const ControlLanes own{controls, i};
        const ControlLanes before{controls, i - 1};
        const Bits differs =
            to_bits(own[control_point::strand]) ^ to_bits(before[control_point::strand]);
        const Real folded = to_real((differs & 0xffffU) + shift_right<16>(differs));
        const Mask joins = equal(folded, 0.0F) && is_near(own.vector(control_point::position)) &&
                           is_near(before.vector(control_point::position));
        const std::uint32_t bits = bits_of(!joins && first_lanes(count - i));
        list_bits(bits, static_cast<std::uint32_t>(i), breaks + found);
        found += std::popcount(bits);
    }
    return found;
}

inline void lay_ribbons(const PointGrid& given, std::span<const std::size_t> ends) {
    const PointGrid grid = given;
    float* const segments = grid[point::segment];
    float* const distances = grid[point::distance];
    for (std::size_t i = 0; i < grid.columns; i += lanes) {
        const Vector here = ControlLanes{grid.controls, i}.vector(control_point::position);
        const Vector newer = ControlLanes{grid.controls, i + 1}.vector(control_point::position);
        store_vector(here, grid[point::position] + i, grid.stride);
        store(length(newer - here), segments + i + 1);
    }
    std::size_t tail = 0;
    for (const std::size_t end : ends) {
        float sum = 0;
        for (std::size_t i = end - 1; i > tail; --i)
            distances[i] = std::exchange(sum, sum + segments[i]);
        distances[tail] = sum;
        std::fill(segments + tail, segments + (sum > 0 ? tail + 1 : end), no_segment);
        tail = end;
    }
    std::fill_n(segments + grid.columns, block_rows + 1, no_segment);
    tail = 0;
    for (const std::size_t end : ends) {
        const Real whole = std::max(distances[tail], std::numeric_limits<float>::min());
        for (std::size_t i = std::exchange(tail, end); i < end; i += lanes)
            store(load(distances + i) / whole, grid[point::along] + i);
    }
}

/// Lays a polyline in each lane, a row at a time from its head.
class ColumnWriter {
public:
    MOTES_INLINE ColumnWriter(const PointGrid& grid, std::size_t column, const Vector& head)
        : grid_(grid), head_(grid.arrays + column), row_(head_), last_(head) {
        store(no_segment, head_ + point::segment * grid_.stride - grid_.row_stride);
        store_point();
    }

    [[nodiscard]] MOTES_INLINE const Vector& last() const { return last_; }

    /// Those that do not go on repeat their last points.
    MOTES_INLINE void add(const Vector& place, Mask goes_on) {
        const Real segment = length(place - last_);
        store(select(goes_on, segment, no_segment), row_ + point::segment * grid_.stride);
        length_ = select(goes_on, length_ + segment, length_);
        last_ = select(goes_on, place, last_);
        row_ += grid_.row_stride;
        store_point();
    }

    /// Follows the last `add`. A line that is not shown, or that has no length, has no segments.
    MOTES_INLINE void finish(Mask is_shown) const {
        store(no_segment, row_ + point::segment * grid_.stride);
        is_shown = is_shown && length_ > 0.0F;
        const Real whole = select(is_shown, length_, 1.0F);
        for (float* row = head_; row <= row_; row += grid_.row_stride) {
            float* const segment = row + point::segment * grid_.stride;
            store(load(row + point::distance * grid_.stride) / whole,
                  row + point::along * grid_.stride);
            if (!all(is_shown)) store(select(is_shown, load(segment), no_segment), segment);
        }
    }

private:
    MOTES_INLINE void store_point() const {
        store_vector(last_, row_, grid_.stride);
        store(length_, row_ + point::distance * grid_.stride);
    }

    PointGrid grid_;
    float* head_;
    float* row_;
    Vector last_;
    Real length_ = 0.0F;
};

inline std::size_t lay_trails(const PointGrid& given) {
    const PointGrid grid = given;
    std::size_t segments = 0;
    for (std::size_t column = 0; column < grid.columns; column += lanes) {
        const ControlLanes own{grid.controls, column};
        const Real latest = own[control_point::latest];
        const Real period = own[control_point::period];
        Real newer_age = own[control_point::age];
        const Real tail_age = max(0.0F, newer_age - own[control_point::reach]);
        ColumnWriter trail(grid, column, own.vector(control_point::position));
        Mask going = first_lanes(grid.columns - column) && is_near(trail.last()) &&
                     own[control_point::shading + strip_point::width] > 0.0F;
        for (std::size_t k = 0; k + 1 < grid.rows; ++k) {
            const Real age = max(0.0F, latest - static_cast<float>(k) * period);
            Vector place = own.vector(control_point::places + 3 * k);
            // The last place is pulled in to where the particle was exactly as long ago as its
            // trail reaches, so that the tail moves smoothly.
            if (any(age < tail_age)) {
                const Real share = (newer_age - tail_age) / (newer_age - age);
                place =
                    select(age < tail_age, trail.last() + (place - trail.last()) * share, place);
            }
            going = going && newer_age > tail_age && is_near(place);
            trail.add(place, going);
            segments = std::max(segments, any(going) ? k + 1 : 0);
            newer_age = age;
        }
        trail.finish(first_lanes(lanes));
    }
    return segments + 1;
}
