// The kernels of strips. It has no guard: each target's namespace includes it.

MOTES_INLINE Real finite_or_zero(Real x) {
    return if_less_equal(abs(x), std::numeric_limits<float>::max(), x, 0.0F);
}

MOTES_INLINE Vector vector_of(const Points& points, std::size_t array, std::size_t i) {
    return {load(points[array] + i), load(points[array + 1] + i), load(points[array + 2] + i)};
}

MOTES_INLINE void put_vector(const Points& points, std::size_t array, std::size_t i,
                             const Vector& value) {
    store(value.x, points[array] + i);
    store(value.y, points[array + 1] + i);
    store(value.z, points[array + 2] + i);
}

/// A trail in each lane.
class Trails {
public:
    // The last place is pulled in to where the particle was exactly as long ago as its trail
    // reaches, so that the tail moves smoothly.
    MOTES_INLINE Trails(const float* const* control_points, std::size_t i, std::size_t places) {
        const auto number = [&](std::size_t array) { return load(control_points[array] + i); };
        const auto vector = [&](std::size_t array) {
            return Vector{number(array), number(array + 1), number(array + 2)};
        };
        Vector newer = vector(control_point::position);
        Real newer_age = number(control_point::age);
        const Real tail_age = max(0.0F, newer_age - number(control_point::reach));
        Mask going = finite_or_zero(number(control_point::shading + strip_point::width)) > 0.0F &&
                     is_near(newer);
        Real length = 0.0F;
        Real count = 1.0F;
        put(0, newer, length);
        std::size_t k = 0;
        for (; k < places && any(going); ++k) {
            const Real age = max(0.0F, number(control_point::latest) -
                                           static_cast<float>(k) * number(control_point::period));
            const Vector stored = vector(control_point::places + 3 * k);
            const Vector place = select(
                age < tail_age,
                newer + (stored - newer) * ((newer_age - tail_age) / (newer_age - age)), stored);
            going = going && newer_age > tail_age && is_near(place);
            const Vector way = place - newer;
            length = select(going, length + sqrt(dot(way, way)), length);
            count = select(going, count + 1.0F, count);
            put(k + 1, place, length);
            newer = place;
            newer_age = age;
        }
        for (std::size_t each = 0; each <= k; ++each)
            store(load(rows_[each][3]) / length, rows_[each][4]);
        store(select(length > 0.0F, count, 0.0F), counts_);
    }

    /// False if it has no length.
    MOTES_INLINE bool add_to(Points& points, std::size_t lane) const {
        const auto count = static_cast<std::size_t>(static_cast<int>(counts_[lane]));
        for (std::size_t k = 0; k < count; ++k, ++points.count) {
            const auto& row = rows_[k];
            points.set(point::position, points.count, {row[0][lane], row[1][lane], row[2][lane]});
            points[point::distance][points.count] = row[3][lane];
            points[strip_point::along][points.count] = row[4][lane];
        }
        return count != 0;
    }

private:
    MOTES_INLINE static Mask is_near(const Vector& place) {
        return abs(place.x) + abs(place.y) + abs(place.z) < farthest_point;
    }

    MOTES_INLINE void put(std::size_t k, const Vector& place, Real distance) {
        store(place.x, rows_[k][0]);
        store(place.y, rows_[k][1]);
        store(place.z, rows_[k][2]);
        store(distance, rows_[k][3]);
    }

    alignas(64) float rows_[limits::trail_points + 1][5][lanes];
    float counts_[lanes];
};

inline std::size_t follow_places(const float* const* control_points, std::size_t count,
                                 std::size_t places, Points& given, ControlPointRun* runs) {
    Points points = given;
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Trails trails(control_points, i, places);
        for (std::size_t lane = 0; lane < std::min(lanes, count - i); ++lane) {
            if (!trails.add_to(points, lane)) continue;
            runs[found++] = {static_cast<std::uint32_t>(i + lane),
                             static_cast<std::uint32_t>(points.count)};
        }
    }
    given = points;
    return found;
}

