#pragma once

#include "core/draw/extrapolation.hpp"
#include "core/draw/polylines.hpp"
#include "core/memory/array.hpp"

#include <array>

namespace motes::detail {

/// A strip that is sorted by depth as a whole.
struct SortedStrip {
    Range words{};
    float nearness = 0;
};

/// Turns particles into draw records, for one worker.
class Packer {
public:
    explicit Packer(const StripKernels& kernels) : polylines_(kernels) {}

    /// Forgets its strips.
    void clear() {
        vertices_[0].second = vertices_[1].second = 0;
        sorted_strips_.clear();
    }

    /// Writes a record for each of the task's particles. For a sorted style, it also writes how
    /// near each is.
    void pack(const DrawTask& task, float* records, float* nearness, Stores stores, Worker& worker);

    /// Keeps the vertices of the task's strips, whose number is not known before.
    void build_strips(DrawTask& task, const Frustum& frustum, Worker& worker);

    /// Gives each instance's box what the task draws of it.
    void measure(const DrawTask& task, std::span<Bounds> boxes, Worker& worker);

    [[nodiscard]] float* vertices(const Style& style) {
        return vertices_[style.phase == Phase::by_depth ? 1 : 0].first.data();
    }
    [[nodiscard]] AlignedFloats& listed_vertices() { return vertices_[0].first; }
    [[nodiscard]] std::span<const SortedStrip> sorted_strips() const { return sorted_strips_; }

private:
    DrawLists lists_;
    AlignedFloats partial_; ///< The records of the blocks that are not all of one segment.
    Polylines polylines_;
    /// As listed, and to be sorted: each with the words that are used.
    std::array<std::pair<AlignedFloats, std::size_t>, 2> vertices_;
    Array<SortedStrip> sorted_strips_;
};

} // namespace motes::detail
