#include "core/draw/strip_builder.hpp"

#include "core/draw/interleaver.hpp"
#include "core/draw/strips.hpp"

namespace motes::detail {

void StripBuilder::build(DrawTask& task, const Frustum& frustum, Worker& worker) {
    const Style& style = *task.style;
    const bool by_depth = style.phase == Phase::by_depth;
    auto& [vertices, words] = records_[by_depth ? 1 : 0];
    task.strip_worker = worker.index;
    task.strip_words.first = words;
    task.sorted_strips.first = sorted_strips_.size();
    polylines_.build(task, worker.context, [&] {
        const Strips strips(polylines_, style, frustum);
        const Points& points = polylines_.points();
        for (const Polyline& line : polylines_.lines()) {
            const std::size_t first = words;
            words += strips.write(line, vertices, first);
            if (!task.pieces.empty())
                task.pieces[polylines_.ordinal_of(line)].words += words - first;
            if (words == first || !by_depth) continue;
            const Vec3 middle =
                (points.get(point::position, line.head) + points.get(point::position, line.tail)) *
                0.5F;
            sorted_strips_.push_back({{first, words}, frustum.nearness(middle)});
        }
    });
    task.strip_words.end = words;
    task.sorted_strips.end = sorted_strips_.size();
    const float* next = vertices.data() + task.strip_words.first;
    for (DrawPiece& piece : task.pieces) {
        if (task.is_interleaved && piece.words != 0)
            measure_piece(piece, std::exchange(next, next + piece.words), polylines_.kernels());
    }
}

void StripBuilder::measure(const DrawTask& task, std::span<Bounds> boxes, Worker& worker) {
    polylines_.build(task, worker.context, [&] {
        const Points& points = polylines_.points();
        for (const Polyline& line : polylines_.lines()) {
            Bounds& box = boxes[polylines_.ordinal_of(line)];
            for (std::size_t i = line.head; i <= line.tail; ++i) {
                const Vec3 position = points.get(point::position, i);
                const Vec3 reach = Vec3{1, 1, 1} * (points[point::width][i] * strip_reach);
                box = joined(box, {position - reach, position + reach});
            }
        }
    });
}

} // namespace motes::detail
