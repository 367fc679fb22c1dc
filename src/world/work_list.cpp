#include "world/work_list.hpp"

namespace motes::detail {

void WorkList::add(InstanceState& instance, EmitterState& emitter, ParticleRows rows,
                   std::size_t index) {
    float* const* block = rows.blocks + rows.first / block_rows;
    float* const* const end = rows.blocks + blocks_for(rows.first + rows.count);
    // Births that are only drawn share their blocks with those of other instances.
    if (!blocks_.empty() && blocks_.back() == *block) blocks_.pop_back();
    const std::size_t first = blocks_.size() * block_rows + rows.first % block_rows;
    segments_.push_back({&instance, &emitter, index, rows.count, first});
    rows_ = first + rows.count;
    constexpr std::ptrdiff_t worth_a_call = 16;
    if (end - block > worth_a_call) return void(blocks_.insert(blocks_.end(), block, end));
    for (; block != end; ++block) blocks_.push_back(*block);
}

void WorkList::turn_to(std::size_t index, Order order, float* const* scratch, Chunk& chunk) {
    chunk.first = index * chunk_size;
    chunk.rows = std::min(rows_ - chunk.first, chunk_size);
    if (scratch != nullptr) {
        chunk.blocks = chunk.upcoming = scratch;
    } else {
        const std::size_t block = index * chunk_blocks;
        chunk.blocks = &blocks_[block];
        chunk.upcoming =
            &blocks_[order == Order::backward
                         ? block - std::min(block, chunk_blocks / 2)
                         : std::min(block + chunk_blocks, blocks_.size() - blocks_for(chunk.rows))];
    }

    const Segment* const all = segments_.data();
    const Segment* const before = chunk.segments.size() == 1 ? chunk.segments.data() : nullptr;
    const Segment* first = all;
    const Segment* end = all + segments_.size();
    if (order == Order::forward) {
        if (!chunk.segments.empty()) first = &chunk.segments.back();
        if (first->first + first->count <= chunk.first) ++first;
        end = std::find_if(first, end, [&](const Segment& segment) {
            return segment.first >= chunk.first + chunk.rows;
        });
    } else {
        if (!chunk.segments.empty()) end = chunk.segments.data() + 1;
        if (end[-1].first >= chunk.first + chunk.rows) --end;
        for (first = end; first != all && first[-1].first + first[-1].count > chunk.first;) --first;
    }
    chunk.segments = {first, end};
    chunk.continues = end - first == 1 && first == before;
    mark_live(chunk);
}

void WorkList::mark_live(Chunk& chunk) {
    constexpr unsigned all = 0xffff;
    live_.fill(all);
    chunk.live = live_.data();
    const auto clear = [&](std::size_t from, std::size_t to) { // Within two blocks.
        const std::size_t block = from / block_rows;
        const std::uint64_t gap = ((std::uint64_t{1} << (to - from)) - 1) << from % block_rows;
        live_[block] &= static_cast<std::uint16_t>(~gap);
        live_[block + 1] &= static_cast<std::uint16_t>(~(gap >> block_rows));
    };
    std::size_t end = 0;
    for (const Segment& segment : chunk.segments) {
        const Range rows = chunk.rows_of(segment);
        clear(end, rows.first);
        end = rows.end;
    }
    clear(end, blocks_for(chunk.rows) * block_rows);
}

} // namespace motes::detail
