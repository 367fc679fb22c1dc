// Splines through the points of a `PointGrid`. It has no guard, as kernels.inl.

/// The way from each point to its older neighbour, or zero.
MOTES_INLINE Vector way_from(const PointGrid& grid, const float* point) {
    return select(load(point + point::segment * grid.stride) >= 0.0F,
                  load_vector(point + grid.older, grid.stride) - load_vector(point, grid.stride),
                  Vector{0.0F, 0.0F, 0.0F});
}

/// Gives `side` the slope, by distance, of the parabola through each point and its neighbours.
/// Unlike a uniform spline's, it does not overshoot where the points are unevenly spaced.
MOTES_INLINE void find_slopes(const PointGrid& grid, float* here) {
    const float* const newer = here - grid.older;
    const Real before = load(newer + point::segment * grid.stride);
    const Real after = load(here + point::segment * grid.stride);
    const Vector arriving = way_from(grid, newer) * inverse_or_zero(before);
    const Vector leaving = way_from(grid, here) * inverse_or_zero(after);
    store_vector(select(before > 0.0F && after > 0.0F,
                        (arriving * after + leaving * before) * (1.0F / (before + after)),
                        arriving + leaving),
                 here + point::side * grid.stride, grid.stride);
}

/// Stores one piece of each lane's segment.
MOTES_INLINE void store_piece(Real value, float* piece, std::size_t lane_stride) {
    if (lane_stride == 1) return store(value, piece);
    float each[lanes];
    store(value, each);
    for (std::size_t lane = 0; lane < lanes; ++lane) piece[lane * lane_stride] = each[lane];
}

/// Divides the segments that start at `coarse[at]`. Their pieces start at `fine[to]`.
MOTES_INLINE void divide_segments(const PointGrid& coarse, std::size_t at, std::size_t pieces,
                                  std::span<const ArrayCopy> arrays, const PointGrid& fine,
                                  std::size_t to) {
    const float* const segments = coarse[point::segment] + at;
    const float* const slopes = coarse[point::side] + at;
    const Real segment = load(segments);
    const Mask goes_on = segment >= 0.0F;
    const Vector start = load_vector(coarse.arrays + at, coarse.stride);
    const Vector way = way_from(coarse, coarse.arrays + at);
    const Vector own = load_vector(slopes, coarse.stride);
    const Vector next = load_vector(slopes + coarse.older, coarse.stride);
    // An end has the slope of its neighbour's parabola.
    const Vector twice = way * (2.0F * inverse_or_zero(segment));
    const Vector leaving = select(load(segments - coarse.older) < 0.0F, twice - next, own);
    const Vector arriving = select(load(segments + coarse.older) < 0.0F, twice - own, next);
    const std::size_t lane_stride = fine.rows == 1 ? pieces : 1;
    const float step = 1 / static_cast<float>(pieces);
    for (std::size_t piece = 0; piece < pieces;
         ++piece, to += static_cast<std::size_t>(fine.older)) {
        const float t = static_cast<float>(piece) * step;
        const Vector bend = (leaving * (1 - t) - arriving * t) * (segment * (t * (1 - t)));
        const Vector place = select(goes_on, start + way * (t * t * (3 - 2 * t)) + bend, start);
        store_piece(place.x, fine[point::position] + to, lane_stride);
        store_piece(place.y, fine[point::position + 1] + to, lane_stride);
        store_piece(place.z, fine[point::position + 2] + to, lane_stride);
        store_piece(select(goes_on, segment * step, no_segment), fine[point::segment] + to,
                    lane_stride);
        for (const ArrayCopy& array : arrays) {
            const Real value = load(array.from + at);
            const Real mixed = value * (1 - t) + load(array.from + at + coarse.older) * t;
            store_piece(select(goes_on, mixed, value), array.to + to, lane_stride);
        }
    }
}

inline void subdivide(const PointGrid& coarse, std::size_t pieces,
                      std::span<const ArrayCopy> arrays, const PointGrid& fine) {
    for (std::size_t row = 0; row < coarse.rows; ++row) {
        for (std::size_t column = 0; column < coarse.columns; column += lanes)
            find_slopes(coarse, coarse.arrays + row * coarse.row_stride + column);
    }
    for (std::size_t row = 0; row < coarse.rows; ++row) {
        for (std::size_t column = 0; column < coarse.columns; column += lanes) {
            divide_segments(coarse, row * coarse.row_stride + column, pieces, arrays, fine,
                            fine.rows == 1 ? (column + 1) * pieces - 1
                                           : row * pieces * fine.row_stride + column);
        }
    }
    // No segment lies before a head.
    float* const segments = fine[point::segment];
    fine.rows == 1 ? std::fill_n(segments + fine.columns, block_rows + 1, no_segment)
                   : std::fill_n(segments - fine.row_stride, fine.row_stride, no_segment);
}
