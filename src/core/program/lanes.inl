// The number type of one Highway vector, with the meanings of scalar.hpp. It has no guard: it is
// included once for each SIMD target, inside that target's namespace.

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Words = hn::RebindToUnsigned<Floats>;

inline constexpr SimdTarget target = HWY_TARGET == HWY_AVX3   ? SimdTarget::avx512
                                     : HWY_TARGET == HWY_AVX2 ? SimdTarget::avx2
                                     : HWY_TARGET == HWY_SSE4 ? SimdTarget::sse4
                                     : HWY_TARGET == HWY_WASM ? SimdTarget::wasm
                                                              : SimdTarget::neon;
inline constexpr std::size_t lanes = hn::MaxLanes(Floats());
static_assert(lanes <= block_rows);

struct Real {
    hn::Vec<Floats> v;

    MOTES_INLINE Real(hn::Vec<Floats> vector) : v(vector) {}
    MOTES_INLINE Real(float number) : v(hn::Set(Floats(), number)) {}
};

struct Bits {
    hn::Vec<Words> v;

    MOTES_INLINE Bits(hn::Vec<Words> vector) : v(vector) {}
    MOTES_INLINE Bits(std::uint32_t number) : v(hn::Set(Words(), number)) {}
};

struct Mask {
    hn::Mask<Floats> m;
};

// clang-format off
MOTES_INLINE Mask equal(Real a, Real b) { return {hn::Eq(a.v, b.v)}; }
MOTES_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.v, b.v)}; }
MOTES_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.v, b.v)}; }
MOTES_INLINE Mask operator>(Real a, Real b) { return b < a; }
MOTES_INLINE Mask operator>=(Real a, Real b) { return b <= a; }
MOTES_INLINE Mask operator&&(Mask a, Mask b) { return {hn::And(a.m, b.m)}; }
MOTES_INLINE Mask operator||(Mask a, Mask b) { return {hn::Or(a.m, b.m)}; }
MOTES_INLINE Mask operator!(Mask a) { return {hn::Not(a.m)}; }
MOTES_INLINE bool all(Mask a) { return hn::AllTrue(Floats(), a.m); }
MOTES_INLINE bool any(Mask a) { return !hn::AllFalse(Floats(), a.m); }
MOTES_INLINE Real select(Mask a, Real then, Real other) { return hn::IfThenElse(a.m, then.v, other.v); }
MOTES_INLINE Real if_less(Real a, Real b, Real then, Real other) { return select(a < b, then, other); }
MOTES_INLINE Real if_less_equal(Real a, Real b, Real then, Real other) { return select(a <= b, then, other); }
MOTES_INLINE Real if_equal(Real a, Real b, Real then, Real other) { return select(equal(a, b), then, other); }

MOTES_INLINE Real operator+(Real a, Real b) { return hn::Add(a.v, b.v); }
MOTES_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.v, b.v); }
MOTES_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.v, b.v); }
MOTES_INLINE Real operator/(Real a, Real b) { return hn::Div(a.v, b.v); }
MOTES_INLINE Real abs(Real a) { return hn::Abs(a.v); }
MOTES_INLINE Real sqrt(Real a) { return hn::Sqrt(a.v); }
MOTES_INLINE Real floor(Real a) { return hn::Floor(a.v); }

MOTES_INLINE Bits operator+(Bits a, Bits b) { return hn::Add(a.v, b.v); }
MOTES_INLINE Bits operator*(Bits a, Bits b) { return hn::Mul(a.v, b.v); }
MOTES_INLINE Bits operator^(Bits a, Bits b) { return hn::Xor(a.v, b.v); }
MOTES_INLINE Bits operator&(Bits a, Bits b) { return hn::And(a.v, b.v); }
MOTES_INLINE Bits to_bits(Real a) { return hn::BitCast(Words(), a.v); }
MOTES_INLINE Real from_bits(Bits a) { return hn::BitCast(Floats(), a.v); }
template <int count> MOTES_INLINE Bits shift_left(Bits a) { return hn::ShiftLeft<count>(a.v); }
template <int count> MOTES_INLINE Bits shift_right(Bits a) { return hn::ShiftRight<count>(a.v); }

MOTES_INLINE Real load(const float* from) { return hn::LoadU(Floats(), from); }
MOTES_INLINE void store(Real a, float* to) { hn::StoreU(a.v, Floats(), to); }
// clang-format on

MOTES_INLINE Real to_real(Bits a) {
    return hn::ConvertTo(Floats(), hn::BitCast(hn::RebindToSigned<Floats>(), a.v));
}

// Only x86's and WebAssembly's own instructions treat NaNs and zeros as the comparison does.
MOTES_INLINE Real min(Real a, Real b) {
    return HWY_ARCH_X86 || HWY_ARCH_WASM ? Real(hn::Min(a.v, b.v)) : select(a < b, a, b);
}

MOTES_INLINE Real max(Real a, Real b) {
    return HWY_ARCH_X86 || HWY_ARCH_WASM ? Real(hn::Max(a.v, b.v)) : select(b < a, a, b);
}

MOTES_INLINE std::uint32_t bits_of(Mask a) {
#if HWY_TARGET == HWY_WASM // Highway 1.0 does not know this instruction.
    return wasm_i32x4_bitmask(a.m.raw);
#else
    std::uint8_t bytes[8];
    hn::StoreMaskBits(Floats(), a.m, bytes);
    if constexpr (lanes <= 8) return bytes[0];
    std::uint16_t both = 0; // Only x86 has more lanes, so the low byte comes first.
    std::memcpy(&both, bytes, sizeof both);
    return both;
#endif
}

