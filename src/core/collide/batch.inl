// Between a batch's arrays and vectors.

inline constexpr std::uint32_t every_lane = (1U << lanes) - 1;

/// The bits of the vector that starts at `i`.
MOTES_INLINE std::uint32_t lanes_at(Chosen chosen, std::size_t i) {
    return static_cast<std::uint32_t>(chosen >> i) & every_lane;
}

/// Where the first vector that has one of the chosen starts.
MOTES_INLINE std::size_t first_vector(Chosen chosen) {
    return static_cast<std::size_t>(std::countr_zero(chosen)) / lanes * lanes;
}

/// Takes the vector at `i` out of the chosen, and returns where the next starts.
MOTES_INLINE std::size_t next_vector(Chosen& chosen, std::size_t i) {
    chosen &= ~(Chosen{every_lane} << i);
    return first_vector(chosen);
}

MOTES_INLINE Chosen chosen_at(Mask mask, std::size_t i) {
    return Chosen{bits_of(mask)} << i;
}

/// A bit for each lane below `count`.
MOTES_INLINE std::uint32_t first_lanes(std::size_t count) {
    return (1U << std::min(count, lanes)) - 1;
}

MOTES_INLINE Vector spread(Vec3 v) {
    return {v.x, v.y, v.z};
}

MOTES_INLINE Vector least(const Vector& a, const Vector& b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

MOTES_INLINE Vector greatest(const Vector& a, const Vector& b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

MOTES_INLINE Real lane_numbers() {
    static constexpr std::array<float, block_rows> numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                           8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers.data());
}

/// Each lane takes the value of the lane whose number it has in `which`, counting on past the last.
MOTES_INLINE Real from_lanes(Real values, Real which) {
    return permuted(values, to_bits(which + 0x1p23F) & std::uint32_t{lanes - 1});
}

MOTES_INLINE float greatest_lane(Real values) {
    for (std::size_t step = 1; step < lanes; step *= 2)
        values = max(values, from_lanes(values, lane_numbers() + static_cast<float>(step)));
    std::array<float, lanes> each;
    store(values, each.data());
    return each[0];
}

template <std::size_t size>
MOTES_INLINE Real get(const std::array<float, size>& row, std::size_t i) {
    return load(&row[i]);
}

MOTES_INLINE Vector get(const Rows& rows, std::size_t i) {
    return {get(rows.x, i), get(rows.y, i), get(rows.z, i)};
}

template <std::size_t size>
MOTES_INLINE void put(std::array<float, size>& row, std::size_t i, Real value) {
    store(value, &row[i]);
}

MOTES_INLINE void put(Rows& rows, std::size_t i, const Vector& value) {
    put(rows.x, i, value.x);
    put(rows.y, i, value.y);
    put(rows.z, i, value.z);
}

MOTES_INLINE Bits load_bits(const std::uint32_t* from) {
    Real bits = 0.0F;
    std::memcpy(static_cast<void*>(&bits), from, sizeof bits);
    return to_bits(bits);
}

MOTES_INLINE void store_bits(Real bits, std::uint32_t* to) {
    std::memcpy(to, &bits, sizeof bits);
}

/// Counts the passes of a loop. It is given all that one pass leaves for the next, which printing
/// the loop as GLSL needs.
class Passes {
public:
    template <class... Carried>
    MOTES_INLINE explicit Passes(int most, Carried&... /*carried*/) : left_(most) {}

    MOTES_INLINE bool next() { return left_-- > 0; }
    MOTES_INLINE static bool end_unless(Mask going) { return !any(going); }

private:
    int left_;
};

/// Leaves the other lanes as they are.
template <class Array, class Value>
MOTES_INLINE void put_where(Mask mask, Array& array, std::size_t i, const Value& value) {
    put(array, i, select(mask, value, get(array, i)));
}
