#pragma once

#include "draw/kernels.hpp"
#include "draw/present.hpp"
#include "draw/radix_sort.hpp"

#include <motes/draw.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// The lines that an emitter's ribbons or trails follow, before they are turned to a camera.
class Strands {
public:
    /// Its first and its last point, which are not the same.
    struct Strand {
        std::size_t head = 0;
        std::size_t tail = 0;
    };

    /// Calls `use` whenever it holds more of them. Trails come a chunk at a time, to stay in the
    /// cache.
    template <class Use>
    void gather(const InstanceState& instance, const EmitterState& emitter, Present& present,
                Use use) {
        const Style& style = emitter.program->style;
        by_strand_.clear();
        present.show(instance, emitter, emitter.particles->draw, [&](const Store& store) {
            present.run(store, [&](std::size_t count) {
                if (style.type != DrawType::trail) return keep_knots(present, count);
                if (follow_trails(present, count, style)) use();
                present.resume();
            });
        });
        if (by_strand_.size() != 0 && join_knots(present, style)) use();
    }

    /// Older trails come first.
    [[nodiscard]] std::span<const Strand> strands() const { return strands_; }

    /// With all arrays up to `point::side`.
    [[nodiscard]] const Points& points() const { return points_; }

    [[nodiscard]] const BandKernels& kernels() const { return *kernels_; }

private:
    /// Leaves no strands, and room for so many points.
    void start(const Present& present, std::size_t points);

    void keep_knots(const Present& present, std::size_t count);

    void end_ribbon(std::size_t head);

    // Each is false if there is no strand.
    bool follow_trails(const Present& present, std::size_t count, const Style& style);
    bool join_knots(const Present& present, const Style& style);
    bool paint_points(const float* const* knots, const Style& style, Machine& machine);

    std::array<std::vector<float>, knot::strand> kept_; ///< A ribbon's knots, from all chunks.
    RadixSort by_strand_;                               ///< Of those.
    AlignedFloats arrays_;
    Points points_;
    std::vector<KnotRun> runs_;
    std::vector<Strand> strands_;
    const Kernels* chosen_for_ = nullptr;
    const BandKernels* kernels_ = nullptr;
};

} // namespace motes::detail
