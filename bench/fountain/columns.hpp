#pragma once

#include <motes/draw_list.hpp>

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace motes::bench {

/// How a hand-written loop stores its records. Which way is faster depends on the machine.
enum class Records : std::uint8_t {
    none,
    cached,
    non_temporal, ///< Past the cache, straight to memory.
};

/// How far ahead of a cached store the loops fetch.
inline constexpr std::size_t prefetch_floats = 512;

/// The least that the fountain needs, an array for each attribute, and its draw data. The arrays
/// are aligned and padded for whole vectors.
class Columns {
public:
    /// `progress` runs from 0 to 1 over a life, by `pace` a step.
    enum Name : std::size_t { x, y, z, vx, vy, vz, progress, pace, count };

    /// Leaves room for a quarter more than `live`.
    explicit Columns(std::size_t live)
        // Each column starts elsewhere in a 4 KiB page, or all would share the same cache sets.
        : stride_((live + live / 4) / 1024 * 1024 + 2048 + 112),
          floats_(hwy::AllocateAligned<float>(stride_ * count)),
          records_(hwy::AllocateAligned<Billboard>(stride_)) {
        std::fill_n(floats_.get(), stride_ * count, 0.0F);
        std::fill_n(records_.get(), stride_, Billboard{});
    }

    [[nodiscard]] float* operator[](std::size_t name) const { return &floats_[name * stride_]; }
    [[nodiscard]] Billboard* records() const { return records_.get(); }

private:
    std::size_t stride_;
    hwy::AlignedFreeUniquePtr<float[]> floats_;
    hwy::AlignedFreeUniquePtr<Billboard[]> records_;
};

} // namespace motes::bench
