// Between a batch's arrays and vectors.

inline constexpr std::uint32_t every_lane = (1U << lanes) - 1;

/// The bits of the vector that starts at `i`.
MOTES_INLINE std::uint32_t lanes_at(Chosen chosen, std::size_t i) {
    return static_cast<std::uint32_t>(chosen >> i) & every_lane;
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

MOTES_INLINE Real get(const Row& row, std::size_t i) {
    return load(&row[i]);
}

MOTES_INLINE Vector get(const Rows& rows, std::size_t i) {
    return {get(rows.x, i), get(rows.y, i), get(rows.z, i)};
}

MOTES_INLINE void put(Row& row, std::size_t i, Real value) {
    store(value, &row[i]);
}

MOTES_INLINE void put(Rows& rows, std::size_t i, const Vector& value) {
    put(rows.x, i, value.x);
    put(rows.y, i, value.y);
    put(rows.z, i, value.z);
}

/// Leaves the other lanes as they are: they may be another instance's inputs.
MOTES_INLINE void store_lanes(std::uint32_t bits, Real value, float* to) {
    store(bits == every_lane ? value : select(mask_of(bits), value, load(to)), to);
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
