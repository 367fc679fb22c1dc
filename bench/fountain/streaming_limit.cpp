// No simulation: one pass that reads and writes the bytes that the fountain must. It reads eight
// floats a particle, writes seven back, and with draw data writes 32 bytes more. An engine
// whose draw data is a call of its own needs two passes, and the second reads six floats again.
#include "contender.hpp"
#include "fountain/columns.hpp"

#include <hwy/cache_control.h>

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fountain/streaming_limit.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <Records kind>
HWY_INLINE void stream_columns(const Columns& columns, std::size_t live) {
    const hn::CappedTag<float, 16> d;
    std::array<float*, Columns::count> column{};
    for (std::size_t name = 0; name < Columns::count; ++name) column[name] = columns[name];
    auto* out = reinterpret_cast<float*>(columns.records());
    for (std::size_t i = 0; i < live; i += hn::Lanes(d)) {
        auto value = hn::Load(d, column[Columns::pace] + i);
        for (std::size_t name = 0; name < Columns::pace; ++name) {
            value = hn::Max(hn::Load(d, column[name] + i), value);
            hn::Store(value, d, column[name] + i);
        }
        for (std::size_t part = 0; part < 8; ++part, out += hn::Lanes(d)) {
            if constexpr (kind == Records::cached) hwy::Prefetch(out + prefetch_floats);
            if constexpr (kind == Records::cached) hn::Store(value, d, out);
            if constexpr (kind == Records::non_temporal) hn::Stream(value, d, out);
        }
    }
}

void stream(const Columns& columns, std::size_t live, Records kind) {
    if (kind == Records::none) stream_columns<Records::none>(columns, live);
    if (kind == Records::cached) stream_columns<Records::cached>(columns, live);
    if (kind == Records::non_temporal) stream_columns<Records::non_temporal>(columns, live);
    hwy::FlushStream();
}

void stream_records(const Columns& columns, std::size_t live) {
    const hn::CappedTag<float, 16> d;
    std::array<const float*, 6> column{};
    for (std::size_t name = 0; name < column.size(); ++name) column[name] = columns[name];
    auto* out = reinterpret_cast<float*>(columns.records());
    for (std::size_t i = 0; i < live; i += hn::Lanes(d)) {
        auto value = hn::Zero(d);
        for (const float* each : column) value = hn::Max(hn::Load(d, each + i), value);
        for (std::size_t part = 0; part < 8; ++part, out += hn::Lanes(d)) hn::Stream(value, d, out);
    }
    hwy::FlushStream();
}

} // namespace motes::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::bench {
namespace {

HWY_EXPORT(stream);
HWY_EXPORT(stream_records);

class StreamingLimit final : public Contender {
public:
    /// With `Records::none`, the records are a pass of their own.
    StreamingLimit(std::size_t live, Records kind) : columns_(live), live_(live), kind_(kind) {
        // Some processors skip the work of writing zeros over zeros.
        std::fill_n(columns_[Columns::pace], live, 1.0F);
    }

    void frame(bool draw) override {
        HWY_DYNAMIC_DISPATCH(stream)(columns_, live_, draw ? kind_ : Records::none);
        if (draw && kind_ == Records::none) HWY_DYNAMIC_DISPATCH(stream_records)(columns_, live_);
    }

    [[nodiscard]] Census census() const override { return {live_}; }

private:
    Columns columns_;
    std::size_t live_;
    Records kind_;
};

} // namespace

std::unique_ptr<Contender> make_streaming_limit(const Setup& setup) {
    return std::make_unique<StreamingLimit>(setup.live, Records::cached);
}

std::unique_ptr<Contender> make_streaming_limit_non_temporal(const Setup& setup) {
    return std::make_unique<StreamingLimit>(setup.live, Records::non_temporal);
}

std::unique_ptr<Contender> make_two_pass_limit(const Setup& setup) {
    return std::make_unique<StreamingLimit>(setup.live, Records::none);
}

} // namespace motes::bench
#endif
