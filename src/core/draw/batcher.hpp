#pragma once

#include "core/compile/style.hpp"
#include "core/draw/lights.hpp"
#include "core/memory/array.hpp"

#include <motes/draw_list.hpp>

namespace motes::detail {

/// A style, with what some instances make of it.
struct ScaledStyle {
    const Style* style = nullptr;
    float scale = 1; ///< Its `material_scale`, in the host's unit.
    std::int32_t layer = 0;
    bool adds_by_alpha = false; ///< Its records have been through `clear_alpha`.

    [[nodiscard]] Blend blend() const { return adds_by_alpha ? blend::alpha : style->blend; }
};

/// Sets all of a batch but its records. Its stride is still that of a record with its extras.
void describe_batch(Batch& batch, ScaledStyle scaled);

/// Makes records of the blend `add` look the same with the blend `alpha`.
void clear_alpha(float* records, std::size_t count, const Style& style);

/// A batch on the GPU, and the style of the first emitter in it.
struct DeviceBatch {
    ScaledStyle look{};
    GpuRecords records{};
};

/// Divides records into as few batches as their order allows.
class Batcher {
public:
    void clear() {
        batches_.clear();
        to_split_.clear();
        lights_.clear();
    }

    /// Adds the next records, of so many words together. The style outlives the list.
    void add(ScaledStyle scaled, float* records, std::size_t words);

    /// Adds a batch of its own.
    void add(const DeviceBatch& batch);

    /// Follows the last `add`: parts the extras from their records, and sorts the lights. It takes
    /// no memory.
    void finish(ColorSpace color_space);

    /// Moves the finished batches' data to where there is room for all that was added.
    void copy_to(std::byte* memory);

    [[nodiscard]] DrawList list() const { return {batches_, lights_.sorted()}; }

private:
    Array<Batch> batches_;
    LightList lights_;
    Array<std::pair<std::size_t, const Style*>> to_split_; ///< The batches that have extras.
    AlignedFloats scratch_;
    std::uint64_t last_key_ = 0;
    float last_scale_ = 1;
    const float* last_end_ = nullptr;
};

} // namespace motes::detail
