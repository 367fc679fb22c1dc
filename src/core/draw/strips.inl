// Turns the polylines of a `PointGrid` to a camera, as records. It has no guard, as kernels.inl.

/// Sets the sides of the segments at some points. Their older neighbours have theirs already, or
/// are in lower lanes.
MOTES_INLINE void set_sides(const PointGrid& grid, float* here, const Vector& normal) {
    float* const segments = here + point::segment * grid.stride;
    float* const sides = here + point::side * grid.stride;
    const Vector side =
        cross(normal, load_vector(here, grid.stride) - load_vector(here + grid.older, grid.stride));
    const Real squared = dot(side, side);
    const Mask goes_on = load(segments) >= 0.0F;
    const Mask has_side = goes_on && squared >= std::numeric_limits<float>::min() &&
                          squared <= std::numeric_limits<float>::max();
    store_vector(select(has_side, side * (1.0F / sqrt(squared)), Vector{0.0F, 0.0F, 0.0F}), sides,
                 grid.stride);
    for (std::uint32_t lacking = bits_of(goes_on && !has_side); lacking != 0;
         lacking &= lacking - 1) {
        const int lane = std::countr_zero(lacking);
        for (float* array : {segments, sides, sides + grid.stride, sides + 2 * grid.stride})
            array[lane] = array[lane + grid.older];
    }
}

inline void find_sides(const PointGrid& given, bool flat, Vec3 eye, float eye_w) {
    const PointGrid grid = given;
    for (std::size_t column = 0; column < grid.columns; column += lanes) {
        for (std::size_t row = grid.rows; row-- > 0;) {
            float* const here = grid.arrays + row * grid.row_stride + column;
            set_sides(grid, here,
                      flat ? ControlLanes{grid.controls, column}.vector(control_point::axis)
                           : Vector{eye.x, eye.y, eye.z} - load_vector(here, grid.stride) * eye_w);
        }
    }
}

/// The lengths of the segments on both sides of some points.
struct Neighbours {
    MOTES_INLINE Neighbours(const PointGrid& grid, const float* here)
        : older(load(here + point::segment * grid.stride)),
          newer(load(here + point::segment * grid.stride - grid.older)) {}

    [[nodiscard]] MOTES_INLINE Mask is_drawn() const { return max(older, newer) >= 0.0F; }
    [[nodiscard]] MOTES_INLINE Mask is_tail() const { return older < 0.0F && newer >= 0.0F; }
    [[nodiscard]] MOTES_INLINE Mask is_head() const { return newer < 0.0F && older >= 0.0F; }

    Real older;
    Real newer;
};

struct Joint {
    Vector across; ///< From one edge to the other where the older segment ends, for a width of 1.
    Mask is_square;
};

/// A mitre joins two segments, which keeps the strip's width. Where none fits, each ends square, so
/// that neither narrows or twists.
MOTES_INLINE Joint join(const PointGrid& grid, const float* here, const Neighbours& around,
                        Real width) {
    constexpr float gentle_bend = 0.5F; // Above this cosine a mitre is always short enough.
    const float* const sides = here + point::side * grid.stride;
    const Vector older = load_vector(sides, grid.stride);
    const Vector newer = select(around.newer >= 0.0F, load_vector(sides - grid.older, grid.stride),
                                Vector{0.0F, 0.0F, 0.0F});
    const Real cosine = dot(older, newer);
    const Real shorter = min(around.older, around.newer);
    const Mask cuts_too_far =
        width * width * (1.0F - cosine) > shorter * shorter * 4.0F * (1.0F + cosine);
    const Mask is_square =
        shorter >= 0.0F && cosine <= gentle_bend && (cosine <= -gentle_bend || cuts_too_far);
    return {select(is_square, older, (older + newer) * (1.0F / (1.0F + cosine))), is_square};
}

MOTES_INLINE Bits where(Mask mask, Bits then, Bits otherwise = 0U) {
    return to_bits(select(mask, from_bits(then), from_bits(otherwise)));
}

/// Two half floats that keep their signs. Neither is too large for one, or a NaN.
MOTES_INLINE Real signed_half_pair(Real low, Real high) {
    constexpr std::uint32_t sign = 0x80000000U;
    constexpr std::uint32_t zero = 0x38000000U - 0x1000U; // The exponents' bias, and rounding.
    const auto magnitude = [&](Real x) {
        return to_bits(max(abs(x), std::bit_cast<float>(zero))) + (0U - zero);
    };
    return from_bits((shift_right<13>(magnitude(low)) ^ shift_right<16>(to_bits(low) & sign)) ^
                     ((shift_left<3>(magnitude(high)) & 0xffff0000U) ^ (to_bits(high) & sign)));
}

