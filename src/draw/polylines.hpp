#pragma once

#include "draw/extrapolation.hpp"
#include "draw/kernels.hpp"
#include "draw/radix_sort.hpp"
#include "memory/array.hpp"

#include <motes/draw.hpp>

#include <cstdint>
#include <span>

namespace motes::detail {

/// Its first and its last point, which are not the same.
struct Polyline {
    std::size_t head = 0;
    std::size_t tail = 0;
    std::size_t source = 0; ///< One that it comes from.
};

/// The lines that ribbons and trails follow, before they are turned to a camera.
class Polylines {
public:
    explicit Polylines(const StripKernels& kernels) : kernels_(&kernels) {}

    /// Calls `use` whenever it holds more of the task's. They come about a chunk of particles at a
    /// time, to stay in the cache.
    template <class Use>
    void build(const DrawTask& task, ExecutionContext& context, Use use) {
        const auto flush = [&] {
            if (!sources_.empty() && join(*task.style, context)) use();
            sources_.clear();
            control_points_count_ = 0;
        };
        sources_.clear();
        control_points_count_ = 0;
        const bool is_trail = task.style->type == DrawType::trail;
        const std::size_t most = is_trail ? most_trails : chunk_size;
        for_each_source(task, &ParticleProgram::draw, [&](DrawSource source) {
            for (ParticleRows rest = source.rows; rest.count != 0;) {
                if (control_points_count_ >= most &&
                    (is_trail || source.ordinal != sources_.back().ordinal))
                    flush();
                source.rows = rest.part(0, is_trail ? std::min(rest.count, most) : rest.count);
                rest = rest.part(source.rows.count, rest.count - source.rows.count);
                sources_.push_back(source);
                control_points_count_ += source.rows.count;
            }
        });
        flush();
    }

    /// In the order of their instances. Older trails come first.
    [[nodiscard]] std::span<const Polyline> lines() const { return lines_; }

    /// Of its instance, in the task.
    [[nodiscard]] std::size_t ordinal_of(const Polyline& line) const {
        return sources_[line.source].ordinal;
    }

    /// With all arrays up to `point::side`.
    [[nodiscard]] const Points& points() const { return points_; }

    [[nodiscard]] const StripKernels& kernels() const { return *kernels_; }

private:
    static constexpr std::size_t most_trails = 128;

    /// Makes the lines of the sources. False if there is none.
    bool join(const Style& style, ExecutionContext& context);

    void compute_control_points(std::size_t arrays, ExecutionContext& context);
    void start_points(std::size_t count);
    void follow_trails(std::size_t places);
    void join_ribbons();
    void join_ribbon(Range control_points, std::size_t source);
    void end_ribbon(std::size_t head, std::size_t source);
    void shade_points(const Style& style, ExecutionContext& context);

    const StripKernels* kernels_;
    Array<DrawSource> sources_;
    DrawLists lists_;
    WorkList point_list_;

    /// The control points that the sources' particles give: an array for each part of a
    /// `control_point`.
    std::array<float*, control_point::places + 3 * limits::trail_points> control_points_{};
    std::size_t control_points_count_ = 0;
    AlignedFloats control_point_arrays_;
    RadixSort by_strand_;

    AlignedFloats point_arrays_;
    Points points_;
    Array<ControlPointRun> runs_;
    Array<Polyline> lines_;
};

} // namespace motes::detail
