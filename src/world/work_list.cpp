#include "world/work_list.hpp"

namespace motes::detail {

void WorkList::turn_to(std::size_t index, float* const* scratch, Chunk& chunk) {
    chunk.first = index * chunk_size;
    chunk.rows = std::min(rows_ - chunk.first, chunk_size);
    chunk.blocks = scratch != nullptr ? scratch : &blocks_[index * chunk_blocks];

    const Segment* const all = segments_.data();
    const Segment* const before = chunk.segments.size() == 1 ? chunk.segments.data() : nullptr;
    const Segment* first = all;
    const Segment* end = all + segments_.size();
    if (!chunk.is_backward) {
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
}

} // namespace motes::detail
