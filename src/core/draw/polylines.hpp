#pragma once

#include "core/draw/control_points.hpp"
#include "core/memory/radix_sort.hpp"

#include <motes/draw.hpp>

#include <cstdint>
#include <span>

namespace motes::detail {

/// One line of a `PointGrid`. It may have no segments.
struct Polyline {
    Range columns{};
    std::size_t head = 0;
    std::size_t tail = 0;
};

/// The lines that ribbons, trails and beams follow, before they are turned to a camera.
class Polylines {
public:
    /// The columns of one instance.
    struct Part {
        const DrawSource* source = nullptr; ///< One of the instance's.
        Range columns{};
    };

    explicit Polylines(const StripKernels& kernels) : kernels_(&kernels), controls_(kernels) {}

    /// Calls `use` whenever its grid holds more of the task's. They come a few at a time, to stay
    /// in the cache, but an instance's ribbons come together.
    template <class Use>
    void build(const DrawTask& task, ExecutionContext& context, Use use) {
        const bool is_ribbon = task.style->type == DrawType::ribbon;
        const std::size_t most = max_particles(*task.style);
        std::size_t count = 0;
        const auto flush = [&] {
            if (std::exchange(count, 0) != 0 && lay(*task.style, context)) use();
            sources_.clear();
        };
        sources_.clear();
        for_each_source(task, &DrawPrograms::draw, [&](DrawSource source) {
            for (ParticleRows rest = source.rows; rest.count != 0;) {
                if (count >= most && (!is_ribbon || source.ordinal != sources_.back().ordinal))
                    flush();
                source.rows =
                    rest.part(0, is_ribbon ? rest.count : std::min(rest.count, most - count));
                rest = rest.part(source.rows.count, rest.count - source.rows.count);
                sources_.push_back(source);
                count += source.rows.count;
            }
        });
        flush();
    }

    /// With all arrays but `point::side`.
    [[nodiscard]] const PointGrid& grid() const { return grid_; }

    /// In the order of their instances. Older trails come first.
    [[nodiscard]] std::span<const Part> parts() const { return parts_; }

    /// In the order of their columns.
    template <class Visit>
    void for_each_line(Visit visit) const {
        const std::size_t last_row = (grid_.rows - 1) * grid_.row_stride;
        for (std::size_t i = 0; last_row != 0 && i < grid_.columns; ++i)
            visit(Polyline{{i, i + 1}, i, last_row + i});
        for (std::size_t i = 0, first = 0; last_row == 0 && i < ribbon_ends_.size();
             first = ribbon_ends_[i++])
            visit(Polyline{{first, ribbon_ends_[i]}, ribbon_ends_[i] - 1, first});
    }

private:
    static std::size_t max_particles(const Style& style);

    /// Makes the lines of the sources. False if there is none.
    bool lay(const Style& style, ExecutionContext& context);

    void start_grid(const Style& style, std::size_t rows);
    void join_ribbons();
    void join_ribbon(Part& part, std::span<const std::uint32_t>& breaks);
    void repeat_for_branches(std::size_t lines);
    void share_frames(const Style& style) const;
    void anchor_ribbons(const Style& style);
    void subdivide(const Style& style);
    void shade(const Style& style, ExecutionContext& context);

    const StripKernels* kernels_;
    Array<DrawSource> sources_;
    Array<Part> parts_;
    ControlPoints controls_;
    PointGrid grid_;
    AlignedFloats points_;
    AlignedFloats coarse_points_; ///< From before they were subdivided.
    Array<std::size_t> ribbon_ends_;

    Array<std::uint32_t> breaks_;
    Array<Range> runs_; ///< Consecutive particles of one strand.
    RadixSort by_strand_;
    Array<Move> moves_;
    Array<ArrayCopy> interpolated_;
    WorkList shaded_;
};

} // namespace motes::detail