/// Writes the strips of a vector of columns. It joins and counts them all first, so that each lane
/// has a place of its own for its next record, and then writes a row at a time from the tails.
template <Layout layout, bool has_sides>
class StripWriter {
public:
    MOTES_INLINE StripWriter(const PointGrid& grid, const Style& style, std::size_t column,
                             float* scratch)
        : grid_(grid), style_(style), own_{grid.controls, column}, places_(scratch),
          words_(has_vertices ? static_cast<std::uint32_t>(style.words())
                              : std::uint32_t{record_words}) {}

    /// Writes from the word `first` on, and gives `ends` the word after each lane's. Returns the
    /// last.
    MOTES_INLINE std::size_t write(float* records, std::size_t first, std::size_t* ends) {
        Bits sizes = 0U;
        for (std::size_t row = 0; row < grid_.rows; ++row) sizes = sizes + join_row(row);
        store(from_bits(sizes), places_);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto size = std::bit_cast<std::uint32_t>(places_[lane]);
            places_[lane] = std::bit_cast<float>(std::exchange(end_, end_ + size));
            ends[lane] = first + end_;
        }
        next_ = to_bits(load(places_));
        records_ = records + first;
        ahead_ = end_ + 64 * record_words;
        for (std::size_t row = grid_.rows; row-- > 0 && end_ != 0;) write_row(row);
        return first + end_;
    }

private:
    static constexpr bool has_vertices = layout == Layout::ribbon;

    [[nodiscard]] MOTES_INLINE std::uint32_t point_words() const {
        return has_vertices ? 2 * words_ : std::uint32_t{record_words};
    }

    [[nodiscard]] MOTES_INLINE const float* row_at(std::size_t row) const {
        return grid_.arrays + row * grid_.row_stride + own_.column;
    }

    /// A row's `across`, and then 1 where its joint is square.
    [[nodiscard]] MOTES_INLINE float* joints_at(std::size_t row) const {
        return places_ + (1 + 4 * row) * lanes;
    }

    [[nodiscard]] MOTES_INLINE Real shaded(std::size_t array, std::size_t row) const {
        return load(grid_[array] + row * grid_.shaded_row_stride + own_.column);
    }

    /// Returns the words of each of the row's points.
    [[nodiscard]] MOTES_INLINE Bits join_row(std::size_t row) const {
        const Neighbours around(grid_, row_at(row));
        Bits words = where(around.is_drawn(), point_words());
        if constexpr (has_vertices)
            words = words + where(around.is_tail() || around.is_head(), words_);
        if constexpr (has_sides) {
            const auto [across, is_square] =
                join(grid_, row_at(row), around, shaded(point::shaded, row));
            store_vector(across, joints_at(row), lanes);
            store(select(is_square, 1.0F, 0.0F), joints_at(row) + 3 * lanes);
            words = words + where(is_square, point_words());
        }
        return words;
    }

    MOTES_INLINE void write_row(std::size_t row) {
        const Neighbours around(grid_, row_at(row));
        if constexpr (has_vertices) next_ = next_ + where(around.is_tail(), words_);
        write_points(row, around.is_drawn(), around.is_head(),
                     has_sides ? load_vector(joints_at(row), lanes)
                               : own_.vector(control_point::axis));
        if constexpr (has_sides) {
            const Mask is_square = load(joints_at(row) + 3 * lanes) > 0.0F;
            const float* const newer = row_at(row) + point::side * grid_.stride - grid_.older;
            if (any(is_square))
                write_points(row, is_square, around.is_head(), load_vector(newer, grid_.stride));
        }
    }

    MOTES_INLINE void write_points(std::size_t row, Mask some, Mask is_head, const Vector& across) {
        const float* const here = row_at(row);
        const Real tiles = style_.tile_length > 0
                               ? load(here + point::distance * grid_.stride) / style_.tile_length
                               : load(here + point::along * grid_.stride);
        const Real u =
            finite_or_zero(own_[control_point::frame] + own_[control_point::frame + 2] * tiles);
        const Vector middle = load_vector(here, grid_.stride);
        const Real width = shaded(point::shaded, row);
        // The other lanes write past the end.
        const Bits places = where(some, next_, end_);
        next_ = next_ + where(some, point_words());
        if constexpr (has_vertices) {
            const Vector half = across * (width * 0.5F);
            put_vertex(row, middle - half, u, true, places);
            put_vertex(row, middle + half, u, false, places + words_);
        } else {
            // A scale of 0 would have no sign, so `across` takes what lies below the normal halves.
            // It is turned over in a mirror, where the texture's height is -1.
            const Real scale = clamp(width, 0x1p-14F, 65504.0F);
            const Vector way =
                across * (min(width * 0x1p14F, 1.0F) * own_[control_point::frame + 3]);
            put({middle.x, middle.y, middle.z, u, signed_half_pair(way.x, way.y),
                 signed_half_pair(way.z, select(is_head, 0.0F - scale, scale)),
                 shaded(point::shaded + 2, row), shaded(point::shaded + 3, row)},
                places);
        }
    }

    MOTES_INLINE void put_vertex(std::size_t row, const Vector& at, Real u, bool is_lower,
                                 Bits places) {
        const Real top = own_[control_point::frame + 1];
        put({at.x, at.y, at.z, u, is_lower ? top + own_[control_point::frame + 3] : top,
             shaded(point::shaded + 1, row), shaded(point::shaded + 2, row),
             shaded(point::shaded + 3, row)},
            places);
        if (style_.extra_words != 0) put_extras(row, at, is_lower, places);
    }

    MOTES_INLINE void put_extras(std::size_t row, const Vector& at, bool is_lower, Bits places) {
        const Extras& extras = *style_.extras;
        const Real position[] = {at.x, at.y, at.z};
        for (std::size_t first = 0; first < extras.words; first += record_words) {
            Real words[] = {0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F};
            for (std::size_t word = first; word < std::min(first + record_words, extras.words);
                 ++word) {
                Real value = shaded(point::extras + word, row);
                if (is_lower && word == extras.across_word) value = 1.0F - value;
                if (extras.previous_word && word - *extras.previous_word < 3)
                    value = value + position[word - *extras.previous_word];
                words[word - first] = value;
            }
            put(words, places + static_cast<std::uint32_t>(first + record_words));
        }
    }

    MOTES_INLINE void put(const Real (&words)[record_words], Bits places) {
        alignas(64) float staged[lanes * record_words];
        store_records<false>(words, staged);
        store(from_bits(places), places_);
        for (std::size_t word = 0; word < lanes * record_words; word += block_rows)
            prefetch(records_, ahead_ + word);
        ahead_ += lanes * record_words;
        scatter(staged, std::make_index_sequence<lanes>());
    }

    template <std::size_t... lane>
    MOTES_INLINE void scatter(const float* staged, std::index_sequence<lane...>) const {
        (copy_record(staged + lane * record_words,
                     records_ + std::bit_cast<std::uint32_t>(places_[lane])),
         ...);
    }

    Bits next_ = 0U;
    PointGrid grid_;
    const Style& style_;
    ControlLanes own_;
    float* places_; ///< A word for each lane, as an integer. The joints follow.
    float* records_ = nullptr;
    std::size_t ahead_ = 0; ///< The next word to prefetch.
    std::uint32_t words_;   ///< Of a record.
    std::uint32_t end_ = 0;
};

