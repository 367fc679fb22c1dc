#pragma once

#include "compile/style.hpp"
#include "draw/records.hpp"

#include <motes/draw_list.hpp>

#include <vector>

namespace motes::detail {

/// A batch on the GPU, and the style of the first emitter in it.
struct DeviceBatch {
    const Style* style = nullptr;
    GpuRecords records{};
    float scale = 1; ///< As `Style::material_scale`.
};

/// Divides records into as few batches as their order allows.
class Batcher {
public:
    void clear();

    [[nodiscard]] Records& records() { return records_; }

    /// Says what the records are that have come since the last call. The style outlives the list,
    /// and the scale is its `material_scale`.
    void close(const Style& style, float scale);

    /// Adds a batch of its own after the records that have been closed.
    void add(const DeviceBatch& batch);

    [[nodiscard]] DrawList finish();

private:
    Records records_;
    std::size_t closed_ = 0; ///< Words.
    std::vector<Batch> batches_;
    std::uint64_t last_key_ = 0;
    float last_scale_ = 1;
};

} // namespace motes::detail
