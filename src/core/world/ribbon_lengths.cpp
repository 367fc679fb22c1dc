#include "core/world/ribbon_lengths.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {

void RibbonLengths::measure(InstanceState& instance, Worker& worker) {
    for (EmitterState& emitter : instance.emitters) {
        const std::size_t count = emitter.list.size();
        // A ribbon keeps its order, so the last is the newest.
        if (emitter.program->style.measures_ribbons && count != 0 &&
            *emitter.find(slot::travelled, emitter.list[count - 1]) < 0)
            measure(instance, emitter, worker);
    }
}

void RibbonLengths::measure(InstanceState& instance, EmitterState& emitter, Worker& worker) {
    rows_.clear();
    worker.list.clear();
    worker.list.add(instance, emitter, emitter.list.rows(), 0);
    worker.list.for_each_chunk(WorkList::Order::forward, [&](const Chunk& chunk) {
        worker.context.run(emitter.particles->drawings[0].draw.now, chunk);
        const Values strands = worker.context.result(control_point::strand);
        const Segment& segment = chunk.segments.front();
        const Range rows = chunk.rows_of(segment);
        for (std::size_t row = rows.first; row < rows.end; ++row) {
            rows_.emplace_back(std::bit_cast<std::uint32_t>(strands[row]),
                               static_cast<std::uint32_t>(chunk.index_of(segment, row)));
        }
    });
    worker.list.clear();
    std::ranges::sort(rows_);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ParticleRow row = emitter.list[rows_[i].second];
        float& travelled = *emitter.find(slot::travelled, row);
        if (travelled >= 0) continue;
        travelled = 0;
        if (i == 0 || rows_[i - 1].first != rows_[i].first) continue;
        const ParticleRow older = emitter.list[rows_[i - 1].second];
        const Vec3 way = row.vector(slot::position) - older.vector(slot::position);
        const float further = *emitter.find(slot::travelled, older) + std::sqrt(dot(way, way));
        if (std::isfinite(further)) travelled = further;
    }
}

} // namespace motes::detail
