// The fountain and nothing else, written by hand for the best SIMD target: one loop moves the
// particles and writes their records. It takes liberties that an engine cannot: constants are
// compiled in, multiplies and adds are fused, and nothing checks for non-finite values.
#include "contender.hpp"
#include "fountain/columns.hpp"
#include "fountain/fountain.hpp"
#include "fountain/records.hpp"

#include <hwy/cache_control.h>

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fountain/fused_loop.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace fountain;
using Floats = hn::CappedTag<float, 16>;

constexpr std::size_t chunk = 512;

/// Uniform numbers, hashed from each lane's `key` and from which `draw` of the particle this is.
template <class Keys>
HWY_INLINE auto uniform(Keys key, std::uint32_t draw, float min, float max) {
    const Floats d;
    const hn::RebindToUnsigned<Floats> du;
    auto bits = hn::Add(hn::ShiftLeft<2>(key), hn::Set(du, draw));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(du, 0x9e3779b1U));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<15>(bits)), hn::Set(du, 0x85ebca6bU));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(du, 0xc2b2ae35U));
    const auto one_to_two = hn::Or(hn::BitCast(d, hn::ShiftRight<9>(bits)), hn::Set(d, 1));
    return hn::MulAdd(one_to_two, hn::Set(d, max - min), hn::Set(d, 2 * min - max));
}

/// Appends `births` particles, set back in time so that the step spreads them over its length.
void spawn(const Columns& columns, std::size_t live, std::size_t births, std::uint32_t first_id) {
    const Floats d;
    const hn::RebindToUnsigned<Floats> du;
    const float lowest = min_cosine();
    for (std::size_t i = 0; i < births; i += hn::Lanes(d)) {
        const auto key = hn::Iota(du, first_id + static_cast<std::uint32_t>(i));
        const auto speed = uniform(key, 0, min_speed, max_speed);
        const auto up = uniform(key, 1, lowest, 1);
        const auto turn = uniform(key, 2, -pi, pi);
        const auto pace = hn::Div(hn::Set(d, step_seconds), uniform(key, 3, min_life, max_life));
        const auto out = hn::Mul(speed, hn::Sqrt(hn::Abs(hn::NegMulAdd(up, up, hn::Set(d, 1)))));
        const auto steps = hn::Mul(hn::Iota(d, static_cast<float>(i)),
                                   hn::Set(d, -1 / static_cast<float>(births)));
        const auto age = hn::Mul(steps, hn::Set(d, step_seconds));
        const auto vx = hn::Mul(out, hn::Cos(d, turn));
        const auto vy = hn::Mul(speed, up);
        const auto vz = hn::Mul(out, hn::Sin(d, turn));
        const std::size_t at = live + i;
        hn::StoreU(hn::Mul(vx, age), d, columns[Columns::x] + at);
        hn::StoreU(hn::Mul(vy, age), d, columns[Columns::y] + at);
        hn::StoreU(hn::Mul(vz, age), d, columns[Columns::z] + at);
        hn::StoreU(vx, d, columns[Columns::vx] + at);
        hn::StoreU(vy, d, columns[Columns::vy] + at);
        hn::StoreU(vz, d, columns[Columns::vz] + at);
        hn::StoreU(hn::Mul(steps, pace), d, columns[Columns::progress] + at);
        hn::StoreU(pace, d, columns[Columns::pace] + at);
    }
}

/// Fills the places of the particles that die in this step, in the chunk at `first`, from the end.
/// Returns how many are left.
HWY_INLINE std::size_t remove_dying(const Columns& columns, std::size_t first, std::size_t live) {
    const Floats d;
    const float* progress = columns[Columns::progress];
    const float* pace = columns[Columns::pace];
    for (std::size_t group = first; group < first + chunk && group < live; group += 64) {
        std::uint64_t dying = 0;
        for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
            const auto next =
                hn::Add(hn::Load(d, progress + group + i), hn::Load(d, pace + group + i));
            std::uint8_t bits[8] = {};
            hn::StoreMaskBits(d, hn::Ge(next, hn::Set(d, 1)), bits);
            dying |= (std::uint64_t{bits[0]} | std::uint64_t{bits[1]} << 8U) << i;
        }
        for (; dying != 0; dying &= dying - 1) {
            const std::size_t hole = group + std::countr_zero(dying);
            while (live > hole && progress[live - 1] + pace[live - 1] >= 1) --live;
            if (hole >= live) break;
            --live;
            for (std::size_t name = 0; name < Columns::count; ++name)
                columns[name][hole] = columns[name][live];
        }
    }
    return live;
}

