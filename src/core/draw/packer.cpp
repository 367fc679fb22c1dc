#include "core/draw/packer.hpp"

#include "core/draw/extras_stream.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

static_assert(sizeof(Sprite) == sprite_words * sizeof(float));

/// Where a chunk's records go. Ops write whole blocks, so a block that a run of records fills goes
/// straight to its place, and any other to scratch, from which its live rows are copied.
class RecordTargets {
public:
    /// With no `records`, all stay in scratch.
    RecordTargets(const Chunk& chunk, std::size_t words, float* records, float* scratch) {
        for (std::size_t block = 0; block < chunk_blocks; ++block)
            blocks_[block] = scratch + block * block_rows * words;
        if (records == nullptr) return;
        chunk.for_each_run([&](Range rows, std::size_t index) {
            const auto place_of = [&](std::size_t row) {
                return records + (index + row - rows.first) * words;
            };
            const Range full = full_blocks(rows);
            for (std::size_t row = full.first; row < full.end; row += block_rows)
                blocks_[row / block_rows] = place_of(row);
            for (const Range part : {Range{rows.first, full.first}, Range{full.end, rows.end}}) {
                copies_[count_] = {scratch + part.first * words, part.size() * words,
                                   place_of(part.first)};
                count_ += part.size() != 0 ? 1 : 0;
            }
        });
    }

    [[nodiscard]] float* const* blocks() const { return blocks_.data(); }

    void copy_partial_blocks() const {
        for (const auto& [from, words, to] : std::span(copies_).first(count_))
            std::copy_n(from, words, to);
    }

private:
    struct Copy {
        const float* from;
        std::size_t words;
        float* to;
    };

    static Range full_blocks(Range rows) {
        const std::size_t first = std::min(blocks_for(rows.first) * block_rows, rows.end);
        return {first, std::max(rows.end - rows.end % block_rows, first)};
    }

    std::array<float*, chunk_blocks> blocks_; // NOLINT(*-member-init)
    std::array<Copy, chunk_size + 1> copies_; // NOLINT(*-member-init)
    std::size_t count_ = 0;
};

} // namespace

void Packer::pack(const DrawTask& task, float* records, float* nearness, Stores stores,
                  Worker& worker) {
    at_least(chunk_size * sprite_words, partial_);
    ExecutionContext& context = worker.context;
    const Kernels& kernels = context.interpreter().kernels();
    const Style& style = *task.style;
    // A billboard is written by an op, and a sprite's words are its program's first results.
    const std::size_t results = style.layout == Layout::billboard ? 0 : sprite_words;
    if (style.extra_words != 0) stores = Stores::cached;
    const auto pack_chunk = [&](const Program& program, const Chunk& chunk) {
        const RecordTargets targets(chunk, style.layout_words(),
                                    style.extra_words == 0 ? records : nullptr, partial_.data());
        context.interpreter().memory().bind_blocks(Bank::record, targets.blocks());
        context.run(program, chunk, stores);
        if (results != 0)
            kernels.interleave(context.result_arrays<sprite_words>(), blocks_for(chunk.rows),
                               targets.blocks());
        if (style.extra_words == 0) {
            targets.copy_partial_blocks();
        } else {
            join_extras(style, chunk, context, results, partial_.data(), records);
        }
        if (nearness != nullptr)
            keep_result(context.result(results + style.extra_words).data, chunk, nearness);
    };
    const auto sources = [&, first = std::size_t{0}](auto add) mutable {
        for_each_source(task, &DrawPrograms::draw, [&](const DrawSource& source) {
            add(source, std::exchange(first, first + source.rows.count));
        });
    };
    lists_.run(sources, pack_chunk);
    if (stores == Stores::streaming) kernels.finish_streaming();
}

void Packer::measure(const DrawTask& task, std::span<Bounds> boxes, Worker& worker) {
    ExecutionContext& context = worker.context;
    const auto enclose = [&](const Program& program, const Chunk& chunk) {
        context.run(program, chunk);
        for (const Segment& segment : chunk.segments) {
            const Range rows = chunk.rows_of(segment);
            std::array balls = context.result_arrays<4>();
            for (const float*& array : balls) array += rows.first;
            auto box = std::bit_cast<std::array<float, 6>>(boxes[segment.index]);
            context.interpreter().kernels().enclose(balls.data(), rows.size(), box.data());
            boxes[segment.index] = std::bit_cast<Bounds>(box);
        }
    };
    const auto sources = [&](auto add) {
        for_each_source(task, &DrawPrograms::reach,
                        [&](const DrawSource& it) { add(it, it.ordinal); });
    };
    lists_.run(sources, enclose);
}

} // namespace motes::detail
