#pragma once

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
    /// What a particle gives its part of a band.
    struct Knot {
        Vec3 position{};
        Vec3 axis{};
        TextureRect frame{};
        std::array<float, paint::along> paint{};
    };

    struct Point {
        Vec3 position{};
        std::uint32_t knot = 0;
        float distance = 0; ///< From the head.
        float along = 0;    ///< That, as a share of the whole.
        float width = 0;
        std::array<std::uint16_t, 6> halves{}; ///< As a `RibbonVertex` ends.
    };

    /// Calls `use` whenever it holds more of them. Trails come a chunk at a time, to stay in the
    /// cache.
    template <class Use>
    void gather(const InstanceState& instance, const EmitterState& emitter, Present& present,
                Use use) {
        const Style& style = emitter.program->style;
        const auto hand_over = [&] {
            if (paint_points(style.band, present.machine())) use();
            clear();
        };
        present.show(instance, emitter, emitter.particles->draw, [&](const Store& store) {
            present.run(store, [&](std::size_t count) {
                read_knots(present, count);
                if (style.type != DrawType::trail) return read_strands(present, count);
                follow_trails(present, count, style.trail_points);
                hand_over();
                present.resume();
            });
        });
        join_knots();
        hand_over();
    }

    [[nodiscard]] std::size_t count() const { return ends_.size(); }

    /// At least two points, from the head to the tail. Older trails come first.
    [[nodiscard]] std::span<const Point> strand(std::size_t index) const {
        const std::size_t first = index == 0 ? 0 : ends_[index - 1];
        return {&points_[first], ends_[index] - first};
    }

    [[nodiscard]] std::span<const Point> points() const { return points_; }
    [[nodiscard]] const Knot& knot_of(const Point& point) const { return knots_[point.knot]; }

private:
    void clear();
    void read_strands(const Present& present, std::size_t count);
    void read_knots(const Present& present, std::size_t count);
    void follow_trails(const Present& present, std::size_t count, std::size_t places);
    void join_knots();
    void add_point(Vec3 position, std::size_t knot);
    void end_strand();

    /// False if there are none.
    bool paint_points(const Program& program, Machine& machine);

    std::vector<Knot> knots_;
    std::vector<Point> points_;
    std::vector<std::size_t> ends_;
    RadixSort by_strand_;
    std::vector<float> arrays_; ///< `Bank::exchange`, for a chunk of points.
};

} // namespace motes::detail