/// Two half floats in each lane, as `quick_half` makes them.
template <class D, class V>
HWY_INLINE V pack_halves(D d, V low, V high) {
    const hn::RebindToSigned<D> di;
    const auto offset = hn::Set(di, half_offset);
    const auto first = hn::Max(hn::Add(hn::BitCast(di, low), offset), hn::Zero(di));
    const auto second = hn::Max(hn::Add(hn::BitCast(di, high), offset), hn::Zero(di));
    const auto upper = hn::And(hn::ShiftLeft<3>(second), hn::Set(di, ~0xffff));
    return hn::BitCast(d, hn::Or(hn::ShiftRight<13>(first), upper));
}

#if HWY_TARGET != HWY_SCALAR
/// Transposes four vectors within each block of four lanes.
template <class D, class V>
HWY_INLINE void transpose_blocks(D d, V& a, V& b, V& c, V& e) {
    const hn::Repartition<std::uint64_t, D> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(d, a, b));
    const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(d, a, b));
    const auto ce_low = hn::BitCast(pairs, hn::InterleaveLower(d, c, e));
    const auto ce_high = hn::BitCast(pairs, hn::InterleaveUpper(d, c, e));
    a = hn::BitCast(d, hn::InterleaveLower(pairs, ab_low, ce_low));
    b = hn::BitCast(d, hn::InterleaveUpper(pairs, ab_low, ce_low));
    c = hn::BitCast(d, hn::InterleaveLower(pairs, ab_high, ce_high));
    e = hn::BitCast(d, hn::InterleaveUpper(pairs, ab_high, ce_high));
}

/// Stores records from blocks that hold their first and second 16 bytes.
template <Records kind, class D, class V>
HWY_INLINE void store_blocks(D d, V heads, V tails, float* out) {
    const bool one_block = hn::Lanes(d) == 4;
    const V first = one_block ? heads : hn::OddEvenBlocks(hn::SwapAdjacentBlocks(tails), heads);
    const V second = one_block ? tails : hn::OddEvenBlocks(tails, hn::SwapAdjacentBlocks(heads));
    if constexpr (kind == Records::non_temporal) {
        hn::Stream(first, d, out);
        hn::Stream(second, d, out + hn::Lanes(d));
    } else {
        hwy::Prefetch(out + prefetch_floats);
        hwy::Prefetch(out + prefetch_floats + hn::Lanes(d));
        hn::Store(first, d, out);
        hn::Store(second, d, out + hn::Lanes(d));
    }
}
#endif

/// Writes a record for each lane. They come out shuffled, which additive blending does not show.
template <Records kind, class D, class V>
HWY_INLINE void store_records(D d, V x, V y, V z, V progress, Billboard* records) {
    const auto mix = [&](float from, float to) HWY_ATTR {
        return hn::MulAdd(progress, hn::Set(d, to - from), hn::Set(d, from));
    };
    const V alpha = mix(start_color[3], end_color[3]);
    V width = mix(start_size, end_size);
    V height = width;
    V rotation = hn::Zero(d);
    V red_green = pack_halves(d, hn::Mul(mix(start_color[0], end_color[0]), alpha),
                              hn::Mul(mix(start_color[1], end_color[1]), alpha));
    V blue_alpha = pack_halves(d, hn::Mul(mix(start_color[2], end_color[2]), alpha), alpha);
    auto* out = reinterpret_cast<float*>(records);
    if constexpr (hn::MaxLanes(D()) == 1) {
        for (const V part : {x, y, z, width, height, rotation, red_green, blue_alpha})
            hn::StoreU(part, d, out++);
    } else {
        transpose_blocks(d, x, y, z, width);
        transpose_blocks(d, height, rotation, red_green, blue_alpha);
        store_blocks<kind>(d, x, height, out);
        store_blocks<kind>(d, y, rotation, out + 2 * hn::Lanes(d));
        store_blocks<kind>(d, z, red_green, out + 4 * hn::Lanes(d));
        store_blocks<kind>(d, width, blue_alpha, out + 6 * hn::Lanes(d));
    }
}