inline void spread_control_points(std::span<const ControlPointRun> runs,
                                  const float* of_control_points, float* of_points) {
    if (!runs.empty() && runs.back().end == runs.size()) { // A point for each, as in a ribbon.
        for (std::size_t i = 0; i < runs.size(); ++i)
            of_points[i] = of_control_points[runs[i].control_point];
        for (std::size_t i = 0; i < runs.size(); i += lanes)
            store(finite_or_zero(load(of_points + i)), of_points + i);
        return;
    }
    std::size_t first = 0;
    for (const auto [control_point, end] : runs) {
        const Real value = finite_or_zero(of_control_points[control_point]);
        for (std::size_t i = first; i < end; i += lanes) store(value, of_points + i);
        first = end;
    }
}

inline void turn_points(const Points& given, bool flat, Vec3 eye, float eye_w) {
    const Points points = given;
    for (std::size_t i = 0; i < points.count; i += lanes) {
        const Vector newer = vector_of(points, point::position, i);
        const Vector normal =
            flat ? vector_of(points, point::axis, i) : Vector{eye.x, eye.y, eye.z} - newer * eye_w;
        const Vector side = cross(normal, newer - vector_of(points, point::position, i + 1));
        const Real squared = dot(side, side);
        const Mask is_normal = squared >= std::numeric_limits<float>::min() &&
                               squared <= std::numeric_limits<float>::max();
        put_vector(points, point::side, i,
                   select(is_normal, side * (1.0F / sqrt(squared)), Vector{0.0F, 0.0F, 0.0F}));
    }
    for (std::size_t i = 1; i < points.count; i += lanes) {
        const Vector from = vector_of(points, point::side, i);
        const Vector to = vector_of(points, point::side, i - 1);
        const Real cosine = dot(from, to);
        store(cosine, points[point::cosine] + i);
        put_vector(points, point::across, i, (from + to) * (1.0F / (1.0F + cosine)));
    }
}

inline float* write_vertices(const Points& given, std::size_t first, std::size_t last,
                             std::size_t across, float tile_length, float* vertices) {
    const Points points = given;
    alignas(64) float edges[2][lanes * record_words];
    float* const end = vertices + (last + 1 - first) * 2 * record_words;
    float* next = end;
    for (std::size_t i = first; i <= last; i += lanes) {
        const auto at = [&](std::size_t array) { return points[array] + i; };
        const Real tiles = tile_length > 0 ? load(at(point::distance)) / tile_length
                                           : load(at(strip_point::along));
        const Real u = finite_or_zero(load(at(point::frame)) + load(at(point::frame + 2)) * tiles);
        const Real top = load(at(point::frame + 1));
        const Vector middle = vector_of(points, point::position, i);
        const Vector half = vector_of(points, across, i) * (load(at(point::width)) * 0.5F);
        const Vector left = middle - half;
        const Vector right = middle + half;
        const Vector rest = vector_of(points, point::halves, i);
        store_records<false>(
            {left.x, left.y, left.z, u, top + load(at(point::frame + 3)), rest.x, rest.y, rest.z},
            edges[0]);
        store_records<false>({right.x, right.y, right.z, u, top, rest.x, rest.y, rest.z}, edges[1]);
        const std::size_t words = std::min(lanes, last + 1 - i) * record_words;
        for (std::size_t word = 0; word < words; word += record_words) {
            next -= 2 * record_words;
            prefetch(next, 128 * record_words);
            copy_record(edges[0] + word, next);
            copy_record(edges[1] + word, next + record_words);
        }
    }
    return end;
}

// Records of 8 words are taken two at a time, and the last may be taken twice.
inline Extremes find_extremes(std::span<const float> records, std::size_t stride) {
    constexpr std::size_t width = 2 * record_words;
    Extremes found{};
    if (records.size() < width) {
        std::copy_n(records.data(), record_words, found.least.begin());
        return {found.least, found.least};
    }
    const std::size_t step = std::max(stride, width);
    const float* const last = records.data() + records.size() - step;
    for (std::size_t word = 0; word < width; word += lanes) {
        Real least = load(last + word);
        Real most = least;
        for (const float* record = records.data(); record < last; record += step) {
            least = min(least, load(record + word));
            most = max(most, load(record + word));
        }
        store(least, &found.least[word]);
        store(most, &found.most[word]);
    }
    for (std::size_t word = 0; word < record_words && stride < width; ++word) {
        found.least[word] = std::min(found.least[word], found.least[record_words + word]);
        found.most[word] = std::max(found.most[word], found.most[record_words + word]);
    }
    return found;
}

inline constexpr StripKernels table{&follow_places, &spread_control_points, &turn_points,
                                    &write_vertices, &find_extremes};
