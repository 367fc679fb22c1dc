#include "core/draw/extras_stream.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace motes::detail {

void join_extras(const Style& style, const Chunk& chunk, const ExecutionContext& context,
                 std::size_t first, const float* plain, float* records) {
    const std::size_t own = style.layout_words();
    const std::size_t words = style.words();
    for (const Segment& segment : chunk.segments) {
        const Range rows = chunk.rows_of(segment);
        float* const start = records + chunk.index_of(segment, rows.first) * words;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (std::size_t word = 0; word < own; word += record_words)
                std::memcpy(start + i * words + word, plain + (rows.first + i) * own + word,
                            sizeof(Billboard));
        }
        for (std::size_t word = 0; word < style.extra_words; ++word) {
            const float* const values = context.result(first + word).data + rows.first;
            for (std::size_t i = 0; i < rows.size(); ++i)
                start[i * words + own + word] = std::isfinite(values[i]) ? values[i] : 0;
        }
    }
}

void split_extras(const Style& style, Batch& batch, AlignedFloats& scratch) {
    const std::size_t own = style.layout_words();
    const std::size_t words = style.words();
    const std::size_t extra = style.extra_words;
    // It was the builder's to write.
    auto* const records =
        static_cast<float*>(const_cast<void*>(batch.data)); // NOLINT(*-const-cast)
    float* const extras = at_least(batch.count * extra + record_words, scratch);
    for (std::size_t i = 0; i < batch.count; ++i) {
        // Copies of a known size need no call. What one writes too much, the next replaces.
        for (std::size_t word = 0; word < extra; word += record_words)
            std::memcpy(extras + i * extra + word, records + i * words + own + word,
                        sizeof(Billboard));
        for (std::size_t word = 0; word < own && i != 0; word += record_words)
            std::memcpy(records + i * own + word, records + i * words + word, sizeof(Billboard));
    }
    std::copy_n(extras, batch.count * extra, records + batch.count * own);
    batch.extras = records + batch.count * own;
    batch.stride = own * sizeof(float);
    batch.extras_stride = extra * sizeof(float);
}

} // namespace motes::detail