template <Layout layout, bool has_sides>
void write_columns(const PointGrid& grid, const Style& style, float* scratch, float* records,
                   std::size_t* ends) {
    for (std::size_t column = 0, end = 0; column < grid.columns; column += lanes)
        end = StripWriter<layout, has_sides>(grid, style, column, scratch)
                  .write(records, end, ends + column);
}

inline void write_strips(const PointGrid& grid, const Style& style, float* scratch, float* records,
                         std::size_t* ends) {
    const bool has_sides = style.facing != Facing::axis;
    if (style.layout == Layout::ribbon) {
        return has_sides
                   ? write_columns<Layout::ribbon, true>(grid, style, scratch, records, ends)
                   : write_columns<Layout::ribbon, false>(grid, style, scratch, records, ends);
    }
    has_sides ? write_columns<Layout::ribbon_points, true>(grid, style, scratch, records, ends)
              : write_columns<Layout::ribbon_points, false>(grid, style, scratch, records, ends);
}

inline void enclose_strips(const PointGrid& grid, Range columns, Bounds& box) {
    Vector least{box.min.x, box.min.y, box.min.z};
    Vector most{box.max.x, box.max.y, box.max.z};
    for (std::size_t column = columns.first; column < columns.end; column += lanes) {
        for (std::size_t row = 0; row < grid.rows; ++row) {
            const float* const here = grid.arrays + row * grid.row_stride + column;
            const Real width = load(grid[point::shaded] + row * grid.shaded_row_stride + column);
            const Mask counts =
                Neighbours(grid, here).is_drawn() && first_lanes(columns.end - column);
            const auto [x, y, z] = load_vector(here, grid.stride);
            const Real radius = width * strip_reach;
            least = select(counts,
                           Vector{min(least.x, x - radius), min(least.y, y - radius),
                                  min(least.z, z - radius)},
                           least);
            most = select(
                counts,
                Vector{max(most.x, x + radius), max(most.y, y + radius), max(most.z, z + radius)},
                most);
        }
    }
    float each[6 * lanes];
    store_vector(least, each, lanes);
    store_vector(most, each + 3 * lanes, lanes);
    const auto part = [&](std::size_t i) {
        return std::ranges::minmax(std::span(each + i * lanes, lanes));
    };
    box = {{part(0).min, part(1).min, part(2).min}, {part(3).max, part(4).max, part(5).max}};
}
