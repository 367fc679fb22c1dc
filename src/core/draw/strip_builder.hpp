#pragma once

#include "core/draw/depth_sort.hpp"
#include "core/draw/extrapolation.hpp"
#include "core/draw/polylines.hpp"
#include "core/memory/array.hpp"

#include <array>

namespace motes::detail {

/// Turns particles into the records of ribbons, trails and beams, for one worker.
class StripBuilder {
public:
    explicit StripBuilder(const StripKernels& kernels) : kernels_(&kernels), polylines_(kernels) {}

    /// Forgets its strips.
    void clear() {
        records_[0].second = records_[1].second = 0;
        sorted_strips_.clear();
    }

    /// Keeps the records of the task's strips, whose number is not known before. It gives the
    /// task's pieces their words, and if they are interleaved their bounds.
    void build(DrawTask& task, const Frustum& frustum, Worker& worker);

    /// Gives each instance's box what the task draws of it.
    void measure(const DrawTask& task, std::span<Bounds> boxes, Worker& worker);

    [[nodiscard]] float* records(const Style& style) {
        return records_[style.phase == Phase::by_depth ? 1 : 0].first.data();
    }
    [[nodiscard]] AlignedFloats& listed_records() { return records_[0].first; }
    [[nodiscard]] std::span<const SortedStrip> sorted_strips() const { return sorted_strips_; }

private:
    void add_strips(DrawTask& task, const Frustum& frustum);

    const StripKernels* kernels_;
    Polylines polylines_;
    AlignedFloats scratch_;
    Array<std::size_t> starts_; ///< The first word of each of the grid's columns, and the end.
    /// As listed, and to be sorted: each with the words that are used.
    std::array<std::pair<AlignedFloats, std::size_t>, 2> records_;
    Array<SortedStrip> sorted_strips_;
};

} // namespace motes::detail
