#pragma once

#include "core/draw/beams.hpp"
#include "core/draw/extrapolation.hpp"
#include "core/draw/kernels.hpp"
#include "core/memory/array.hpp"
#include "core/memory/radix_sort.hpp"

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

/// The lines that ribbons, trails and beams follow, before they are turned to a camera.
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
        const bool is_ribbon = task.style->type == DrawType::ribbon;
        const std::size_t most = is_ribbon                             ? chunk_size
                                 : task.style->type == DrawType::trail ? most_trails
                                                                       : most_beams;
        for_each_source(task, &DrawPrograms::draw, [&](DrawSource source) {
            for (ParticleRows rest = source.rows; rest.count != 0;) {
                if (control_points_count_ >= most &&
                    (!is_ribbon || source.ordinal != sources_.back().ordinal))
                    flush();
                source.rows = rest.part(0, is_ribbon ? rest.count : std::min(rest.count, most));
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
    static constexpr std::size_t most_beams = 16;

    /// Makes the lines of the sources. False if there is none.
    bool join(const Style& style, ExecutionContext& context);

    void compute_control_points(std::size_t arrays, ExecutionContext& context);
    void start_points(std::size_t count);
    void follow_trails(std::size_t places);
    void join_ribbons();
    void join_ribbon(Range control_points, std::size_t source);
    bool end_line(std::size_t head, std::size_t source);
    void lay_beams(const Style& style);
    bool lay_beam_line(const BeamShape& shape, const BeamLine& line, std::uint32_t control_point,
                       std::size_t source);
    void spread_control_points(const Style& style);
    void taper_branches();
    void share_frames(const Style& style);
    void anchor_ribbons(const Style& style);
    void subdivide(const Style& style);
    void shade_points(const Style& style, ExecutionContext& context);

    /// A line of a beam that is not its trunk.
    struct Branch {
        std::size_t line = 0;
        float root = 0;
        float width = 1;
    };

    const StripKernels* kernels_;
    Array<DrawSource> sources_;
    DrawLists lists_;
    WorkList point_list_;

    /// The control points that the sources' particles give: an array for each part of a
    /// `control_point`.
    Array<float*> control_points_;
    std::size_t control_points_count_ = 0;
    AlignedFloats control_point_arrays_;
    RadixSort by_strand_;

    std::size_t arrays_ = 0; ///< Of the points.
    AlignedFloats point_arrays_;
    AlignedFloats coarse_arrays_;      ///< The points from before they were subdivided.
    Array<std::size_t> spread_arrays_; ///< Those that the control points have filled.
    Points points_;
    Array<ControlPointRun> runs_;
    Array<Polyline> lines_;
    Array<Branch> branches_;
};

} // namespace motes::detail