/// Steps the whole vectors between `first` and `end`, and returns where it stopped.
template <Records kind, class D>
HWY_INLINE std::size_t move(D d, const Columns& columns, std::size_t first, std::size_t end) {
    // Copied, since the compiler cannot know that the stores leave `columns` alone.
    std::array<float*, Columns::count> column{};
    for (std::size_t name = 0; name < Columns::count; ++name) column[name] = columns[name];
    Billboard* records = columns.records();
    const auto kept = hn::Set(d, std::exp(-drag * step_seconds));
    const auto axis = [&](std::size_t position, std::size_t i, float acceleration) HWY_ATTR {
        float* velocity = column[position + Columns::vx] + i;
        const auto v =
            hn::MulAdd(hn::Load(d, velocity), kept, hn::Set(d, acceleration * step_seconds));
        const auto p = hn::MulAdd(v, hn::Set(d, step_seconds), hn::Load(d, column[position] + i));
        hn::Store(v, d, velocity);
        hn::Store(p, d, column[position] + i);
        return p;
    };
    std::size_t i = first;
    for (; i + hn::Lanes(d) <= end; i += hn::Lanes(d)) {
        const auto x = axis(Columns::x, i, 0);
        const auto y = axis(Columns::y, i, gravity);
        const auto z = axis(Columns::z, i, 0);
        const auto progress = hn::Add(hn::Load(d, column[Columns::progress] + i),
                                      hn::Load(d, column[Columns::pace] + i));
        hn::Store(progress, d, column[Columns::progress] + i);
        if constexpr (kind != Records::none) store_records<kind>(d, x, y, z, progress, records + i);
    }
    return i;
}

template <Records kind>
HWY_INLINE std::size_t step_chunks(const Columns& columns, std::size_t live) {
    for (std::size_t first = 0; first < live; first += chunk) {
        live = remove_dying(columns, first, live);
        const std::size_t end = std::min(first + chunk, live);
        const std::size_t rest = move<kind>(Floats(), columns, first, end);
        move<kind>(hn::CappedTag<float, 1>(), columns, rest, end);
    }
    return live;
}

/// Returns how many are left.
std::size_t step(const Columns& columns, std::size_t live, Records kind) {
    if (kind == Records::none) live = step_chunks<Records::none>(columns, live);
    if (kind == Records::cached) live = step_chunks<Records::cached>(columns, live);
    if (kind == Records::non_temporal) live = step_chunks<Records::non_temporal>(columns, live);
    hwy::FlushStream();
    return live;
}

} // namespace motes::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::bench {
namespace {

HWY_EXPORT(spawn);
HWY_EXPORT(step);

class FusedLoop final : public Contender {
public:
    FusedLoop(std::size_t live, Records kind) : columns_(live), births_(live), kind_(kind) {}

    void frame(bool draw) override {
        const std::size_t births = births_.next();
        HWY_DYNAMIC_DISPATCH(spawn)(columns_, live_, births, next_id_);
        next_id_ += static_cast<std::uint32_t>(births);
        live_ = HWY_DYNAMIC_DISPATCH(step)(columns_, live_ + births, draw ? kind_ : Records::none);
    }

    [[nodiscard]] Census census() const override { return census_of({columns_.records(), live_}); }

private:
    Columns columns_;
    fountain::BirthClock births_;
    Records kind_;
    std::size_t live_ = 0;
    std::uint32_t next_id_ = 0;
};

} // namespace

std::unique_ptr<Contender> make_fused_loop(const Setup& setup) {
    return std::make_unique<FusedLoop>(setup.live, Records::cached);
}

std::unique_ptr<Contender> make_fused_loop_non_temporal(const Setup& setup) {
    return std::make_unique<FusedLoop>(setup.live, Records::non_temporal);
}

} // namespace motes::bench
#endif