MOTES_INLINE Mask mask_of(std::uint32_t bits) {
    std::uint8_t bytes[8] = {static_cast<std::uint8_t>(bits)};
    if constexpr (lanes > 8) std::memcpy(bytes, &bits, sizeof bits);
    return {hn::LoadMaskBits(Floats(), bytes)};
}

MOTES_INLINE Real permuted(Real a, Bits order) {
    return hn::TableLookupLanes(a.v, hn::IndicesFromVec(Floats(), order.v));
}

MOTES_INLINE void list_bits(std::uint32_t bits, std::uint32_t first, void* to) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    const __m512i each = _mm512_add_epi32(hn::Iota(Words(), 0).raw, Bits(first).v.raw);
    const __m512i listed = _mm512_mask_compress_epi32(each, static_cast<__mmask16>(bits), each);
    // A whole vector would cross a cache line nearly every time.
    if (std::popcount(bits) > 4) return _mm512_storeu_si512(to, listed);
    std::memcpy(to, &listed, 4 * sizeof first);
#else
    // Few are set, so two are listed whether they are there or not, without a branch.
    auto* next = static_cast<std::uint32_t*>(to);
    do {
        for (int twice = 0; twice < 2; ++twice, bits &= bits - 1)
            *next++ = first + std::countr_zero(bits | 1U << 16U);
    } while (bits != 0);
#endif
}

/// The index may be past the array's end.
MOTES_INLINE void prefetch(const float* array, std::size_t index) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(array) + index * sizeof(float);
    hwy::Prefetch(reinterpret_cast<const float*>(address)); // NOLINT(performance-no-int-to-ptr)
}

MOTES_INLINE void copy_record(const float* from, float* to) {
    const hn::CappedTag<float, record_words> some;
    for (std::size_t word = 0; word < record_words; word += hn::MaxLanes(some))
        hn::StoreU(hn::LoadU(some, from + word), some, to + word);
}

inline void finish_streaming() {
    hwy::FlushStream();
}

/// Transposes four vectors within each group of four lanes.
MOTES_INLINE void transpose(const Real* from, hn::Vec<Floats> (&to)[4]) {
    const Floats floats;
    const auto a = hn::InterleaveLower(floats, from[0].v, from[2].v);
    const auto b = hn::InterleaveLower(floats, from[1].v, from[3].v);
    const auto c = hn::InterleaveUpper(floats, from[0].v, from[2].v);
    const auto d = hn::InterleaveUpper(floats, from[1].v, from[3].v);
    to[0] = hn::InterleaveLower(floats, a, b);
    to[1] = hn::InterleaveUpper(floats, a, b);
    to[2] = hn::InterleaveLower(floats, c, d);
    to[3] = hn::InterleaveUpper(floats, c, d);
}

MOTES_INLINE void transpose_quads(const std::array<float*, 4>& arrays) {
    for (std::size_t i = 0; i < block_rows; i += lanes) {
        const Real from[] = {load(arrays[0] + i), load(arrays[1] + i), load(arrays[2] + i),
                             load(arrays[3] + i)};
        hn::Vec<Floats> to[4];
        transpose(from, to);
        for (std::size_t part = 0; part < 4; ++part) store(to[part], arrays[part] + i);
    }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

// One round of shuffles across the vector sets the words up so that `transpose` makes records.
template <bool streaming, std::size_t stride = record_words>
MOTES_INLINE void store_records(const Real (&words)[record_words], float* to) {
    __m512i order = _mm512_setr_epi32(0, 2, 4, 6, 16, 18, 20, 22, 1, 3, 5, 7, 17, 19, 21, 23);
    for (std::size_t half = 0; half < 2; ++half) {
        Real paired[4] = {0.0F, 0.0F, 0.0F, 0.0F};
        for (std::size_t i = 0; i < 4; ++i) {
            paired[i].v.raw = _mm512_permutex2var_ps(words[i].v.raw, order, words[i + 4].v.raw);
        }
        hn::Vec<Floats> records[4];
        transpose(paired, records);
        for (std::size_t i = 0; i < 4; ++i, to += 2 * stride) {
            const hn::Half<Floats> one;
            if constexpr (streaming) { // A pair of records need not start on a cache line.
                hn::Stream(hn::LowerHalf(one, records[i]), one, to);
                hn::Stream(hn::UpperHalf(one, records[i]), one, to + stride);
            } else if constexpr (stride == record_words) {
                store(records[i], to);
            } else {
                hn::StoreU(hn::LowerHalf(one, records[i]), one, to);
                hn::StoreU(hn::UpperHalf(one, records[i]), one, to + stride);
            }
        }
        order = _mm512_add_epi32(order, _mm512_set1_epi32(8));
    }
}

#else

template <bool streaming>
MOTES_INLINE void store_record_words(Real words, float* to) {
    if constexpr (streaming) return hn::Stream(words.v, Floats(), to);
    store(words, to);
}

template <bool streaming, std::size_t stride = record_words>
MOTES_INLINE void store_records(const Real (&words)[record_words], float* to) {
    static_assert(lanes == 4 || lanes == 8);
    hn::Vec<Floats> front[4];
    hn::Vec<Floats> back[4];
    transpose(words, front);
    transpose(words + 4, back);
    for (std::size_t i = 0; i < 4; ++i) {
        float* record = to + i * stride;
        if constexpr (lanes == 4) {
            store_record_words<streaming>(front[i], record);
            store_record_words<streaming>(back[i], record + 4);
        } else {
            store_record_words<streaming>(hn::ConcatLowerLower(Floats(), back[i], front[i]),
                                          record);
            store_record_words<streaming>(hn::ConcatUpperUpper(Floats(), back[i], front[i]),
                                          record + 4 * stride);
        }
    }
}

#endif
