#include "core/world/stages.hpp"

#include <algorithm>
#include <tuple>

namespace motes::detail {
namespace {

/// An earlier instance gets room before a later one, whichever task has it.
void share_out(std::span<SpawnBatch> batches, std::uint64_t room) {
    const bool is_mixed = batches.front().emitter->program != batches.back().emitter->program;
    if (is_mixed) std::ranges::sort(batches, {}, &SpawnBatch::emitter);
    for (SpawnBatch& batch : batches) {
        batch.admitted = std::min(batch.admitted, room);
        room -= batch.admitted;
    }
    if (!is_mixed) return;
    std::ranges::sort(batches, {}, [](const SpawnBatch& batch) {
        return std::tuple(batch.emitter->program, batch.instance);
    });
}

} // namespace

std::uint64_t admit(const Task& task, std::uint64_t room, BlockPool& pool) {
    const std::span<SpawnBatch> batches = task.batches.in(&Worker::batches);
    std::uint64_t admitted = 0;
    for (const SpawnBatch& batch : batches) admitted += batch.admitted;
    if (admitted > room) share_out(batches, admitted = room);

    // All of a task's previews go into one list.
    for (auto first = batches.begin(), end = first; first != batches.end(); first = end) {
        std::uint64_t rows = 0;
        for (; end != batches.end() && end->into == first->into; ++end) rows += end->admitted;
        if (first->into->reserve(rows, pool)) continue;
        for (SpawnBatch& batch : std::span(first, end)) batch.admitted = 0;
        admitted -= rows;
    }
    return admitted;
}

} // namespace motes::detail
